"""Writing files so that each is whole or not there at all, even if the power fails."""

import errno
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.storage.disk.busy_files import when_free


def replace_file(path: Path, data: bytes, still_wanted: Callable[[], bool] = lambda: True) -> bool:
    """Write a new file, and then move it over the old. If `still_wanted` says no just before the move, give False."""
    path = real_path(path)  # A link to a synced folder must stay a link.
    path.parent.mkdir(parents=True, exist_ok=True)
    new_file = path.with_name(f".{path.name}.new")

    def move_if_wanted() -> bool:
        # It is asked before every try, since the program that held the file may have been saving an edit.
        if not still_wanted():
            return False
        new_file.replace(path)
        return True

    try:
        with new_file.open("wb", buffering=0) as file:
            _write_all(file.fileno(), data)
            _sync(file.fileno())
        with suppress(OSError):
            new_file.chmod(path.stat().st_mode | 0o600)
        if not when_free(move_if_wanted):
            return False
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


def move_file(path: Path, target: Path) -> None:
    """`shutil.move` alone would copy a file that is too busy to move, and so leave it in both places."""
    try:
        when_free(lambda: path.rename(target))
    except OSError as error:
        is_on_another_drive = error.errno == errno.EXDEV
        if not is_on_another_drive:
            raise
        shutil.move(path, target)


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve would raise on a link that leads to itself.


def write_from(path: Path, offset: int, data: bytes) -> None:
    """Write the data at the offset, cutting off whatever a torn write left beyond it."""
    with when_free(lambda: path.open("r+b" if offset else "wb", buffering=0)) as file:
        file.truncate(offset)
        file.seek(offset)
        _write_all(file.fileno(), data)
        _sync(file.fileno())
    if not offset:
        sync_folder(path.parent)


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's own cache. Some network folders refuse this further step.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows has no such call, and some network folders refuse it."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)
