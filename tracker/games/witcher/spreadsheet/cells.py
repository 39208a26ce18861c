"""Cells that several kinds of row have: damage, a duration, and effects."""

import re
from typing import get_args

from tracker.errors import Refusal
from tracker.games.witcher.foundry.gear.qualities import Qualities, read_qualities
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import Duration, read_duration
from tracker.games.witcher.rows.basics import DamageType
from tracker.model.types import Data
from tracker.rules.cells import read_pairs
from tracker.rules.content import Content
from tracker.rules.imported import Fate, Remark
from tracker.text import quoted, split_list

_TYPE_AFTER_DICE = re.compile(rf"(.*?)\s+({'|'.join(filter(None, get_args(DamageType)))})(?: damage)?", re.IGNORECASE)
_TYPES_BY_LETTER = {"s": "slashing", "p": "piercing", "b": "bludgeoning", "e": "elemental"}
_NOTHING = ("none", "no", "0")
# More words than `Improved Armor Piercing` has make a sentence, which may hold a condition.
_MOST_WORDS_OF_AN_EFFECT = 3


def take_damage(cells: Data, type_field: str = "type") -> None:
    """Part `4d6 fire` into its dice and its type. The book gives a type by its first letter."""
    written = cells.pop("damage", "").removesuffix(".")
    typed = _TYPE_AFTER_DICE.fullmatch(written)
    if typed:
        written = typed[1]
        cells.setdefault(type_field, typed[2])
    if written and written.lower() not in _NOTHING:
        cells["damage"] = written
    if type_field in cells:
        cells[type_field] = re.sub(r"\b[spbe]\b", lambda letter: _TYPES_BY_LETTER[letter[0]], cells[type_field].lower())


def take_duration(cells: Data) -> tuple[Duration, list[str]]:
    """The duration, and its words if they are left to the GM. A bare number is ambiguous."""
    written = cells.pop("duration", "")
    if written.isdecimal():
        raise Refusal(f"duration: {quoted(written)} needs a unit, such as rounds or minutes.")
    duration = read_duration(written)
    if duration is None or duration.open_ended:
        return Duration(open_ended=True), [f"Its duration: {written}"]
    return duration, []


def qualities_in(effect: str, content: Content) -> Qualities:
    """What a list such as `Bleed (25%), Balanced` gives. A sentence gives nothing, and is left whole."""
    names = split_list(effect.removesuffix("."), ",;\n")
    if any(len(name.split()) > _MOST_WORDS_OF_AN_EFFECT for name in names):
        return Qualities(left=[effect])
    return read_qualities(Node({"system": {"effects": [{"name": name} for name in names]}}), content, [])


def results_in(effect: str, content: Content) -> tuple[list[Data], list[str]]:
    """The results of an Effect such as `Fire (50%)`, or else its words."""
    qualities = qualities_in(effect, content)
    if qualities.left or qualities.traits or qualities.modifiers or qualities.silver or qualities.focus:
        return [], [effect]
    return qualities.all_results, []


def take_chances(cells: Data) -> list[Data]:
    return _as_results(read_pairs("chances", cells.pop("chances", "")))


def _as_results(chances: Data) -> list[Data]:
    return [{"effect": id, "chance": chance} for id, chance in chances.items()]


def add_text(cells: Data, more: str) -> None:
    cells["text"] = "\n".join(filter(None, [more, cells.get("text")]))


def account_for(topic: str, name: str, left: list[str]) -> tuple[Remark, ...]:
    if not left:
        return (Remark(name, topic, Fate.APPLIED),)
    return (Remark(" ".join("; ".join(left).split()), topic, Fate.NOTE),)
