"""Settling which of Foundry's rows and actors are taken, and under what names.

A collection holds the same item many times over, and different things under one name. Each different thing is taken
once. The first keeps the plain id, and a later one gets an id of its own, which its actor's sheet then names.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from tracker import limits
from tracker.importers.findings import FoundEntry, Key
from tracker.importers.references import row_naming, rows_used_by, sheet_naming
from tracker.rules.imported import Remark
from tracker.storage.library.entries import LibraryEntry, entry_id, sheet_entry
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import shipped_entries
from tracker.text import folded, inert, slug

_LONGEST_MARK = 30


class Namesakes:
    """It settles one game's entries. `gms_own` are the keys of the rows that the GM wrote for this same import."""

    def __init__(self, library: Library, gms_own: Collection[Key], replaces_shipped: bool) -> None:
        self._library = library
        self._game = library.game
        self._gms_own = gms_own
        self._replaces_shipped = replaces_shipped
        self.sheets: list[FoundEntry] = []
        # These rows are left out, since we ship the same thing, or since the GM wrote it.
        self.shipped: dict[Key, FoundEntry] = {}
        self.overruled: dict[Key, FoundEntry] = {}
        self._rows: dict[Key, FoundEntry] = {}
        self._ids_by_behaviour: dict[tuple[Key, str], str] = {}
        self._wanted_for_themselves: set[Key] = set()
        self._served: defaultdict[Key, set[Key]] = defaultdict(set)
        self._coming_sheets: set[str] = set()

    @property
    def rows(self) -> list[FoundEntry]:
        """Each comes after the rows that it names."""
        return [
            found if key in self._wanted_for_themselves else found._replace(serves=frozenset(self._served[key]))
            for key, found in self._rows.items()
        ]

    def settle(self, documents: list[list[FoundEntry]]) -> None:
        """Each document is an actor's sheet, or the rows of a loose item."""
        actors = _told_apart([found for document in documents for found in document if found.is_sheet])
        self._coming_sheets = {folded(actor.entry.title) for actor in actors}
        for document in documents:
            self._take_all([found for found in document if not found.is_sheet], owner="")
        for actor in actors:
            new_ids = self._take_all(actor.parts, actor.entry.title)
            sheet = sheet_naming(self._game, actor.entry.data, new_ids)
            self.sheets.append(actor._replace(entry=actor.entry._replace(data=sheet), parts=()))

    def _take_all(self, rows: Collection[FoundEntry], owner: str) -> dict[Key, str]:
        """Take one document's rows, and give the ids of those that lost their own. A loose item has no owner."""
        new_ids: dict[Key, str] = {}
        self._wanted_for_themselves |= {self._take(row, owner, new_ids) for row in rows}
        return new_ids

    def _take(self, found: FoundEntry, owner: str, new_ids: dict[Key, str]) -> Key:
        """Take the row unless its like is already taken, and give the key that stands for it."""
        plain = found.entry.key
        if plain in self._gms_own or (owner and self._is_gms_in_library(found.entry)):
            self.overruled.setdefault(plain, found)
            return plain
        if self._is_shipped(found.entry) and not self._replaces_shipped:
            self.shipped.setdefault(plain, found)
            return plain
        parts = [self._take(part, owner, new_ids) for part in found.parts]
        found = found._replace(entry=row_naming(self._game, found.entry, new_ids), parts=())
        behaviour = (plain, _behaviour(found.entry))
        if behaviour not in self._ids_by_behaviour:
            taken = self._under_a_free_id(found, owner)
            self._rows[taken.entry.key] = taken
            self._ids_by_behaviour[behaviour] = taken.entry.id
        entry = found.entry._replace(id=self._ids_by_behaviour[behaviour])
        if entry.key != plain:
            new_ids[plain] = entry.id
        for part in parts:
            self._served[part].add(entry.key)
        return entry.key

    def _is_shipped(self, entry: LibraryEntry) -> bool:
        return entry.id in shipped_entries(self._game, entry.kind)

    def _is_gms_in_library(self, entry: LibraryEntry) -> bool:
        """An actor uses the GM's own row as it would use ours. Only a loose item offers to replace it."""
        old = self._library.namesake(entry)
        is_usable = old is not None and old.id in self._library.definitions.get(old.kind, {})
        return old is not None and is_usable and old.is_gms_definition

    # Ids

    def _under_a_free_id(self, found: FoundEntry, owner: str) -> FoundEntry:
        entry = found.entry
        if entry.key not in self._rows and self._may_have_plain_id(entry, owner):
            return found
        marked = ((mark, self._marked(entry, mark)) for mark in _marks(owner or found.folder))
        mark, entry = next((mark, each) for mark, each in marked if self._is_free(each, owner))
        if owner:
            # It keeps its name, since a command finds what is on the sheet before any namesake.
            return found._replace(entry=entry, is_variant=True)
        entry = entry._replace(data=entry.data | {"name": _with_mark(found.entry.name, mark)})
        return _renamed(found, entry)

    def _marked(self, entry: LibraryEntry, mark: str) -> LibraryEntry:
        id = slug(_with_mark(entry.id, mark).replace("(", "").replace(")", ""))
        return entry._replace(id=entry_id(self._game, entry.kind, id))

    def _may_have_plain_id(self, entry: LibraryEntry, owner: str) -> bool:
        """An actor's copy may update what an earlier import of that actor left, but never a loose row."""
        if not self._would_change_an_import(entry):
            return True
        is_its_own = any(folded(sheet.title) == folded(owner) for sheet in self._sheets_using[entry.key])
        return (is_its_own or not owner) and self._changes_no_other_sheet(entry, owner)

    def _is_free(self, entry: LibraryEntry, owner: str) -> bool:
        if entry.key in self._rows or entry.key in self._gms_own or self._is_shipped(entry):
            return False
        return not self._would_change_an_import(entry) or self._changes_no_other_sheet(entry, owner)

    def _would_change_an_import(self, entry: LibraryEntry) -> bool:
        """What the GM wrote is never changed unasked, and neither is an edit of this very row."""
        old = self._library.namesake(entry)
        if old is None or old.is_gms_definition or old.source.imported in ("", entry.fingerprint):
            return False
        return _behaviour(old) != _behaviour(entry)

    def _changes_no_other_sheet(self, entry: LibraryEntry, owner: str) -> bool:
        """As in Foundry, an actor keeps its copy when a loose item changes. The GM's own sheets follow the item."""
        using = [sheet for sheet in self._sheets_using[entry.key] if owner or sheet.source.is_from_foundry]
        return all(sheet.is_as_imported and folded(sheet.title) in self._coming_sheets for sheet in using)

    @cached_property
    def _sheets_using(self) -> defaultdict[Key, list[LibraryEntry]]:
        """The library's sheets that use each row."""
        rows = {entry.key: entry for entry in self._library.definition_entries}
        sheets = defaultdict(list)
        for sheet in self._library.sheet_entries:
            for key in rows_used_by(self._game, sheet.data, rows):
                sheets[key].append(sheet)
        return sheets


