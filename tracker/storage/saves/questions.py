"""What only the GM can settle about a fight's files. Each is raised with the files as they were."""

from typing import Any, Literal, NamedTuple

from tracker.errors import FileError
from tracker.model.fight import Fight

# When the two files disagree, the GM takes either what the TOML file holds or what the history does.
Prefer = Literal["", "file", "history"]


class BrokenFight(FileError):
    """The TOML file cannot be read, but the history holds a good state to offer."""


class MissingFile(BrokenFight):
    """Only the history is there."""


class EditConflict(FileError):
    """The TOML file was edited from an older revision, in a place that later actions changed too."""


class Version(NamedTuple):
    """One side of a fork."""

    fight: Fight[Any]
    last_actions: tuple[str, ...]  # The latest is last.


class Fork(FileError):
    """The fight has been played on in two places. `versions` holds each under the preference that picks it."""

    def __init__(self, name: str, file: Version, history: Version) -> None:
        super().__init__(f"{name} has been played in two places, and the two versions differ.")
        self.name = name
        self.versions: dict[Prefer, Version] = {"history": history, "file": file}
