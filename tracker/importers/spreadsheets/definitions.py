"""A spreadsheet's row as a definition, such as a spell. The columns are the fields that its kind of row declares."""

import re
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs

from tracker.games import registry
from tracker.rules.cells import RowKind, read_pairs
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import cell_number, clean_name, folded_key, slug, split_list

# A spreadsheet can hold these kinds of row, in a game that has them. Each is also called by this noun.
_NOUNS = {
    "spells": "spell",
    "weapons": "weapon",
    "armor": "armour",
    "ammunition": "ammo",
    "items": "item",
    "professions": "profession",
}
_TEXT_HEADINGS = ("description", "notes", "note", "effect")
_BETWEEN_ITEMS = re.compile(r"\s+(?:or|and|&)\s+|/", re.IGNORECASE)


@cache
def kinds_by_word(game: str) -> dict[str, RowKind]:
    """What each word in a Kind column stands for."""
    row_types = registry.viewer(game).kinds_by_name
    plain = {word: RowKind(row_types[id]) for id, noun in _NOUNS.items() if id in row_types for word in (id, noun)}
    return plain | dict(registry.game(game).row_reader.kinds)


def kind_called(game: str, word: str) -> RowKind | None:
    """The word may be in the plural."""
    kinds, key = kinds_by_word(game), folded_key(word)
    return next((kinds[each] for each in (key, key.removesuffix("s"), key.removesuffix("es")) if each in kinds), None)


@cache
def columns_of(game: str, kind: str) -> dict[str, str]:
    """The column that each folded heading stands for. A field that is a list may be named in the singular."""
    row_type = registry.viewer(game).kinds_by_name[kind]
    fields = [field.name for field in attrs.fields(row_type) if _fits_a_cell(field.type) and field.name != "id"]
    singulars = {folded_key(name).removesuffix("s"): name for name in fields}
    own = {folded_key(name): name for name in fields}
    games_own = registry.game(game).row_reader.headings.get(kind, {})
    return dict.fromkeys(_TEXT_HEADINGS, "text") | singulars | own | dict(games_own)


def _fits_a_cell(declared: Any) -> bool:
    """A record, such as a spell's consequence, does not."""
    return not (isinstance(declared, type) and attrs.has(declared)) and all(map(_fits_a_cell, get_args(declared)))


def read_row(game: str, kind: RowKind, cells: dict[str, str], content: Content) -> ImportedRow:
    """`cells` are by column. The game reads first those that are in its books' own words, and leaves the rest."""
    name = clean_name(cells["name"])
    row = registry.game(game).row_reader.read(kind, ImportedRow(kind.row_type.KIND, slug(name), dict(cells)), content)
    declared = {field.name: field.type for field in attrs.fields(kind.row_type)}
    data = {
        field: _as_declared(declared.get(field), field, value) if isinstance(value, str) else value
        for field, value in row.data.items()
    }
    return row._replace(data=dict(kind.fields) | data | {"name": name})


def _as_declared(declared: Any, field: str, cell: str) -> Any:
    while get_origin(declared) in (Annotated, Union, UnionType):
        declared = get_args(declared)[0]
    if get_origin(declared) is tuple:
        return split_list(_BETWEEN_ITEMS.sub(",", cell.removesuffix(".")), ",;\n")
    if get_origin(declared) is dict:
        return read_pairs(field, cell)
    if declared is int:
        number = cell_number(cell.rstrip("%. "))
        return cell if number is None else number
    return cell if declared is str else cell.removesuffix(".")