def _behaviour(entry: LibraryEntry) -> str:
    """Two rows are the same thing if this is. Their words count, since many a rule is only words."""
    return json.dumps(_without_layout(entry.data), sort_keys=True)


def _without_layout(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_layout(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_layout(each) for each in value]
    return "".join(value.casefold().split()).rstrip(".") if isinstance(value, str) else value


def _told_apart(actors: list[FoundEntry]) -> list[FoundEntry]:
    """Each different actor gets a name of its own. An exact copy gets its original's, and is later taken once."""
    names_in_use = {actor.entry.key for actor in actors}
    firsts: dict[Key, FoundEntry] = {}
    by_content: dict[str, FoundEntry] = {}
    told_apart = []
    for actor in actors:
        content = _content_of(actor)
        first = firsts.setdefault(actor.entry.key, actor)
        if content not in by_content:
            by_content[content] = actor if first is actor else _under_a_free_name(actor, first, names_in_use)
            names_in_use.add(by_content[content].entry.key)
        named = by_content[content]
        told_apart.append(named._replace(place=actor.place, entry=named.entry._replace(source=actor.entry.source)))
    return told_apart


def _content_of(found: FoundEntry) -> str:
    return " ".join([found.entry.fingerprint, *map(_content_of, found.parts)])


def _under_a_free_name(actor: FoundEntry, first: FoundEntry, in_use: set[Key]) -> FoundEntry:
    entry = actor.entry
    names = (_with_mark(entry.title, mark) for mark in _marks("" if actor.folder == first.folder else actor.folder))
    sheets = (sheet_entry(actor.game, entry.data | {"name": name}, entry.source) for name in names)
    return _renamed(actor, next(sheet for sheet in sheets if sheet.key not in in_use))


def _renamed(found: FoundEntry, entry: LibraryEntry) -> FoundEntry:
    remark = Remark(f"a different {found.entry.name} has that name, so this one is {entry.name}")
    return found._replace(entry=entry, remarks=(remark, *found.remarks))


def _marks(whose: str) -> Iterator[str]:
    """What may tell one thing from its namesakes: its owner or its folder, and then a number."""
    whose = " ".join(inert(whose).split())[:_LONGEST_MARK].strip()
    if folded(whose):
        yield whose
    yield from (f"{whose} {number}".strip() for number in count(2))


def _with_mark(name: str, mark: str) -> str:
    return f"{name[: limits.NAME_LENGTH - len(mark) - 3]} ({mark})"
