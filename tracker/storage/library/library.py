"""The GM's own sheets and definitions: any TOML files under `library/`."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.model.plain import to_plain
from tracker.model.types import Data, Definitions
from tracker.rules.content import Content
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file, write_without_syncing
from tracker.storage.library.catalog import Catalog
from tracker.storage.library.content_file import content_file_text, has_comments, single_entry_table
from tracker.storage.library.entries import SHEETS, LibraryEntry, sheet_entry
from tracker.storage.library.files import LibraryFiles, fingerprint_of_files
from tracker.storage.library.index import Index
from tracker.storage.library.removal import keep_a_copy, text_without
from tracker.storage.library.shipped import layered_content, shipped_entries, shipped_fingerprint
from tracker.storage.library.vetting import as_definitions, empty_scene, vet_definitions, vet_sheet
from tracker.text import inert

# A library of no more files than this is read afresh each time.
_WORTH_INDEXING = 20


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

    # What a fight can use

    @property
    def definitions(self) -> Definitions:
        definitions: Definitions = self._usable_definitions["definitions"]
        return definitions

    @cached_property
    def borrowable(self) -> Definitions:
        """The definitions that change no rule: they replace nothing shipped, and join no table that is rolled."""
        changing_rules = self._usable_definitions["changing_rules"]
        return {
            kind: {id: data for id, data in entries.items() if id not in changing_rules[kind]}
            for kind, entries in self.definitions.items()
        }

    @cached_property
    def sheets(self) -> dict[str, Data]:
        if not self._files.count:
            return {}
        _ = self.definitions  # Their problems are told first, since they may be the cause of a sheet's.
        key = f"{self._definitions_key} {fingerprint_of_files(self._files.of_sheets)}"
        index = self._index("sheets")
        found = index.result(key, self._vet_sheets)
        self._write(index)
        self.problems += found["problems"]
        sheets: dict[str, Data] = found["sheets"]
        return sheets

    def content(self) -> Content:
        """All of the library over the shipped content, as a new fight would have it."""
        return layered_content(self.game, self.definitions, lambda: self.sheets)

    # The entries as their files have them

    @property
    def definition_entries(self) -> list[LibraryEntry]:
        return [entry for entry in self._catalog.definitions if entry.id in self.definitions.get(entry.kind, {})]

    @property
    def sheet_entries(self) -> list[LibraryEntry]:
        """The faulty ones are among them."""
        return self._catalog.sheets

    def sheet_id(self, name: str) -> str | None:
        """The id of the library's sheet of that name, if it has one."""
        entry = self.namesake(LibraryEntry(SHEETS, name, {"name": name}))
        return entry.id if entry else None

    def namesake(self, entry: LibraryEntry) -> LibraryEntry | None:
        """What the library holds under that entry's id or name, even if it is faulty."""
        return self._catalog.namesake(entry)

    # Writing

    def save_sheet(self, sheet: Data) -> Path:
        """Write the sheet in a file of its own, which wins over a namesake in any hand-written file."""
        fields = {key: to_plain(value) for key, value in sheet.items() if value is not None}
        return self.save(sheet_entry(self.game, fields))

    def save(self, entry: LibraryEntry, imported: bool = False) -> Path:
        """Write the entry in a file of its own. An edited file in its way is first copied to `NAME.toml.bak`."""
        old = self.namesake(entry)
        if old:
            entry = entry._replace(id=old.id, source=entry.source if imported else old.source)
        table = single_entry_table(self.game, entry, imported)
        text = content_file_text(table)
        path = self._catalog.own_path(entry)
        try:
            if old and old.source.path.parent == path.parent and self._catalog.is_alone(old):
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
        source = entry.source._replace(path=path, text=text, imported=table.get("imported", ""))
        self._catalog.note_saved(entry._replace(source=source), table)
        return path

    def delete(self, kind: str, id: str) -> Path:
        """Take the entry out of its file, and return a copy of the file as it was."""
        entry = self.namesake(LibraryEntry(kind, id, {"name": id}))
        if entry is None:
            raise Refusal(f"Your library has no {inert(id)}.")
        path = entry.source.path
        rest = None if self._catalog.is_alone(entry) else text_without(entry)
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
        """Index the files as they are after saving, so that no fight has to wait for it."""
        saved = Library(self.game)
        saved._tables = self._tables
        _ = saved.sheets
        # Even in a small library, this spares the files that were just written a guess at their encoding.
        self._tables.write()

    # Trying the entries

    @cached_property
    def _usable_definitions(self) -> Data:
        if not self._files.count:
            return {"definitions": {}, "changing_rules": {}}
        index = self._index("definitions")
        found = index.result(self._definitions_key, self._vet_definitions)
        self._write(index)
        self.problems += found["problems"]
        return found

    def _vet_definitions(self) -> Data:
        sound, faults = vet_definitions(self.game, self._catalog.definitions)
        definitions = as_definitions(sound)
        return {
            "definitions": definitions,
            "changing_rules": {kind: self._changing_rules(kind, entries) for kind, entries in definitions.items()},
            "problems": [*self._catalog.definition_problems, *(fault for _, fault in faults)],
        }

    def _changing_rules(self, kind: str, entries: dict[str, Data]) -> list[str]:
        is_rolled = registry.viewer(self.game).kinds_by_name[kind].ROLLED
        return [id for id in entries if is_rolled or id in shipped_entries(self.game, kind)]

    def _vet_sheets(self) -> Data:
        """A sheet is tried again only if it or a definition has changed."""
        entries = self._catalog.sheets
        problems = list(self._catalog.sheet_problems)
        trials = self._index("trials")
        scene = empty_scene(self.game, self.definitions)
        sheets = {}
        for entry in entries:
            key = f"{self._definitions_key} {entry.source.path} {entry.id} {fingerprint(entry.source.text.encode())}"
            trial = trials.result(key, partial(_try_sheet, scene, entry))
            problems += trial["problems"]
            if trial["sheet"]:
                sheets[entry.id] = trial["sheet"]
        self._write(trials)
        self._write(self._tables)
        return {"sheets": sheets, "problems": problems}

    # The files and their indexes

    @cached_property
    def _files(self) -> LibraryFiles:
        return LibraryFiles(self.game)

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self.game, self._files, self._tables)

    @cached_property
    def _tables(self) -> Index:
        return self._index("tables")

    @cached_property
    def _definitions_key(self) -> str:
        return f"{shipped_fingerprint(self.game)} {fingerprint_of_files(self._files.loose)}"

    def _index(self, part: str) -> Index:
        return Index(places.library() / f".{self.game}-{part}.index")

    def _write(self, index: Index) -> None:
        if self._files.count > _WORTH_INDEXING:
            index.write()


def _try_sheet(scene: Scene[Any], entry: LibraryEntry) -> Data:
    try:
        vetted = vet_sheet(scene, entry.data)
    except Refusal as refusal:
        return {"sheet": None, "problems": [entry.explain(refusal)]}
    return {"sheet": vetted.sheet, "problems": [entry.explain(each) for each in vetted.left_out]}


def _back_up_if_edited(entry: LibraryEntry) -> None:
    path = entry.source.path
    if not entry.is_as_imported and path.is_file():
        replace_file(path.with_name(f"{path.name}.bak"), when_free(path.read_bytes))
