"""What a ruleset has to say about a combatant, in terms that any screen can draw."""

from typing import Literal, NamedTuple

Tone = Literal["", "good", "warn", "bad", "info", "muted"]
# Each line is a label and the text beside it.
Lines = tuple[tuple[str, str], ...]


class Meter(NamedTuple):
    label: str
    value: int
    maximum: int


class Tag(NamedTuple):
    text: str
    tone: Tone = ""
    # The players do not see a private tag, nor one that is about a hidden combatant.
    is_private: bool = False
    about: str = ""


class Card(NamedTuple):
    # Hit points come first.
    meters: tuple[Meter, ...]
    # A figure is short, such as "SP 12".
    figures: tuple[str, ...] = ()
    # A game gives its wounds and the like. `summary.full_card` adds the effects and the state.
    tags: tuple[Tag, ...] = ()


class Section(NamedTuple):
    title: str
    lines: Lines
