"""Finding where a sheet or a row names a row, and making it name another."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.games import registry
from tracker.importers.findings import Key
from tracker.model.plain import to_plain, with_values_changed
from tracker.model.types import Data, Id
from tracker.rules.content import Row
from tracker.rules.fields import list_items
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.shipped import as_row
from tracker.text import folded

# It gives a row's new id by its key.
NewIds = Mapping[Key, str]

# A rank or a count may follow the name, as in `fervor 3`.
_NAME_AND_NUMBER = re.compile(r"(?P<name>.*?)(?P<number>\s+\d+)?", re.DOTALL)


def rows_used_by(game: str, sheet: Data, rows: Mapping[Key, LibraryEntry]) -> set[Key]:
    """Those of the rows that the sheet names, and those that they name in turn, such as a potion's effect."""
    used: set[Key] = set()
    named = _rows_named_on(game, sheet)
    while new := {key for key in named - used if key in rows}:
        used |= new
        named = {(kind.KIND, folded(id)) for key in new for kind, id in _row_of(game, rows[key]).references()}
    return used


def _row_of(game: str, entry: LibraryEntry) -> Row:
    return as_row(registry.viewer(game).kinds_by_name[entry.kind], entry.id, entry.data)


def _rows_named_on(game: str, sheet: Data) -> set[Key]:
    return {
        (kind, folded(_split(item)[0]))
        for kind, field in registry.game(game).sheet_field_by_kind.items()
        for item in list_items(sheet.get(field, []))
        if isinstance(item, str)
    }


def sheet_naming(game: str, sheet: Data, new_ids: NewIds) -> Data:
    changed = dict(sheet)
    for kind, field in registry.game(game).sheet_field_by_kind.items():
        value = changed.get(field)
        if isinstance(value, list):
            changed[field] = [_item_naming(kind, item, new_ids) for item in value]
        elif value:
            changed[field] = _item_naming(kind, value, new_ids)
    return changed


def _item_naming(kind: str, item: Any, new_ids: NewIds) -> Any:
    if not isinstance(item, str):
        return item
    if (kind, folded(item)) in new_ids:
        return new_ids[kind, folded(item)]
    name, number = _split(item)
    return new_ids.get((kind, folded(name)), name) + number


def _split(item: str) -> tuple[str, str]:
    found = _NAME_AND_NUMBER.fullmatch(item)
    return (found["name"], found["number"] or "") if found else (item, "")


def row_naming(game: str, entry: LibraryEntry, new_ids: NewIds) -> LibraryEntry:
    if not new_ids:
        return entry
    row = _row_of(game, entry)
    changes = {id: new_ids[key] for kind, id in row.references() if (key := (kind.KIND, folded(id))) in new_ids}
    data = to_plain(with_values_changed(Id, row, lambda id: changes.get(id, id)))
    del data["id"]
    return entry._replace(data=data)
