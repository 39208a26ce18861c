"""Weapons as a GM types them on a sheet: a listed name, or `Cleaver 2d6 blade 1d8+4`."""

import re
from collections.abc import Sequence
from typing import Any

from tracker.errors import Refusal, nearest
from tracker.games.argosa.rows.basics import DAMAGE_TYPES
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import tables
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common.naming import told_apart
from tracker.rules.content import Content
from tracker.rules.fields import list_entries
from tracker.text import clean_name, folded, listed, quoted

_DICE = re.compile(r"\(?\d*d\d+\S*", re.IGNORECASE)
_SWITCHES = ("ranged", "thrown", "reach", "reloads", "natural", "together")


def read_weapons(content: Content, value: Any, held: Sequence[Weapon]) -> tuple[Weapon, ...]:
    weapons: list[Weapon] = []
    for entry in list_entries(value):
        weapon = _from_table(entry) if isinstance(entry, dict) else _from_text(content, str(entry), held)
        check_weapon(content, weapon)
        weapons.append(weapon)
    return told_apart(weapons)


def check_weapon(content: Content, weapon: Weapon) -> None:
    if problem := weapon.problem():
        raise Refusal(problem)
    for kind, id in weapon.references():
        content.require(kind, id)
    for table in filter(None, (weapon.table, weapon.thrown_table)):
        if table not in tables(content):
            raise Refusal(f"there is no trauma table {quoted(table)}.{nearest(table, tables(content))}")


def _from_table(table: Data) -> Weapon:
    return from_plain(Weapon, {"id": clean_name(str(table.get("id") or table.get("name") or ""))} | table)


def _from_text(content: Content, text: str, held: Sequence[Weapon]) -> Weapon:
    known = next((each for each in held if folded(text) in (folded(each.id), folded(each.title))), None)
    if weapon := known or content.find(Weapon, text):
        return weapon
    words = text.split()
    place = next((at for at, word in enumerate(words) if at and _DICE.fullmatch(word)), None)
    if place is None:
        advice = nearest(text, content.all(Weapon)) or " Your own is a name and dice: Cleaver 2d6 blade 1d8+4."
        raise Refusal(f"there is no weapon {quoted(text)}.{advice}")
    table: Data = {"name": " ".join(words[:place]), "damage": words[place]}
    for word in map(str.lower, words[place + 1 :]):
        key, _, given = word.partition("=")
        if given:
            table[key] = given.split("/") if key in ("nat19", "instead") else given
        elif word in _SWITCHES:
            table[word] = True
        elif word in DAMAGE_TYPES or word in tables(content) or _DICE.fullmatch(word):
            table["type" if word in DAMAGE_TYPES else "table" if word in tables(content) else "die"] = word
        else:
            wanted = listed([*tables(content), *DAMAGE_TYPES, *_SWITCHES], most=30)
            raise Refusal(f"{quoted(word)} says nothing of a weapon; there is {wanted}.")
    return _from_table(table)


def exported_weapon(content: Content, weapon: Weapon) -> Any:
    return weapon.id if content.all(Weapon).get(weapon.id) == weapon else to_plain(weapon)
