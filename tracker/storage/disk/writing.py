"""Writes that are whole or not there at all, even if the power fails."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes, still_wanted: Callable[[], bool] = lambda: True) -> bool:
    """`still_wanted` is asked at the last moment, after the slow part."""
    path = real_path(path)  # a link to a synced folder stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb", buffering=0) as file:
            _write_all(file.fileno(), data)
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode | 0o600)
        if not still_wanted():
            return False
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)
    return True


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a link that leads to itself


def write_from(path: Path, offset: int, data: bytes) -> None:
    """Appends at the offset, cutting off whatever a torn write left beyond it."""
    with path.open("r+b" if offset else "wb", buffering=0) as file:
        file.truncate(offset)
        file.seek(offset)
        _write_all(file.fileno(), data)
        os.fsync(file.fileno())
    if not offset:
        sync_folder(path.parent)


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def sync_folder(folder: Path) -> None:
    """Makes a new name durable. Windows has no such call, and some network folders refuse it."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
