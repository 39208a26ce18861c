"""What reading a file comes to."""

from pathlib import Path
from typing import Literal, NamedTuple

from attrs import Factory, define

from tracker.storage.library.content_file import LibraryEntry
from tracker.text import inert

# How an arrival stands to the library. `own` is a file of the library itself; `edited` needs the GM's word.
Standing = Literal["new", "same", "own", "newer", "edited"]


class Candidate(NamedTuple):
    """A sheet as a reader made it, not yet tried against the rules."""

    game: str
    entry: LibraryEntry
    place: str = ""  # in its file: `row 4`
    notes: tuple[str, ...] = ()


class Arrival(NamedTuple):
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
    is_whole: bool = True  # nothing in it was lost

    def skip(self, why: str) -> None:
        """The file's name is in the report already, so it is cut from the front of a message."""
        self.skipped.append(self.without_name(why))
        self.is_whole = False

    def without_name(self, message: str) -> str:
        name = inert(str(self.path))
        for lead in (f"{name}: ", f"{name}, "):
            message = message.removeprefix(lead)
        return message
