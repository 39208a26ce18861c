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
from tracker.storage.disk.decoding import decode
from tracker.storage.disk.reading import read_bytes, reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.library.content_file import (
    SHEETS,
    ContentFile,
    LibraryEntry,
    SourceFile,
    content_file,
    dumped,
    sheet_entry,
    table_of,
)
from tracker.storage.library.index import LibraryIndex
from tracker.storage.library.shipped import layered_content
from tracker.storage.library.vetting import as_definitions, empty_scene, sound_definitions, vet_sheet
from tracker.text import folded, inert

_WORTH_INDEXING = 20  # files and sheets


def library_files() -> Iterator[Path]:
    """Hidden files and folders are left alone."""
    for folder, folders, names in os.walk(places.library(), followlinks=True):
        here = Path(folder)
        folders[:] = [name for name in folders if not name.startswith(".") and not _leads_back(here / name)]
        yield from (here / name for name in names if name.lower().endswith(".toml") and not name.startswith("."))


def _leads_back(folder: Path) -> bool:
    return folder.is_symlink() and any(above.resolve().is_relative_to(folder.resolve()) for above in folder.parents)


def _write_unsynced(path: Path, data: bytes) -> None:
    """For a new import, which can be made again: waiting for the disk 600 times would take seconds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise


def folder_game(path: Path) -> str:
    """The game in whose folder of the library a file lies, if any."""
    root = places.library().absolute()
    top = path.absolute().relative_to(root).parts[0].lower() if root in path.absolute().parents else ""
    return top if top in registry.game_ids() else ""


class Library:
    """One game's part of it, as it was when first read. What cannot be used is left out, and is in `problems`."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.problems: list[str] = []  # of the sheets, only once they have been asked for
        self._written: dict[tuple[str, str], LibraryEntry] = {}  # faulty ones too
        self._sheet_names: dict[str, LibraryEntry] = {}
        self._entries_in: dict[Path, int] = {}
        self._unreadable: set[Path] = set()

    @cached_property
    def definitions(self) -> Definitions:
        return as_definitions(self.definition_entries)

    @cached_property
    def definition_entries(self) -> list[LibraryEntry]:
        entries = self._winners([entry for entry in self._loose_entries if entry.kind != SHEETS])
        sound, faults = sound_definitions(self.game, entries)
        self.problems += [fault for _, fault in faults]
        return sound

    @cached_property
    def sheets(self) -> dict[str, Data]:
        found = {entry.id: sheet for entry in self._sheet_entries if (sheet := self._usable(entry))}
        if found and self._index.news > _WORTH_INDEXING:
            self.write_index()
        return found

    def content(self) -> Content:
        """All of the library over the shipped content, as a new fight would have it."""
        return layered_content(self.game, self.definitions, lambda: self.sheets)

    def sheet_id(self, name: str) -> str | None:
        """The id of the library's sheet of that name, if it has one."""
        entry = self.namesake(LibraryEntry(SHEETS, name, {"name": name}, SourceFile(Path())))
        return entry.id if entry else None

    def namesake(self, entry: LibraryEntry) -> LibraryEntry | None:
        """What the library holds under that entry's id or name, even if it is faulty."""
        if entry.kind != SHEETS:
            _ = self.definitions
            return self._written.get(entry.key)
        _ = self._sheet_entries
        if found := self._written.get(entry.key) or self._sheet_names.get(folded(entry.title)):
            return found
        path = self._own_path(entry)
        return entry._replace(data={"name": entry.title}, source=SourceFile(path)) if path in self._unreadable else None

    def save_sheet(self, sheet: Data) -> Path:
        """Writes the sheet in a file of its own, which wins over a namesake in any hand-written file."""
        fields = {key: to_plain(value) for key, value in sheet.items() if value is not None}
        return self.save(sheet_entry(self.game, fields, SourceFile(Path())))

    def save(self, entry: LibraryEntry, imported: bool = False) -> Path:
        """An edited file that it writes over is first copied to `NAME.toml.bak`."""
        old = self.namesake(entry)
        entry = entry._replace(id=old.id) if old else entry
        path = self._own_path(entry)
        try:
            if old and old.source.path.parent == path.parent and self._entries_in.get(old.source.path, 1) == 1:
                path = old.source.path
                if old.source.imported != old.fingerprint and path.is_file():
                    replace_file(path.with_name(f"{path.name}.bak"), path.read_bytes())
            else:
                path = places.unused_path(path)
            table = table_of(self.game, entry, imported)
            text = dumped(table)
            (_write_unsynced if imported and not old else replace_file)(path, text.encode())
        except OSError as error:
            raise FileError(f"{inert(str(path))} could not be written: {reason(error)}.") from None
        self._index.note(text, table)
        if imported:
            self._index.sound.add(entry.fingerprint)
        self._hold(entry._replace(source=SourceFile(path, text, table.get("imported", ""))))
        if entry.kind == SHEETS and "sheets" in vars(self):
            self.sheets[entry.id] = entry.data
        return path

    def write_index(self) -> None:
        _ = self._sheet_entries
        self._index.write({entry.fingerprint for entry in self._written.values()})

    def _own_path(self, entry: LibraryEntry) -> Path:
        return places.library() / self.game / entry.kind / f"{places.file_stem(entry.id[:50])}.toml"

    def _usable(self, entry: LibraryEntry) -> Data | None:
        if self._index.is_sound(entry.fingerprint):
            return entry.data
        try:
            vetted = vet_sheet(self._scene, entry.data)
        except Refusal as refusal:
            self.problems.append(entry.fault(str(refusal)))
            return None
        self.problems += map(entry.fault, vetted.left_out)
        if vetted.sheet == entry.data:
            self._index.sound.add(entry.fingerprint)
        return vetted.sheet

    def _winners(self, entries: list[LibraryEntry]) -> list[LibraryEntry]:
        """Of two with one id, one that the tracker saved wins without a word; else the later, with one."""
        winners: dict[tuple[str, str], LibraryEntry] = {}
        for entry in sorted(entries, key=self._was_saved):
            if (loser := winners.get(entry.key)) and not self._was_saved(entry):
                self.problems.append(loser.fault(f"not used, since {inert(entry.source.path.name)} has it too."))
            winners[entry.key] = entry
            self._hold(entry)
        return list(winners.values())

    def _was_saved(self, entry: LibraryEntry) -> bool:
        return entry.source.path.parent.name == entry.kind and self._entries_in.get(entry.source.path) == 1

    def _hold(self, entry: LibraryEntry) -> None:
        self._written[entry.key] = entry
        if entry.kind == SHEETS:
            self._sheet_names[folded(entry.title)] = entry

    @cached_property
    def _scene(self) -> Scene[Any]:
        return empty_scene(self.game, self.definitions)

    @cached_property
    def _index(self) -> LibraryIndex:
        return LibraryIndex(places.library() / f".{self.game}.index")

    @cached_property
    def _paths(self) -> list[Path]:
        return sorted(library_files(), key=lambda path: (path.parent, path.stem.casefold()))

    @cached_property
    def _loose_entries(self) -> list[LibraryEntry]:
        return [entry for path in self._paths if path.parent.name != SHEETS for entry in self._read(path)]

    @cached_property
    def _sheet_entries(self) -> list[LibraryEntry]:
        """Folders named `sheets` may hold hundreds of files, so they wait until a sheet is wanted."""
        waiting = [entry for path in self._paths if path.parent.name == SHEETS for entry in self._read(path)]
        advice = "only sheets are read from this folder; move it to a file further up."
        self.problems += [entry.fault(advice) for entry in waiting if entry.kind != SHEETS]
        return self._winners([entry for entry in (*self._loose_entries, *waiting) if entry.kind == SHEETS])

    def _read(self, path: Path) -> list[LibraryEntry]:
        game = folder_game(path)
        if game not in ("", self.game):
            return []
        try:
            file = self._file(path, game)
        except TrackerError as error:
            self.problems.append(str(error))
            self._unreadable.add(path)
            return []
        if file.game != self.game:
            if game:
                self.problems.append(f"{inert(str(path))}: it is for {file.game}; move it out of the {game} folder.")
            return []
        self.problems += file.problems
        self._entries_in[path] = len(file.entries) + len(file.misread)
        for entry in file.misread:
            self._written.setdefault(entry.key, entry)
        return file.entries

    def _file(self, path: Path, game: str) -> ContentFile:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
            raise FileError(f"{inert(str(path))}: this is not a file that can be read.")
        data = read_bytes(path)
        content = decode(data, str(path), "utf-8" if self._index.knows_as_utf8(data) else None)
        self.problems += content.notices(str(path))
        text = content.text
        return content_file(path, text, self._index.parse(text, str(path)), game or registry.DEFAULT_GAME, bool(game))
