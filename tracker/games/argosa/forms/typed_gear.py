"""Weapons as a GM types them on a sheet: a listed name, or `Cleaver 2d6 blade 1d8+4`."""

from collections.abc import Sequence
from typing import Any

from tracker.errors import Refusal, nearest
from tracker.games.argosa.rows.basics import DAMAGE_TYPES, MATERIALS
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import tables
from tracker.model.types import Data
from tracker.rules.common.typed_gear import from_table, is_dice, read_pieces, split_description
from tracker.rules.content import Content
from tracker.text import listed, quoted

_LIST_FIELDS = ("nat19", "instead", "counts_as")
_SWITCHES = ("ranged", "thrown", "reach", "reloads", "natural", "claws", "together")


def read_weapons(content: Content, value: Any, held: Sequence[Weapon]) -> tuple[Weapon, ...]:
    return read_pieces(
        Weapon, value, held, lambda text: _from_text(content, text), lambda weapon: require_valid(content, weapon)
    )


def require_valid(content: Content, weapon: Weapon) -> Weapon:
    """Refuse a weapon that the rules could not use, and return any other."""
    if weapon.problem():
        raise Refusal(weapon.problem())
    for kind, id in weapon.references():
        content.require(kind, id)
    for table in (weapon.table, weapon.thrown_table, *(each.table for each in weapon.results_of_hit(is_nat19=True))):
        if table and table not in tables(content):
            raise Refusal(f"there is no trauma table {quoted(table)}.{nearest(table, tables(content))}")
    return weapon


def _from_text(content: Content, text: str) -> Weapon:
    weapon = content.find(Weapon, text)
    if weapon:
        return weapon
    description = split_description(text, is_dice)
    if description is None:
        advice = nearest(text, content.all(Weapon)) or " Your own is a name and dice: Cleaver 2d6 blade 1d8+4."
        raise Refusal(f"there is no weapon {quoted(text)}.{advice}")
    fields: Data = {"name": description.name, "damage": description.figure}
    for word in description.words:
        fields |= _field_of_word(content, word.lower())
    return from_table(Weapon, fields)


def _field_of_word(content: Content, word: str) -> Data:
    """The field of a weapon that one word sets."""
    key, _, value = word.partition("=")
    if value:
        return {key: value.split("/") if key in _LIST_FIELDS else value}
    if word in _SWITCHES:
        return {word: True}
    if word in DAMAGE_TYPES:
        return {"type": word}
    if word in MATERIALS:
        return {"counts_as": [word]}
    if word in tables(content):
        return {"table": word}
    if is_dice(word):
        return {"die": word}
    known = listed([*tables(content), *DAMAGE_TYPES, *MATERIALS, *_SWITCHES], most=30)
    raise Refusal(f"{quoted(word)} says nothing of a weapon; there is {known}.")
