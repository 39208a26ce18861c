"""What a ruleset has to say about a combatant, in terms that any screen can draw."""

from typing import Literal, NamedTuple

Tone = Literal["", "good", "warn", "bad", "info", "muted"]


class Meter(NamedTuple):
    label: str
    value: int
    maximum: int


class Tag(NamedTuple):
    text: str
    tone: Tone = ""


class Card(NamedTuple):
    meters: tuple[Meter, ...]  # hit points first
    figures: tuple[str, ...] = ()  # such as "SP 12"
    tags: tuple[Tag, ...] = ()  # wounds and the like; effects and the state are added for every game


class Section(NamedTuple):
    title: str
    lines: tuple[tuple[str, str], ...]  # a label, and what stands beside it
