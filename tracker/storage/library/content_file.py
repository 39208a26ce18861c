"""One TOML file of a library: its entries, and what is wrong with their shape."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import attrs
import tomli_w

from tracker.errors import FileError, Refusal, nearest
from tracker.games import registry
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.fields import field_names
from tracker.rules.ruleset import Scene
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.toml import with_location
from tracker.storage.library.shipped import as_row, layered_content, shipped_id
from tracker.text import clean_name, folded, inert, slug, spaced

FORMAT = 1
SHEETS = "sheets"
_HEAD_KEYS = ("format", "ruleset", "imported")
_HEADER = "# Part of the combat tracker's library. Edit it as you like: an import asks before it replaces an edit.\n"


class SourceFile(NamedTuple):
    path: Path
    text: str = ""
    imported: str = ""  # the fingerprint of its entry as an import wrote it


class LibraryEntry(NamedTuple):
    """A sheet or a definition: `[kind.id]`."""

    kind: str
    id: str
    data: Data
    source: SourceFile

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, folded(self.id)

    @property
    def title(self) -> str:
        return str(self.data["name"]) if self.kind == SHEETS else f"{self.kind}.{self.id}"

    @property
    def fingerprint(self) -> str:
        return fingerprint(json.dumps(self.data, sort_keys=True, default=str).encode())

    def fault(self, message: str) -> str:
        """The message with its file and line. A message that begins with a field is traced to that field."""
        key = f"{self.kind}.{self.id}"
        field = message.partition(":")[0]
        traced = f"{key}.{field}" if field in self.data else key
        return with_location(str(self.source.path), self.source.text, traced, f"{key}: {message}")


class ContentFile(NamedTuple):
    """What could be read of one file. One bad entry does not lose the rest."""

    game: str
    entries: list[LibraryEntry]
    problems: list[str]
    misread: list[LibraryEntry]  # they have a name, but cannot be used


def table_of(game: str, entry: LibraryEntry, imported: bool) -> Data:
    """A file that holds the one entry."""
    mark = {"imported": entry.fingerprint} if imported else {}
    return {"format": FORMAT, "ruleset": game, **mark, entry.kind: {entry.id: entry.data}}


def dumped(table: Data) -> str:
    return _HEADER + tomli_w.dumps(table, multiline_strings=True)


def content_file(path: Path, text: str, table: Data, game: str, sure: bool = False) -> ContentFile:
    """It is of the game that it names; else of `game`, unless we are not `sure` and its keys are another's."""
    head = {slug(key): value for key, value in table.items() if slug(key) in _HEAD_KEYS}
    listed = [each for key, value in table.items() if slug(key) not in _HEAD_KEYS for each in _listed(slug(key), value)]
    try:
        if from_plain(int, head.get("format", FORMAT), "format") > FORMAT:
            raise Refusal("it is from a newer version of the tracker.")
        if "ruleset" in head:
            game = registry.known_game(str(head["ruleset"]))
        elif not sure:
            game = likeliest_game(game, lambda each: sum(_strangers(each, kind, data) for kind, _, data in listed))
    except Refusal as refusal:
        raise FileError(f"{inert(str(path))}: {refusal}") from None
    file, source = ContentFile(game, [], [], []), SourceFile(path, text, str(head.get("imported", "")))
    for kind, id, data in listed:
        try:
            file.entries.append(_entry(game, kind, id, data, source))
        except Misread as misread:
            file.problems.append(with_location(str(path), text, misread.key, str(misread)))
            file.misread.append(LibraryEntry(kind, id, {"name": id}, source))
    return file


def likeliest_game(default: str, strangers: Callable[[str], int]) -> str:
    """The game to which the fewest of a file's keys are unknown. Other games are loaded only if there are some."""
    if not strangers(default):
        return default
    return min(registry.game_ids(), key=lambda game: (strangers(game), game != default))


@cache
def sheet_keys(game: str) -> frozenset[str]:
    """Every field and alias of a blank sheet, folded."""
    rules = registry.ruleset(game)
    scene: Scene[Any] = Scene(rules, Fight(ruleset=game), layered_content(game))
    return frozenset(name for field in rules.fields(scene, rules.blank()) for name in field_names(field))


def _strangers(game: str, kind: str, data: Any) -> int:
    keys = [folded(key) for key in data] if isinstance(data, dict) else []
    if kind == SHEETS:
        return sum(key not in sheet_keys(game) for key in keys)
    row = next((each for each in registry.ruleset(game).kinds if kind == each.KIND), None)
    known = {folded(field.name) for field in attrs.fields(row)} if row else set()
    return (row is None) + sum(key not in known for key in keys)


def _listed(kind: str, entries: Any) -> Iterator[tuple[str, str, Any]]:
    """`[effects.frost]`, or `[[effects]]` with a name."""
    if isinstance(entries, dict):
        yield from ((kind, id, data) for id, data in entries.items())
        return
    for data in entries if isinstance(entries, list) else [entries]:
        named = {slug(key): value for key, value in data.items()} if isinstance(data, dict) else {}
        yield kind, str(named.get("id") or named.get("name") or ""), data


def _entry(game: str, kind: str, id: str, data: Any, source: SourceFile) -> LibraryEntry:
    key = inert(f"{kind}.{id}".rstrip("."))
    kinds = {each.KIND: each for each in registry.ruleset(game).kinds}
    if kind != SHEETS and kind not in kinds:
        advice = nearest(kind, [SHEETS, *kinds]) or f" Characters and monsters go under [{SHEETS}.its-name]."
        raise Misread(key, f"unknown kind of content for {registry.reference(game).title}.{advice}")
    if not isinstance(data, dict) or not folded(id):
        raise Misread(key, f"expected a table, as in [{kind}.its-name].")
    try:
        if kind == SHEETS:
            return sheet_entry(game, data, source, id)
        id = shipped_id(game, kind, slug(clean_name(id)))
    except Refusal as refusal:
        raise Misread(key, str(refusal)) from None
    row = as_row(kinds[kind], id, data)
    required = (field.name for field in attrs.fields(type(row)) if field.default is attrs.NOTHING)
    if empty := next((name for name in required if getattr(row, name) in ("", ())), None):
        raise Misread(f"{key}.{empty}", "it must not be empty.")
    if problem := row.problem():
        raise Misread(key, problem)
    return LibraryEntry(kind, row.id, {name: each for name, each in to_plain(row).items() if name != "id"}, source)


def sheet_entry(game: str, fields: Data, source: SourceFile, id: str = "") -> LibraryEntry:
    sheet: Data = {}
    for field, value in fields.items():
        if slug(field) in sheet:
            raise Refusal(f"{inert(field)} is given twice.")
        sheet[slug(field)] = value
    sheet.pop("id", None)
    from_id = id if id != id.lower() else " ".join(word.capitalize() for word in spaced(id).split())
    sheet["name"] = clean_name(from_plain(str, sheet.get("name") or from_id, "name"))
    return LibraryEntry(SHEETS, shipped_id(game, SHEETS, slug(clean_name(id or sheet["name"]))), sheet, source)
