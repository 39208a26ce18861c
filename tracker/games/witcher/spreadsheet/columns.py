"""The words of the Kind column, and the headings that are not simply a field's name."""

from typing import get_args

from attrs import fields

from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.games.witcher.rows.items import Ammunition, Item
from tracker.games.witcher.rows.people import Profession
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.spreadsheet.gear import read_ammunition, read_armor, read_item, read_weapon
from tracker.games.witcher.spreadsheet.magic import read_spell
from tracker.games.witcher.spreadsheet.people import read_profession
from tracker.rules.cells import RowKind, RowReader
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow

_KINDS = {
    **{mark: RowKind(Spell, {mark: True}) for mark in ("sign", "invocation", "ritual", "hex", "gift")},
    **{use: RowKind(Item, {"use": use}) for use in get_args(fields(Item).use.type)},
    "decoction": RowKind(Item, {"use": "potion"}),
    "alchemy": RowKind(Item),
    "alchemical": RowKind(Item),
}

# The columns `effect`, `duration`, `toxicity`, `heal`, `level` and `stat` are no fields, and are turned into some.
_OF_ANY = {"effect": "effect", "effects": "effect", "dmg": "damage"}
_TIMED = {"duration": "duration", "time": "duration", "heal": "heal", "heals": "heal", "chances": "chances"}
_HEADINGS = {
    Spell.KIND: {
        **_OF_ANY,
        **_TIMED,
        **dict.fromkeys(("cost", "stamina", "stacost", "staminacost"), "sta"),
        **dict.fromkeys(("defence", "defences"), "defenses"),
        **dict.fromkeys(("dc", "difficulty"), "casting_dc"),
        **dict.fromkeys(("level", "tier"), "level"),
        "damagetype": "type",
    },
    Weapon.KIND: {**_OF_ANY, "wa": "accuracy", "rel": "reliability", "rng": "range", "damagetype": "types"},
    Armor.KIND: {
        **_OF_ANY,
        **dict.fromkeys(("location", "locations"), "covers"),
        **dict.fromkeys(("resistance", "resistances"), "resists"),
        "stoppingpower": "sp",
        "ev": "encumbrance",
    },
    Ammunition.KIND: {**_OF_ANY, "damagetype": "type"},
    Item.KIND: {**_OF_ANY, **_TIMED, "toxicity": "toxicity", "modifiers": "modifiers", "damagetype": "type"},
    Profession.KIND: {"definingskill": "skill", "stat": "stat"},
}
_READERS = {
    Spell.KIND: read_spell,
    Weapon.KIND: read_weapon,
    Armor.KIND: read_armor,
    Ammunition.KIND: read_ammunition,
    Item.KIND: read_item,
    Profession.KIND: read_profession,
}


def _read(kind: RowKind, row: ImportedRow, content: Content) -> ImportedRow:
    return _READERS[row.kind](row._replace(data=dict(kind.fields) | row.data), content)


ROW_READER = RowReader(_KINDS, _HEADINGS, _read)
