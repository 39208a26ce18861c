"""From the paths that a GM names to files, and from a file's bytes to the kind of thing that it is."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tracker.errors import FileError
from tracker.text import inert

MOST_FILES = 5000
SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".toml")
_UNREAD_WORKBOOKS = (".xls", ".ods", ".numbers")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def gathered(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A folder gives its files, and theirs; one with none stands for itself, to be reported."""
    files: dict[str, Path] = {}
    for path in (Path(os.path.expanduser(each)) for each in paths):  # noqa: PTH111 (Path's raises on an unknown ~user)
        for file in list(islice(_within(path), MOST_FILES + 1)) or [path]:
            files.setdefault(os.path.realpath(file), file)
        if len(files) > MOST_FILES:
            raise FileError(f"{inert(str(path))}: that is past the limit of {MOST_FILES:,} files at a time.")
    return list(files.values())


def _within(path: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(names):
            # `~$party.xlsx` is Excel's lock on an open workbook.
            wanted = name.lower().endswith(SUFFIXES + _UNREAD_WORKBOOKS) and not name.startswith((".", "~$"))
            if wanted and (file := Path(folder, name)).is_file():
                yield file


def is_toml(path: Path) -> bool:
    return path.name.lower().removesuffix(".txt").endswith(".toml")


def is_workbook(path: Path, data: bytes) -> bool:
    """By what it holds, since a name's ending is easily wrong."""
    if data.startswith(_OLD_OFFICE) or path.suffix.lower() in (".ods", ".numbers"):
        raise FileError("save it as .xlsx or .csv, without a password; we read no other workbook.")
    return data.startswith(_ZIP)


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or "".join(text[:200].split()).startswith(('{"', "[{"))
