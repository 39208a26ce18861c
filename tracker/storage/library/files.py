"""Finding the library's files, and reading their bytes."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from tracker.errors import FileError
from tracker.games import registry
from tracker.storage.disk import places
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.reading import check_size, reason
from tracker.storage.library.entries import SHEETS


def library_files() -> Iterator[Path]:
    return (folder / name for folder, names in _folders() for name in names)


def _folders() -> Iterator[tuple[Path, list[str]]]:
    """Each folder, with the names of its TOML files. Hidden files and folders are left alone."""
    for folder, subfolders, names in os.walk(places.library(), followlinks=True):
        here = Path(folder)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and not _links_back(here / name))
        yield here, sorted(name for name in names if name.lower().endswith(".toml") and not name.startswith("."))


def _links_back(folder: Path) -> bool:
    """Whether it is a link to a folder above itself, which would be followed for ever."""
    return folder.is_symlink() and any(above.resolve().is_relative_to(folder.resolve()) for above in folder.parents)


def folder_game(path: Path) -> str:
    """The game in whose folder of the library a path lies, if any."""
    root = places.library().absolute()
    if root not in path.absolute().parents:
        return ""
    top_folder = path.absolute().relative_to(root).parts[0].lower()
    return top_folder if top_folder in registry.game_ids() else ""


class RawFile(NamedTuple):
    folder: Path
    name: str
    data: bytes = b""
    problem: str = ""  # It says why the file could not be read.

    @property
    def path(self) -> Path:
        return self.folder / self.name


class LibraryFiles:
    """The files that may hold one game's entries, as they were when first read."""

    def __init__(self, game: str) -> None:
        self._folders = [(folder, names) for folder, names in _folders() if folder_game(folder) in ("", game)]
        self.count = sum(len(names) for _, names in self._folders)

    @cached_property
    def loose(self) -> list[RawFile]:
        """All the files that are not in a folder named `sheets`."""
        return [_read(folder, name) for folder, names in self._folders if folder.name != SHEETS for name in names]

    @cached_property
    def of_sheets(self) -> list[RawFile]:
        """Folders named `sheets` may hold hundreds of files, so they are not read until a sheet is wanted."""
        return [_read(folder, name) for folder, names in self._folders if folder.name == SHEETS for name in names]


def _read(folder: Path, name: str) -> RawFile:
    """Every start reads every file, so no `Path` is built for one: that would double the time."""
    path = f"{folder}{os.sep}{name}"
    try:
        status = os.stat(path)  # noqa: PTH116
        if not S_ISREG(status.st_mode):
            raise FileError(FileMessage(path, "this is not a file that can be read."))
        check_size(status.st_size, path)
        with when_free(lambda: open(path, "rb", buffering=0)) as file:  # noqa: PTH123
            return RawFile(folder, name, file.read())
    except OSError as error:
        return RawFile(folder, name, problem=FileMessage(path, f"{reason(error)}."))
    except FileError as error:
        return RawFile(folder, name, problem=error.message)


def fingerprint_of_files(files: list[RawFile]) -> str:
    """It changes with any file's name or bytes. A file's date would miss an edit that a sync or git has put back."""
    listing = "\0".join(f"{file.folder}\0{file.name}\0{len(file.data)}\0{file.problem}" for file in files)
    return fingerprint(listing.encode(errors="backslashreplace") + b"".join(file.data for file in files))
