"""An entry of the library: a sheet or a definition, and the file that it came from."""

import json
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model.plain import Misread, from_plain
from tracker.model.types import Data
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.toml import with_location
from tracker.storage.library.shipped import shipped_id
from tracker.text import clean_name, folded, inert, slug, spaced

# This is the kind of characters and monsters. An entry of any other kind is a definition.
SHEETS = "sheets"


class SourceFile(NamedTuple):
    path: Path
    text: str = ""  # Only a TOML file's text is kept.
    imported: str = ""  # It is the fingerprint that the file's entry had when an import wrote it.
    is_from_foundry: bool = False  # It stays so when the GM edits the entry.


NO_SOURCE = SourceFile(Path())


class LibraryEntry(NamedTuple):
    """One `[kind.id]` table."""

    kind: str
    id: str
    data: Data
    source: SourceFile = NO_SOURCE

    @property
    def key(self) -> tuple[str, str]:
        """The library holds one entry for each key."""
        return self.kind, folded(self.id)

    @property
    def title(self) -> str:
        return str(self.data["name"]) if self.kind == SHEETS else f"{self.kind}.{self.id}"

    @property
    def name(self) -> str:
        return str(self.data.get("name") or spaced(self.id))

    @property
    def fingerprint(self) -> str:
        return fingerprint(json.dumps(self.data, sort_keys=True, default=str).encode())

    @property
    def is_as_imported(self) -> bool:
        """Whether an import wrote it, and the GM has not edited it since."""
        return self.source.imported == self.fingerprint

    @property
    def is_gms_definition(self) -> bool:
        """Whether the GM wrote it, be it in the library or in a file that was then imported."""
        return self.kind != SHEETS and not self.source.is_from_foundry

    def explain(self, problem: Refusal | str) -> str:
        """The problem as a message with the entry's file and line. For a misread field, the line is that field's."""
        entry_key = f"{self.kind}.{self.id}"
        key = entry_key
        if isinstance(problem, Misread) and problem.key in self.data:
            key = f"{entry_key}.{problem.key}"
        return with_location(str(self.source.path), self.source.text, key, f"{entry_key}: {problem}")


def sheet_entry(game: str, fields: Data, source: SourceFile = NO_SOURCE, id: str = "") -> LibraryEntry:
    """Make an entry of a sheet's fields. Its name and its id each stand in for the other if that is missing."""
    sheet: Data = {}
    for field, value in fields.items():
        if slug(field) in sheet:
            raise Refusal(f"{inert(field)} is given twice.")
        sheet[slug(field)] = value
    sheet.pop("id", None)
    sheet["name"] = clean_name(from_plain(str, sheet.get("name") or _name_from_id(id), "name"))
    return LibraryEntry(SHEETS, entry_id(game, SHEETS, id or sheet["name"]), sheet, source)


def entry_id(game: str, kind: str, name: str) -> str:
    return shipped_id(game, kind, slug(clean_name(name)))


def _name_from_id(id: str) -> str:
    """`ice-hound` is Ice Hound. An id with capitals is already spelled as the GM wants it."""
    if id != id.lower():
        return id
    return " ".join(word.capitalize() for word in spaced(id).split())
