"""Finding the files that the GM's paths stand for."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tracker import limits
from tracker.errors import FileError
from tracker.importers.formats import LAST_RESORT_SUFFIXES, SUFFIXES, UNREAD_SUFFIXES
from tracker.importers.foundry.members import MANIFESTS, SPREADSHEET_SUFFIXES, is_foundry_folder, marks_a_pack
from tracker.importers.foundry.nedb import looks_like_nedb
from tracker.storage.disk.typed_paths import matching_paths, with_home_folder
from tracker.text import inert

_SKIPPED_FOLDERS = (".", "__MACOSX")
_SKIPPED_FILES = (".", "~$")  # `~$party.xlsx` is Excel's lock on an open workbook.


def list_files(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A folder gives the files under it. One with none is listed itself, so that it is reported.

    One of Foundry's own folders, such as a module or a pack, counts as one file.
    """
    most = limits.IMPORT_FILES
    files_by_real_path: dict[str, Path] = {}
    for path in map(_whole_that_it_stands_for, _expand_wildcards(paths)):
        found = list(islice(_files_under(path, SUFFIXES + UNREAD_SUFFIXES), most + 1))
        found = found or list(islice(_files_under(path, LAST_RESORT_SUFFIXES), most + 1))
        for file in found or [path]:
            files_by_real_path.setdefault(os.path.realpath(file), file)
        if len(files_by_real_path) > most:
            raise FileError(f"{inert(str(path))}: that is past the limit of {most:,} files at a time.")
    foundry_folders = set(filter(is_foundry_folder, map(Path, files_by_real_path)))
    return [file for real, file in files_by_real_path.items() if not _is_read_already(Path(real), foundry_folders)]


def _whole_that_it_stands_for(path: Path) -> Path:
    """A manifest stands for its module, and one of a pack's files for the pack."""
    is_part = path.name in MANIFESTS or marks_a_pack(path.name)
    return path.parent if is_part and os.path.isfile(path) else path  # noqa: PTH113


def _is_read_already(path: Path, foundry_folders: set[Path]) -> bool:
    """Foundry leaves an old pack beside the folder that it made of it."""
    if path.suffix.lower() == ".db" and path.with_suffix("") in foundry_folders:
        return True
    is_part = path in foundry_folders or path.suffix.lower() in (".db", ".json")
    return is_part and any(folder in foundry_folders for folder in path.parents)


def _expand_wildcards(paths: Sequence[Path]) -> Iterator[Path]:
    """The shells of Windows leave `*.csv` as it is. A path that matches nothing is kept, so that it is reported."""
    for typed in paths:
        yield from matching_paths(typed) or [Path(with_home_folder(typed))]


def _files_under(path: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(path):
        if is_foundry_folder(Path(folder)):
            yield Path(folder)
            # Its other files are Foundry's own, but a GM may keep a spreadsheet at the top of it.
            subfolders.clear()
            names = [name for name in names if name.lower().endswith(SPREADSHEET_SUFFIXES)]
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(_SKIPPED_FOLDERS))
        for name in sorted(names):
            file = Path(folder, name)
            if name.lower().endswith(suffixes) and _is_worth_reading(file):
                yield file


def _is_worth_reading(file: Path) -> bool:
    if file.name.startswith(_SKIPPED_FILES) or not file.is_file():
        return False
    return file.suffix.lower() != ".db" or looks_like_nedb(file)
