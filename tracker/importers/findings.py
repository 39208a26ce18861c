"""What is found in one file: what can be taken, what is skipped, and what the GM should know."""

from pathlib import Path
from typing import Literal, NamedTuple

from attrs import Factory, define

from tracker.storage.disk.messages import FileMessage
from tracker.storage.library.entries import SHEETS, LibraryEntry

# This says what the library holds under an arrival's name:
#   new     nothing
#   same    an equal entry
#   own     this very file, which lies in the library
#   newer   an earlier import, which may be replaced without asking
#   edited  the GM's own work, which is replaced only if the GM agrees
Standing = Literal["new", "same", "own", "newer", "edited"]


class FoundEntry(NamedTuple):
    """A sheet or a definition as an importer read it, before it is tried against the rules."""

    game: str
    entry: LibraryEntry
    place: str = ""  # It says where in the file, such as `row 4`.
    notes: tuple[str, ...] = ()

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
    notes: tuple[str, ...] = ()


@define
class Findings:
    path: Path
    arrivals: list[Arrival] = Factory(list)
    notes: list[str] = Factory(list)
    skipped: list[str] = Factory(list)
    is_whole: bool = True  # It turns false once anything in the file is lost.

    def note(self, message: str) -> None:
        self.notes.append(self._without_file_name(message))

    def skip(self, why: str) -> None:
        self.skipped.append(self._without_file_name(why))
        self.is_whole = False

    def _without_file_name(self, message: str) -> str:
        """The report names each file once, above its messages."""
        if isinstance(message, FileMessage) and message.path == self.path:
            return message.without_path
        return message
