"""Keeping an eye on a file that the GM may edit at any moment, so that no edit is written over unseen."""

from pathlib import Path
from shutil import copyfile
from typing import NamedTuple

from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.disk.reading import read_bytes
from tracker.storage.disk.writing import replace_file

Stamp = tuple[int, int, int]


class Snapshot(NamedTuple):
    """The file at one moment."""

    stamp: Stamp | None = None
    data: bytes = b""
    problem: str = ""  # why it could not be read


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = Snapshot()  # as we last wrote it, or last took it up
        self._needs_backup = False
        self._unedited_at: Stamp | None = None

    def snapshot(self) -> Snapshot:
        stamp = _stamp(self.path)
        try:
            return Snapshot(stamp, read_bytes(self.path))
        except FileError as error:
            return Snapshot(stamp, problem=str(error))

    def accept(self, snapshot: Snapshot, ours: bool) -> None:
        """From now on it may be written over. What is not ours is backed up first."""
        self._known, self._needs_backup, self._unedited_at = snapshot, not ours, None

    def was_edited(self) -> bool:
        """Cheap enough to ask several times a second."""
        return _stamp(self.path) not in (None, self._unedited_at) and self._differs()

    def replace(self, data: bytes) -> bool:
        """False if an edit is in the way. Raises OSError."""
        if self._needs_backup:
            self._back_up()
        if not replace_file(self.path, data, lambda: not self._differs()):
            return False
        self.accept(Snapshot(data=data), ours=True)
        return True

    def _differs(self) -> bool:
        """By the bytes: a coarse clock can give an edit the stamp of our own write."""
        snapshot = self.snapshot()
        if snapshot.problem or self._known.problem:
            differs = snapshot.stamp not in (None, self._known.stamp)
        else:
            differs = snapshot.data != self._known.data
        self._unedited_at = None if differs else snapshot.stamp
        return differs

    def _back_up(self) -> None:
        backup = backup_path(self.path)
        if not self._known.problem:
            replace_file(backup, self._known.data)
        elif places.exists(self.path):
            backup.parent.mkdir(exist_ok=True)
            copyfile(self.path, backup)
        self._needs_backup = False


def backup_path(path: Path) -> Path:
    return places.unused_path(path.parent / "backups" / path.name)


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
