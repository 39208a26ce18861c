"""The files of a folder or a zip that may hold Foundry's documents. Both are read alike, and neither is changed."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from tracker.errors import FileError
from tracker.importers.foundry.allowance import Allowance
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.messages import FileMessage
from tracker.storage.disk.reading import reason

MANIFESTS = ("module.json", "system.json", "world.json")
# These are the folders of Foundry's Data folder. Of two namesakes, the one in the earlier folder is taken.
PACKAGE_FOLDERS = ("worlds", "modules", "systems")
# These are none of Foundry's, but a GM may keep them among its files.
SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")

_LEVELDB_FILE = re.compile(r"CURRENT|MANIFEST-\d+|\d{6,}\.(ldb|sst|log)")
_SUFFIXES = (".json", ".db", ".zip", *SPREADSHEET_SUFFIXES)
# LevelDB puts in `lost` what it could not use in a repair.
_PASSED_OVER = ("__macosx", "node_modules", "lang", "languages", "i18n", "lost", "thumbs.db")


class Member(NamedTuple):
    # This is its path inside what the GM named. It is empty for a file that was itself named.
    path: PurePosixPath
    read: Callable[[], bytes]


def is_leveldb_file(name: str) -> bool:
    return bool(_LEVELDB_FILE.fullmatch(name))


def marks_a_pack(name: str) -> bool:
    """Other programs number their logs too, so a log alone does not make a pack."""
    return is_leveldb_file(name) and not name.endswith(".log")


def is_passed_over(name: str) -> bool:
    return name.startswith(".") or name.lower() in _PASSED_OVER


def is_wanted(name: str) -> bool:
    return not is_passed_over(name) and (name.lower().endswith(_SUFFIXES) or is_leveldb_file(name))


def is_foundry_folder(folder: Path) -> bool:
    """Whether it is a pack, a module, a system, a world, or the folder in which Foundry keeps all of those."""
    try:
        names = [path.name for path in folder.iterdir()]
    except OSError:
        return False
    return any(name in MANIFESTS or marks_a_pack(name) for name in names) or _data_folder(folder) is not None


def _data_folder(folder: Path) -> Path | None:
    for data in (folder, folder / "Data"):
        if sum(os.path.isdir(data / name) for name in PACKAGE_FOLDERS) > 1:  # noqa: PTH112
            return data
    return None


def folder_members(folder: Path, allowance: Allowance) -> list[Member]:
    data = _data_folder(folder)
    tops = [data / name for name in PACKAGE_FOLDERS if (data / name).is_dir()] if data else [folder]
    members = []
    for top in tops:
        for path in _wanted_files(top):
            allowance.count_file()
            members.append(file_member(path, PurePosixPath(path.relative_to(folder).as_posix()), allowance))
    return members


def _wanted_files(top: Path) -> Iterator[Path]:
    """A module is often a link to a folder elsewhere, so links are followed, each once."""
    seen = set()
    for folder, subfolders, names in os.walk(top, onerror=_refuse_unreadable, followlinks=True):
        real_folder = os.path.realpath(folder)
        if real_folder in seen:
            subfolders.clear()
            continue
        seen.add(real_folder)
        subfolders[:] = sorted(name for name in subfolders if not is_passed_over(name))
        yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names) if is_wanted(name)))


def _refuse_unreadable(error: OSError) -> None:
    raise FileError(f"the folder {Path(error.filename).name} cannot be read: {reason(error)}.")


def file_member(file: Path, path: PurePosixPath, allowance: Allowance) -> Member:
    return Member(path, partial(_read_file, file, allowance))


def _read_file(file: Path, allowance: Allowance) -> bytes:
    try:
        allowance.count_bytes(file.stat().st_size)
        return when_free(file.read_bytes)
    except OSError as error:
        raise FileError(f"{file.name} cannot be read: {reason(error)}. If Foundry is using it, try again.") from None


@contextmanager
def naming(path: PurePath) -> Iterator[None]:
    """Put the path before any error that does not yet name one."""
    try:
        yield
    except FileError as error:
        if isinstance(error.message, FileMessage):
            raise
        raise FileError(FileMessage(str(path), error.message)) from None
