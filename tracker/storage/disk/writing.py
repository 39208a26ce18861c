"""Writing files so that each is whole or not there at all, even if the power fails."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes, still_wanted: Callable[[], bool] = lambda: True) -> bool:
    """Write a new file, and then move it over the old. If `still_wanted` says no just before the move, give False."""
    path = real_path(path)  # A link to a synced folder must stay a link.
    path.parent.mkdir(parents=True, exist_ok=True)
    new_file = path.with_name(f".{path.name}.new")
    try:
        with new_file.open("wb", buffering=0) as file:
            _write_all(file.fileno(), data)
            os.fsync(file.fileno())
        with suppress(OSError):
            new_file.chmod(path.stat().st_mode | 0o600)
        if not still_wanted():
            return False
        new_file.replace(path)
    finally:
        with suppress(OSError):
            new_file.unlink()
    sync_folder(path.parent)
    return True


def write_without_syncing(path: Path, data: bytes) -> None:
    """Write a new file quickly. It is removed if the write fails, but a power cut may still lose it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve would raise on a link that leads to itself.


def write_from(path: Path, offset: int, data: bytes) -> None:
    """Write the data at the offset, cutting off whatever a torn write left beyond it."""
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
    """Make a new name durable. Windows has no such call, and some network folders refuse it."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
