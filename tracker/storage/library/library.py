"""The GM's own sheets and definitions: any TOML files under `library/`."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.errors import FileError, Refusal, TrackerError
from tracker.games import registry
from tracker.model.plain import to_plain
from tracker.model.types import Data, Definitions
from tracker.rules.content import Content
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.decoding import decode
from tracker.storage.disk.reading import read_bytes, reason
from tracker.storage.disk.writing import replace_file, write_without_syncing
from tracker.storage.library.content_file import (
    ContentFile,
    content_file_text,
    has_comments,
    read_content_file,
    single_entry_table,
)
from tracker.storage.library.entries import SHEETS, LibraryEntry, SourceFile, sheet_entry
from tracker.storage.library.index import LibraryIndex
from tracker.storage.library.removal import keep_a_copy, text_without
from tracker.storage.library.shipped import layered_content
from tracker.storage.library.vetting import as_definitions, empty_scene, vet_definitions, vet_sheet
from tracker.text import folded, inert

# The index is written once more files and sheets than this have had to be worked out afresh.
_WORTH_INDEXING = 20
_LONGEST_FILE_STEM = 50


def library_files() -> Iterator[Path]:
    """Hidden files and folders are left alone."""
    for folder, subfolders, names in os.walk(places.library(), followlinks=True):
        here = Path(folder)
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and not _links_back(here / name)]
        yield from (here / name for name in names if name.lower().endswith(".toml") and not name.startswith("."))


def _links_back(folder: Path) -> bool:
    """Whether it is a link to a folder above itself, which would be followed for ever."""
    return folder.is_symlink() and any(above.resolve().is_relative_to(folder.resolve()) for above in folder.parents)


def folder_game(path: Path) -> str:
    """The game in whose folder of the library a file lies, if any."""
    root = places.library().absolute()
    if root not in path.absolute().parents:
        return ""
    top_folder = path.absolute().relative_to(root).parts[0].lower()
    return top_folder if top_folder in registry.game_ids() else ""


class Library:
    """One game's part of the library, as it was when first read.

    What cannot be used is left out, and `problems` says why. It also tells of any file whose code page was guessed.
    Sheets are read only when one is asked for, so their problems appear only then.
    """

    def __init__(self, game: str) -> None:
        self.game = game
        self.problems: list[str] = []
        # Saving notes here what became of anything that the GM wrote by hand.
        self.remarks: list[str] = []
        self._entries_by_key: dict[tuple[str, str], LibraryEntry] = {}  # It holds the faulty ones too.
        self._sheets_by_name: dict[str, LibraryEntry] = {}
        self._entry_counts: dict[Path, int] = {}
        self._unreadable_files: set[Path] = set()
        self._sheets: dict[str, Data] | None = None

    # What the library holds

    @cached_property
    def definitions(self) -> Definitions:
        return as_definitions(self.definition_entries)

    @cached_property
    def definition_entries(self) -> list[LibraryEntry]:
        entries = self._settle_namesakes([entry for entry in self._loose_entries if entry.kind != SHEETS])
        sound, faults = vet_definitions(self.game, entries)
        self.problems += [fault for _, fault in faults]
        return sound

    @property
    def sheets(self) -> dict[str, Data]:
        if self._sheets is None:
            self._sheets = self._vet_sheets()
        return self._sheets

    def content(self) -> Content:
        """All of the library over the shipped content, as a new fight would have it."""
        return layered_content(self.game, self.definitions, lambda: self.sheets)

    def sheet_id(self, name: str) -> str | None:
        """The id of the library's sheet of that name, if it has one."""
        entry = self.namesake(LibraryEntry(SHEETS, name, {"name": name}))
        return entry.id if entry else None

    def namesake(self, entry: LibraryEntry) -> LibraryEntry | None:
        """What the library holds under that entry's id or name, even if it is faulty."""
        self._read_entries_of(entry.kind)
        found = self._entries_by_key.get(entry.key)
        if found or entry.kind != SHEETS:
            return found
        if folded(entry.title) in self._sheets_by_name:
            return self._sheets_by_name[folded(entry.title)]
        # An unreadable file that has the sheet's name may be the GM's edit of it.
        path = self._own_path(entry)
        if path in self._unreadable_files:
            return entry._replace(data={"name": entry.title}, source=SourceFile(path))
        return None

    # Writing

    def save_sheet(self, sheet: Data) -> Path:
        """Write the sheet in a file of its own, which wins over a namesake in any hand-written file."""
        fields = {key: to_plain(value) for key, value in sheet.items() if value is not None}
        return self.save(sheet_entry(self.game, fields))

    def save(self, entry: LibraryEntry, imported: bool = False) -> Path:
        """Write the entry in a file of its own. An edited file in its way is first copied to `NAME.toml.bak`."""
        old = self.namesake(entry)
        if old:
            entry = entry._replace(id=old.id)
        table = single_entry_table(self.game, entry, imported)
        text = content_file_text(table)
        path = self._own_path(entry)
        try:
            if old and self._is_alone_in(path.parent, old):
                path = old.source.path
                _back_up_if_edited(old)
                if has_comments(old.source.text):
                    self.remarks.append(f"Its file as it was, with your comments, is kept as {keep_a_copy(path).name}.")
            else:
                if old:
                    self.remarks.append(
                        f"It is used in place of the one in {old.source.path.name}, which is unchanged."
                    )
                path = places.unused_path(path)
            if imported and not old:
                # A new import can be made again, and waiting for the disk 600 times would take seconds.
                write_without_syncing(path, text.encode())
            else:
                replace_file(path, text.encode())
        except OSError as error:
            raise FileError(f"{inert(str(path))} could not be written: {reason(error)}.") from None
        self._note_saved(entry._replace(source=SourceFile(path, text, table.get("imported", ""))), table)
        return path

    def delete(self, kind: str, id: str) -> Path:
        """Take the entry out of its file, and return a copy of the file as it was."""
        entry = self.namesake(LibraryEntry(kind, id, {"name": id}))
        if entry is None:
            raise Refusal(f"Your library has no {inert(id)}.")
        path = entry.source.path
        is_alone = self._entry_counts.get(path, 1) == 1
        rest = None if is_alone else text_without(entry)
        try:
            copy = keep_a_copy(path)
            if rest is None:
                when_free(path.unlink)
            else:
                replace_file(path, rest.encode())
        except OSError as error:
            raise FileError(f"{inert(str(path))} could not be changed: {reason(error)}.") from None
        return copy

    def write_index(self) -> None:
        self._read_entries_of(SHEETS)
        self._index.write({entry.fingerprint for entry in self._entries_by_key.values()})

    def _own_path(self, entry: LibraryEntry) -> Path:
        stem = places.file_stem(entry.id[:_LONGEST_FILE_STEM])
        return places.library() / self.game / entry.kind / f"{stem}.toml"

    def _is_alone_in(self, folder: Path, entry: LibraryEntry) -> bool:
        """Whether the entry has a file to itself in that folder, so that writing over it loses no other."""
        path = entry.source.path
        return path.parent == folder and self._entry_counts.get(path, 1) == 1

    def _note_saved(self, entry: LibraryEntry, table: Data) -> None:
        self._index.note_table(entry.source.text, table)
        if entry.is_as_imported:
            self._index.note_sound(entry.fingerprint)
        self._register(entry)
        if entry.kind == SHEETS and self._sheets is not None:
            self._sheets[entry.id] = entry.data

    # Trying the entries

    def _vet_sheets(self) -> dict[str, Data]:
        sheets = {}
        for entry in self._sheet_entries:
            sheet = self._usable_sheet(entry)
            if sheet:
                sheets[entry.id] = sheet
        if sheets and self._index.unstored_count > _WORTH_INDEXING:
            self.write_index()
        return sheets

    def _usable_sheet(self, entry: LibraryEntry) -> Data | None:
        if self._index.is_sound(entry.fingerprint):
            return entry.data
        try:
            vetted = vet_sheet(self._scene, entry.data)
        except Refusal as refusal:
            self.problems.append(entry.explain(refusal))
            return None
        self.problems += map(entry.explain, vetted.left_out)
        if vetted.sheet == entry.data:
            self._index.note_sound(entry.fingerprint)
        return vetted.sheet

    def _settle_namesakes(self, entries: list[LibraryEntry]) -> list[LibraryEntry]:
        """Keep one entry for each id: one that the tracker saved, or else the later, of which the GM is told."""
        winners: dict[tuple[str, str], LibraryEntry] = {}
        hand_written = [entry for entry in entries if not self._was_saved_by_us(entry)]
        saved_by_us = [entry for entry in entries if self._was_saved_by_us(entry)]
        for entry in hand_written:
            loser = winners.get(entry.key)
            if loser:
                self.problems.append(loser.explain(f"not used, since {inert(entry.source.path.name)} has it too."))
            winners[entry.key] = entry
            self._register(entry)
        # A sync or a file manager leaves copies such as `wren 2.toml`. The file of the entry's own name comes last.
        for entry in sorted(saved_by_us, key=self._has_its_own_name):
            loser = winners.get(entry.key)
            if loser and self._was_saved_by_us(loser):
                self.problems.append(loser.explain(f"not used, since {inert(entry.source.path.name)} has it too."))
            winners[entry.key] = entry
            self._register(entry)
        return list(winners.values())

    def _has_its_own_name(self, entry: LibraryEntry) -> bool:
        return entry.source.path.name.casefold() == self._own_path(entry).name.casefold()

    def _was_saved_by_us(self, entry: LibraryEntry) -> bool:
        """The tracker saves each entry alone, in a folder that is named for its kind."""
        path = entry.source.path
        return path.parent.name == entry.kind and self._entry_counts.get(path) == 1

    def _register(self, entry: LibraryEntry) -> None:
        self._entries_by_key[entry.key] = entry
        if entry.kind == SHEETS:
            self._sheets_by_name[folded(entry.title)] = entry

    @cached_property
    def _scene(self) -> Scene[Any]:
        return empty_scene(self.game, self.definitions)

    # Reading the files

    def _read_entries_of(self, kind: str) -> list[LibraryEntry]:
        """Read and register the sheets, or the definitions, unless that has been done."""
        return self._sheet_entries if kind == SHEETS else self.definition_entries

    @cached_property
    def _index(self) -> LibraryIndex:
        return LibraryIndex(places.library() / f".{self.game}.index")

    @cached_property
    def _paths(self) -> list[Path]:
        return sorted(library_files(), key=lambda path: (path.parent, path.stem.casefold()))

    @cached_property
    def _loose_entries(self) -> list[LibraryEntry]:
        """The entries of all files that are not in a folder named `sheets`."""
        return [entry for path in self._paths if path.parent.name != SHEETS for entry in self._entries_in(path)]

    @cached_property
    def _sheet_entries(self) -> list[LibraryEntry]:
        """Folders named `sheets` may hold hundreds of files, so they are not read until a sheet is wanted."""
        paths = [path for path in self._paths if path.parent.name == SHEETS]
        filed = [entry for path in paths for entry in self._entries_in(path)]
        advice = "only sheets are read from this folder; move it to a file further up."
        self.problems += [entry.explain(advice) for entry in filed if entry.kind != SHEETS]
        return self._settle_namesakes([entry for entry in [*self._loose_entries, *filed] if entry.kind == SHEETS])

    def _entries_in(self, path: Path) -> list[LibraryEntry]:
        folder = folder_game(path)
        if folder not in ("", self.game):
            return []
        try:
            file, notices = self._read_file(path, folder)
        except TrackerError as error:
            self.problems.append(str(error))
            self._unreadable_files.add(path)
            return []
        if file.game != self.game:
            if folder:
                self.problems.append(f"{inert(str(path))}: it is for {file.game}; move it out of the {folder} folder.")
            return []
        self.problems += [*notices, *file.problems]
        self._entry_counts[path] = len(file.entries) + len(file.misread)
        for entry in file.misread:
            self._entries_by_key.setdefault(entry.key, entry)
        return file.entries

    def _read_file(self, path: Path, folder: str) -> tuple[ContentFile, list[str]]:
        """The file's content, and the notice of any guess at its code page."""
        name = str(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
            raise FileError(f"{inert(name)}: this is not a file that can be read.")
        data = read_bytes(path)
        content = decode(data, name, "utf-8" if self._index.knows_as_utf8(data) else None)
        table = self._index.parse(content.text, name)
        file = read_content_file(SourceFile(path, content.text), table, folder, registry.DEFAULT_GAME)
        return file, content.notices(name)


def _back_up_if_edited(entry: LibraryEntry) -> None:
    path = entry.source.path
    if not entry.is_as_imported and path.is_file():
        replace_file(path.with_name(f"{path.name}.bak"), when_free(path.read_bytes))
