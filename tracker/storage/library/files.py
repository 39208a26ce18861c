"""Finding the library's files, and reading their bytes."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tracker.errors import FileError
from tracker.games import registry
from tracker.storage.disk import places
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.reading import read_bytes
from tracker.storage.library.entries import SHEETS
from tracker.text import inert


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
    path: Path
    data: bytes = b""
    problem: str = ""  # It says why the file could not be read.


class LibraryFiles:
    """The files that may hold one game's entries, as they were when first read."""

    def __init__(self, game: str) -> None:
        self._folders = [(folder, names) for folder, names in _folders() if folder_game(folder) in ("", game)]
        self.count = sum(len(names) for _, names in self._folders)

    @cached_property
    def loose(self) -> list[RawFile]:
        """All the files that are not in a folder named `sheets`."""
        return [_read(folder / name) for folder, names in self._folders if folder.name != SHEETS for name in names]

    @cached_property
    def of_sheets(self) -> list[RawFile]:
        """Folders named `sheets` may hold hundreds of files, so they are not read until a sheet is wanted."""
        return [_read(folder / name) for folder, names in self._folders if folder.name == SHEETS for name in names]


def _read(path: Path) -> RawFile:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
        return RawFile(path, problem=f"{inert(str(path))}: this is not a file that can be read.")
    try:
        return RawFile(path, read_bytes(path))
    except FileError as error:
        return RawFile(path, problem=str(error))


def fingerprint_of_files(files: list[RawFile]) -> str:
    """It changes with any file's name or bytes. A file's date would miss an edit that a sync or git has put back."""
    return fingerprint(b"\0".join(part for file in files for part in _parts_of(file)))


def _parts_of(file: RawFile) -> tuple[bytes, bytes]:
    return os.fsencode(f"{file.path}\0{file.problem and 'unread'}\0{len(file.data)}"), file.data
