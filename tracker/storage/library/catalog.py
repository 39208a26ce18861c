"""The entries of one game's library, each with its file. Where several have one name, this settles which is used."""

from functools import cached_property
from pathlib import Path

from tracker.errors import FileError, TrackerError
from tracker.games import registry
from tracker.model.types import Data
from tracker.storage.disk import places
from tracker.storage.disk.decoding import decode
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.toml import parse_toml
from tracker.storage.library.content_file import ContentFile, read_content_file
from tracker.storage.library.entries import SHEETS, LibraryEntry, SourceFile
from tracker.storage.library.files import LibraryFiles, RawFile, folder_game
from tracker.storage.library.index import Index
from tracker.text import folded, inert

_LONGEST_FILE_STEM = 50


class Catalog:
    """`tables` remembers what each file parses to. The entries are read here, but not tried against the rules."""

    def __init__(self, game: str, files: LibraryFiles, tables: Index) -> None:
        self._game = game
        self._files = files
        self._tables = tables
        # These are the problems met in reading the definitions, and the further ones met in reading the sheets.
        self.definition_problems: list[str] = []
        self.sheet_problems: list[str] = []
        self._entries_by_key: dict[tuple[str, str], LibraryEntry] = {}  # It holds the faulty ones too.
        self._sheets_by_name: dict[str, LibraryEntry] = {}
        self._entry_counts: dict[Path, int] = {}
        self._unreadable_files: set[Path] = set()

    @cached_property
    def definitions(self) -> list[LibraryEntry]:
        entries = [entry for entry in self._loose_entries if entry.kind != SHEETS]
        return self._settle_namesakes(entries, self.definition_problems)

    @cached_property
    def sheets(self) -> list[LibraryEntry]:
        filed = self._entries_in(self._files.of_sheets, self.sheet_problems)
        advice = "only sheets are read from this folder; move it to a file further up."
        self.sheet_problems += [entry.explain(advice) for entry in filed if entry.kind != SHEETS]
        entries = [entry for entry in [*self._loose_entries, *filed] if entry.kind == SHEETS]
        return self._settle_namesakes(entries, self.sheet_problems)

    def namesake(self, entry: LibraryEntry) -> LibraryEntry | None:
        """What the library holds under that entry's id or name, even if it is faulty."""
        self._read_entries_of(entry.kind)
        found = self._entries_by_key.get(entry.key)
        if found:
            return found
        if entry.kind == SHEETS and folded(entry.title) in self._sheets_by_name:
            return self._sheets_by_name[folded(entry.title)]
        # An unreadable file that has the entry's name may be the GM's edit of it.
        path = self.own_path(entry)
        if path in self._unreadable_files:
            return entry._replace(data={"name": entry.title}, source=SourceFile(path))
        return None

    def own_path(self, entry: LibraryEntry) -> Path:
        """Where the tracker saves the entry."""
        stem = places.file_stem(entry.id[:_LONGEST_FILE_STEM])
        return places.library() / self._game / entry.kind / f"{stem}.toml"

    def is_alone(self, entry: LibraryEntry) -> bool:
        """Whether the entry has its file to itself, so that writing over the file loses no other."""
        return self._entry_counts.get(entry.source.path, 1) == 1

    def note_saved(self, entry: LibraryEntry, table: Data) -> None:
        self._tables.result(fingerprint(entry.source.text.encode()), lambda: table)
        self._register(entry)

    def _read_entries_of(self, kind: str) -> list[LibraryEntry]:
        """Read and register the sheets, or the definitions, unless that has been done."""
        return self.sheets if kind == SHEETS else self.definitions

    # Namesakes

    def _settle_namesakes(self, entries: list[LibraryEntry], problems: list[str]) -> list[LibraryEntry]:
        """Keep one entry for each id: one that the tracker saved, or else the later, of which the GM is told."""
        winners: dict[tuple[str, str], LibraryEntry] = {}
        hand_written = [entry for entry in entries if not self._was_saved_by_us(entry)]
        # A sync or a file manager leaves copies such as `wren 2.toml`. The file of the entry's own name comes last.
        saved_by_us = sorted(filter(self._was_saved_by_us, entries), key=self._has_its_own_name)
        for entry in [*hand_written, *saved_by_us]:
            loser = winners.get(entry.key)
            if loser and self._was_saved_by_us(loser) == self._was_saved_by_us(entry):
                problems.append(loser.explain(f"not used, since {inert(entry.source.path.name)} has it too."))
            winners[entry.key] = entry
            self._register(entry)
        return list(winners.values())

    def _has_its_own_name(self, entry: LibraryEntry) -> bool:
        return entry.source.path.name.casefold() == self.own_path(entry).name.casefold()

    def _was_saved_by_us(self, entry: LibraryEntry) -> bool:
        """The tracker saves each entry alone, in a folder that is named for its kind."""
        return entry.source.path.parent.name == entry.kind and self.is_alone(entry)

    def _register(self, entry: LibraryEntry) -> None:
        self._entries_by_key[entry.key] = entry
        if entry.kind == SHEETS:
            self._sheets_by_name[folded(entry.title)] = entry

    # Reading the files

    @cached_property
    def _loose_entries(self) -> list[LibraryEntry]:
        return self._entries_in(self._files.loose, self.definition_problems)

    def _entries_in(self, files: list[RawFile], problems: list[str]) -> list[LibraryEntry]:
        in_order = sorted(files, key=lambda raw: (raw.path.parent, raw.path.stem.casefold()))
        return [entry for raw in in_order for entry in self._entries_of(raw, problems)]

    def _entries_of(self, raw: RawFile, problems: list[str]) -> list[LibraryEntry]:
        path = raw.path
        folder = folder_game(path)
        try:
            file, notices = self._read_file(raw, folder)
        except TrackerError as error:
            problems.append(str(error))
            self._unreadable_files.add(path)
            return []
        if file.game != self._game:
            if folder:
                problems.append(f"{inert(str(path))}: it is for {file.game}; move it out of the {folder} folder.")
            return []
        problems += [*notices, *file.problems]
        self._entry_counts[path] = len(file.entries) + len(file.misread)
        for entry in file.misread:
            self._entries_by_key.setdefault(entry.key, entry)
        return file.entries

    def _read_file(self, raw: RawFile, folder: str) -> tuple[ContentFile, list[str]]:
        """The file's content, and the notice of any guess at its code page."""
        if raw.problem:
            raise FileError(raw.problem)
        name = str(raw.path)
        # A table is kept under the fingerprint of its text in UTF-8, so bytes that match one are UTF-8.
        content = decode(raw.data, name, "utf-8" if fingerprint(raw.data) in self._tables else None)
        key = fingerprint(content.text.encode(errors="replace"))
        table = self._tables.result(key, lambda: parse_toml(content.text, name))
        file = read_content_file(SourceFile(raw.path, content.text), table, folder, registry.DEFAULT_GAME)
        return file, content.notices(name)
