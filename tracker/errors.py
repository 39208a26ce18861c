"""The errors that a GM is meant to read. Anything else is a fault of ours."""

from collections.abc import Iterable
from difflib import get_close_matches


class TrackerError(Exception):
    """An error whose message names the cause. Nothing has been changed when one is raised."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        # Unlike `str(error)`, this keeps a `FileMessage` whole, with its path and its problem apart.
        self.message = message


class Refusal(TrackerError):
    """A command that cannot be read, or that the rules cannot apply."""

    def __init__(self, message: str, value: str = "") -> None:
        """The value that is at fault helps to find its line, if it came from a file."""
        super().__init__(message)
        self.value = value


class FileError(TrackerError):
    """A file that cannot be read or written."""


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest spelling, or nothing."""
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word[:80].casefold(), spellings, n=1)
    return f" Did you mean {spellings[close[0]]}?" if close else ""
