"""One TOML file of a library: its entries, and what is wrong with their shape."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import attrs
import tomli_w

from tracker.errors import FileError, Refusal, nearest
from tracker.games import registry
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.content import Row
from tracker.rules.fields import field_names
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.toml import with_location
from tracker.storage.library.entries import SHEETS, LibraryEntry, SourceFile, entry_id, sheet_entry
from tracker.storage.library.shipped import as_row
from tracker.storage.library.vetting import empty_scene
from tracker.text import folded, inert, slug

FORMAT = 1
_HEAD_KEYS = ("format", "ruleset", "imported", "origin")
_FOUNDRY = "foundry"
_HEADER = "# Part of the combat tracker's library. Edit it as you like: an import asks before it replaces an edit.\n"


class ContentFile(NamedTuple):
    """What could be read of one file. One bad entry does not lose the rest."""

    game: str
    entries: list[LibraryEntry]
    problems: list[str]
    misread: list[LibraryEntry]  # These hold their names in the library, but cannot be used.


class _RawEntry(NamedTuple):
    """An entry as the file has it, before anything is checked."""

    kind: str
    id: str
    data: Any


def single_entry_table(game: str, entry: LibraryEntry, imported: bool) -> Data:
    """The content of a file that holds only this entry."""
    table: Data = {"format": FORMAT, "ruleset": game}
    if imported:
        table["imported"] = entry.fingerprint
    if entry.source.is_from_foundry:
        table["origin"] = _FOUNDRY
    table[entry.kind] = {entry.id: entry.data}
    return table


def content_file_text(table: Data) -> str:
    return _HEADER + tomli_w.dumps(table, multiline_strings=True)


def has_comments(text: str) -> bool:
    """Whether the GM may have written a comment in the file. A # within a text only costs a spare copy."""
    return "#" in text.replace(_HEADER.strip(), "")


def entry_tables(table: Data) -> dict[tuple[str, str], Any]:
    """All that a file says, by kind and folded id. Its first lines, such as the game, have no id."""
    head = {(slug(key), ""): value for key, value in table.items() if slug(key) in _HEAD_KEYS}
    return head | {(raw.kind, folded(raw.id)): raw.data for raw in _raw_entries(table)}


def read_content_file(source: SourceFile, table: Data, folder_game: str, default_game: str) -> ContentFile:
    """The file is of the game that it names, or else of its folder's game, or else of the game that its keys fit."""
    head = {slug(key): value for key, value in table.items() if slug(key) in _HEAD_KEYS}
    raw_entries = list(_raw_entries(table))
    try:
        if from_plain(int, head.get("format", FORMAT), "format") > FORMAT:
            raise Refusal("it is from a newer version of the tracker.")
        if "ruleset" in head:
            game = registry.known_game(str(head["ruleset"]))
        else:
            game = folder_game or _game_fitting(raw_entries, default_game)
    except Refusal as refusal:
        raise FileError(FileMessage(source.path, str(refusal))) from None
    source = source._replace(imported=str(head.get("imported", "")), is_from_foundry=head.get("origin") == _FOUNDRY)
    file = ContentFile(game, entries=[], problems=[], misread=[])
    for raw in raw_entries:
        try:
            file.entries.append(_read_entry(game, raw, source))
        except Misread as misread:
            file.problems.append(with_location(str(source.path), source.text, misread.key, str(misread)))
            file.misread.append(LibraryEntry(raw.kind, raw.id, {"name": raw.id}, source))
    return file


def _raw_entries(table: Data) -> Iterator[_RawEntry]:
    """An entry is written as `[effects.frost]`, or as `[[effects]]` with an id or a name inside."""
    for key, value in table.items():
        kind = slug(key)
        if kind in _HEAD_KEYS:
            continue
        if isinstance(value, dict):
            yield from (_RawEntry(kind, id, data) for id, data in value.items())
        else:
            blocks = value if isinstance(value, list) else [value]
            yield from (_RawEntry(kind, _id_inside(data), data) for data in blocks)


def _id_inside(data: Any) -> str:
    if not isinstance(data, dict):
        return ""
    fields = {slug(key): value for key, value in data.items()}
    return str(fields.get("id") or fields.get("name") or "")


def _row_types(game: str) -> dict[str, type[Row]]:
    return registry.viewer(game).kinds_by_name


def definition_entry(game: str, kind: str, id: str, data: Data, source: SourceFile) -> LibraryEntry:
    """The row as the library would read it from a file, so that it can be compared with what is there."""
    return _read_entry(game, _RawEntry(kind, id, data), source)


def _read_entry(game: str, raw: _RawEntry, source: SourceFile) -> LibraryEntry:
    key = inert(f"{raw.kind}.{raw.id}".rstrip("."))
    row_types = _row_types(game)
    if raw.kind != SHEETS and raw.kind not in row_types:
        advice = nearest(raw.kind, [SHEETS, *row_types]) or f" Characters and monsters go under [{SHEETS}.its-name]."
        raise Misread(key, f"unknown kind of content for {registry.reference(game).title}.{advice}")
    if not isinstance(raw.data, dict) or not folded(raw.id):
        raise Misread(key, f"expected a table, as in [{raw.kind}.its-name].")
    try:
        if raw.kind == SHEETS:
            return sheet_entry(game, raw.data, source, raw.id)
        id = entry_id(game, raw.kind, raw.id)
    except Refusal as refusal:
        raise Misread(key, str(refusal)) from None
    row = as_row(row_types[raw.kind], id, raw.data)
    _check_row(row, key)
    data = to_plain(row)
    data.pop("id", None)
    return LibraryEntry(raw.kind, row.id, data, source)


def _check_row(row: Row, key: str) -> None:
    for field in attrs.fields(type(row)):
        is_required = field.default is attrs.NOTHING
        if is_required and getattr(row, field.name) in ("", ()):
            raise Misread(f"{key}.{field.name}", "it must not be empty.")
    problem = row.problem()
    if problem:
        raise Misread(key, problem)


# Telling a file's game by its keys


def likeliest_game(default: str, count_unknown_keys: Callable[[str], int]) -> str:
    """The game to which the fewest of a file's keys are unknown. The default wins a tie."""
    if count_unknown_keys(default) == 0:
        return default
    return min([default, *registry.game_ids()], key=count_unknown_keys)


def _game_fitting(raw_entries: list[_RawEntry], default: str) -> str:
    return likeliest_game(default, lambda game: sum(_count_unknown_keys(game, raw) for raw in raw_entries))


def _count_unknown_keys(game: str, raw: _RawEntry) -> int:
    keys = [folded(key) for key in raw.data] if isinstance(raw.data, dict) else []
    known = _known_keys(game).get(raw.kind)
    if known is None:
        return len(keys) + 1  # The kind itself is unknown too.
    return len([key for key in keys if key not in known])


@cache  # Every entry of every file asks.
def _known_keys(game: str) -> dict[str, set[str]]:
    """The folded keys that each kind of entry may have."""
    scene = empty_scene(game, {})
    sheet_fields = scene.rules.fields(scene, scene.rules.blank())
    known = {SHEETS: {name for field in sheet_fields for name in field_names(field)}}
    for kind, row_type in _row_types(game).items():
        known[kind] = {folded(field.name) for field in attrs.fields(row_type)}
    return known
