"""What is found in one file: what can be taken, what is skipped, and what the GM should know."""

from pathlib import Path
from typing import Literal, NamedTuple

from attrs import Factory, define

from tracker.rules.imported import Remark
from tracker.storage.disk.messages import FileMessage
from tracker.storage.library.entries import SHEETS, LibraryEntry
from tracker.text import folded

# This says what the library holds under an arrival's name:
#   new     nothing
#   same    an equal entry
#   own     this very file, which lies in the library
#   newer   an earlier import, which may be replaced without asking
#   edited  the GM's own work, which is replaced only if the GM agrees
Standing = Literal["new", "same", "own", "newer", "edited"]

# The library holds one entry for each kind and folded id.
Key = tuple[str, str]


class FoundEntry(NamedTuple):
    """A sheet or a definition as an importer read it, before it is tried against the rules."""

    game: str
    entry: LibraryEntry
    place: str = ""  # It says where in the file, such as `row 4`.
    notes: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    # These are the rows that come with an actor, or that serve one row. Settling takes them apart from it.
    parts: tuple["FoundEntry", ...] = ()
    folder: str = ""  # It lay in this folder of Foundry's.
    # A part is taken only if one of the rows with these keys is.
    serves: frozenset[Key] = frozenset()
    # It is one actor's own version of a row, under an id of its own.
    is_variant: bool = False

    @property
    def is_sheet(self) -> bool:
        return self.entry.kind == SHEETS

    @property
    def label(self) -> str:
        return f"{self.place}, {self.entry.title}" if self.place else self.entry.title


class Arrival(NamedTuple):
    """A found entry that the rules accept, ready to be written to the library."""

    game: str
    entry: LibraryEntry
    standing: Standing
    summary: str
    remarks: tuple[Remark, ...] = ()
    serves: frozenset[Key] = frozenset()
    is_variant: bool = False
    # It is Foundry's version of a sheet that we ship, and so has our rules under its numbers.
    keeps_our_rules: bool = False

    @property
    def is_sheet(self) -> bool:
        return self.entry.kind == SHEETS

    @property
    def label(self) -> str:
        """Its name for the GM. No two arrivals of a game share one, so the id is given where the name hides it."""
        entry = self.entry
        if self.is_sheet:
            return entry.name
        id = "" if folded(entry.name) == folded(entry.id) else f": {entry.id}"
        return f"{entry.name} ({_singular(entry.kind)}{id})"


def _singular(kind: str) -> str:
    if kind.endswith("ies"):
        return f"{kind.removesuffix('ies')}y"
    return kind.removesuffix("es" if kind.endswith("sses") else "s")


@define
class Findings:
    path: Path
    arrivals: list[Arrival] = Factory(list)
    notes: list[str] = Factory(list)
    skipped: list[str] = Factory(list)
    # These are about documents that gave no entry, or several.
    remarks: list[Remark] = Factory(list)
    # These rows are not taken, since we ship the same thing.
    kept_as_shipped: list[LibraryEntry] = Factory(list)
    # These are not taken either, but the library already has its own in place of ours.
    kept_over_shipped: list[LibraryEntry] = Factory(list)
    # These are not taken, since the GM has written the same thing.
    kept_as_the_gms: list[LibraryEntry] = Factory(list)
    # These tell of entries that the import holds twice.
    copies: list[str] = Factory(list)

    def note(self, message: str) -> None:
        self.notes.append(self._without_file_name(message))

    def skip(self, why: str) -> None:
        self.skipped.append(self._without_file_name(why))

    def _without_file_name(self, message: str) -> str:
        """The report names each file once, above its messages."""
        if isinstance(message, FileMessage) and message.path == self.path:
            return message.without_path
        return message
