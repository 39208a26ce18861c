"""Finding the files that the GM's paths stand for."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tracker.errors import FileError
from tracker.importers.formats import SUFFIXES, TEXT_SUFFIXES, UNREAD_SUFFIXES
from tracker.storage.disk.typed_paths import matching_paths, with_home_folder
from tracker.text import inert

MOST_FILES = 5000
_SKIPPED_FOLDERS = (".", "__MACOSX")
_SKIPPED_FILES = (".", "~$")  # `~$party.xlsx` is Excel's lock on an open workbook.


def list_files(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A folder gives the files under it. One with none is listed itself, so that it is reported."""
    files_by_real_path: dict[str, Path] = {}
    for path in _expand_wildcards(paths):
        found = list(islice(_files_under(path, SUFFIXES + UNREAD_SUFFIXES), MOST_FILES + 1))
        found = found or list(islice(_files_under(path, TEXT_SUFFIXES), MOST_FILES + 1))
        for file in found or [path]:
            files_by_real_path.setdefault(os.path.realpath(file), file)
        if len(files_by_real_path) > MOST_FILES:
            raise FileError(f"{inert(str(path))}: that is past the limit of {MOST_FILES:,} files at a time.")
    return list(files_by_real_path.values())


def _expand_wildcards(paths: Sequence[Path]) -> Iterator[Path]:
    """The shells of Windows leave `*.csv` as it is. A path that matches nothing is kept, so that it is reported."""
    for typed in paths:
        yield from matching_paths(typed) or [Path(with_home_folder(typed))]


def _files_under(path: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(_SKIPPED_FOLDERS))
        for name in sorted(names):
            file = Path(folder, name)
            has_known_suffix = name.lower().endswith(suffixes)
            if has_known_suffix and not name.startswith(_SKIPPED_FILES) and file.is_file():
                yield file
