"""The lock that gives a fight one writer at a time. The system drops it when its process dies."""

import errno
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.errors import FileError
from tracker.storage.disk.places import fight_name
from tracker.storage.disk.writing import real_path

# The last two are one number on Linux, and two on macOS.
_FILE_SYSTEM_HAS_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP)


class Locked(FileError):
    """Another tracker has the fight open."""


class FightLock:
    def __init__(self, fight_path: Path) -> None:
        self._is_taken = False
        self._inode: int | None = None
        self._name = fight_name(fight_path)
        real = real_path(fight_path)
        self._path = real.with_name(f".{real.stem}.lock")
        # A soft lock is only a file, which could be left behind by a crash and keep the GM out.
        self._lock = FileLock(self._path, blocking=False, thread_local=False, fallback_to_soft=False)

    @property
    def is_held(self) -> bool:
        """A lock on a file that has been deleted or swapped for another keeps nobody out."""
        return self._is_taken and self._inode == self._present_inode()

    def _present_inode(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def acquire(self) -> None:
        """Take the lock. It raises Locked if another tracker has it, and OSError where nothing can be written."""
        if self.is_held:
            return
        self.close()
        try:
            self._lock.acquire()
        except Timeout:
            advice = "Close it there, or follow it read-only with tracker watch or tracker show."
            raise Locked(f"The fight {self._name} is open in another tracker. {advice}") from None
        except OSError as error:
            # Some network folders have no locks, and saving there unlocked is better than not saving.
            if error.errno not in _FILE_SYSTEM_HAS_NO_LOCKS:
                raise
        self._is_taken = True
        self._inode = self._present_inode()

    def close(self) -> None:
        """Release the lock. Its file stays: if it were deleted, two trackers might each lock a file of their own."""
        self._is_taken = False
        with suppress(OSError):
            self._lock.release()

    def discard(self) -> None:
        """Release the lock of a fight that has moved away, and delete its file."""
        self.close()
        with suppress(OSError):
            self._path.unlink()
