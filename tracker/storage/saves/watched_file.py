"""Watching a file that the GM may edit at any moment, so that no edit is written over unseen."""

from pathlib import Path
from shutil import copyfile
from typing import NamedTuple

from tracker.errors import FileError
from tracker.storage.disk import places
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.reading import read_bytes
from tracker.storage.disk.writing import replace_file

# A stamp is the time of the last change, the size and the inode.
Stamp = tuple[int, int, int]


class Snapshot(NamedTuple):
    """The file at one moment."""

    stamp: Stamp | None = None  # A missing file has none.
    data: bytes = b""
    problem: str = ""  # It says why the file could not be read.


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = Snapshot()  # It is the file as we last wrote or accepted it.
        self._needs_backup = False
        self._unedited_stamp: Stamp | None = None

    def snapshot(self) -> Snapshot:
        stamp = _stamp(self.path)
        try:
            return Snapshot(stamp, read_bytes(self.path))
        except FileError as error:
            return Snapshot(stamp, problem=str(error))

    def accept(self, snapshot: Snapshot, ours: bool) -> None:
        """Allow the file to be written over while it matches the snapshot. One that is not ours is backed up first."""
        self._known = snapshot
        self._needs_backup = not ours
        self._unedited_stamp = None

    def was_edited(self) -> bool:
        """This is cheap enough to ask several times a second: the file is read only when its stamp has changed."""
        stamp = _stamp(self.path)
        if stamp is None or stamp == self._unedited_stamp:
            return False
        return self._differs()

    def replace(self, data: bytes) -> bool:
        """Write the file, or give False if an edit is in the way. It raises OSError."""
        if self._needs_backup:
            self._back_up()
        if not replace_file(self.path, data, lambda: not self._differs()):
            return False
        # With its stamp known, the file is not taken for an edit while another program keeps us from reading it.
        self.accept(Snapshot(_stamp(self.path), data), ours=True)
        return True

    def _differs(self) -> bool:
        """The bytes are compared if they can be read, since a coarse clock can give an edit the stamp of our write."""
        snapshot = self.snapshot()
        if snapshot.problem or self._known.problem:
            differs = snapshot.stamp not in (None, self._known.stamp)
        else:
            differs = snapshot.data != self._known.data
        self._unedited_stamp = None if differs else snapshot.stamp
        return differs

    def _back_up(self) -> None:
        backup = backup_path(self.path)
        if not self._known.problem:
            replace_file(backup, self._known.data)
        elif places.exists(self.path):
            backup.parent.mkdir(exist_ok=True)
            when_free(lambda: copyfile(self.path, backup))
        self._needs_backup = False


def backup_path(path: Path) -> Path:
    return places.unused_path(path.parent / "backups" / path.name)


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
