"""One writer to a fight. The system drops the lock when its process dies."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.errors import FileError
from tracker.storage.disk.places import fight_name
from tracker.storage.disk.writing import real_path

Release = Callable[[], None]


class Locked(FileError):
    """Another tracker has the fight open."""


if sys.platform == "win32":

    def _take(path: Path) -> Release | None:
        from filelock import FileLock, Timeout

        lock = FileLock(path, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        return lock.release

else:
    import fcntl

    def _take(path: Path) -> Release | None:
        """filelock makes this same call, but importing it takes a twentieth of the time to the first frame."""
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network folders have no locks, and saving there unlocked is better than not saving.
            if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
                os.close(descriptor)
                if isinstance(error, BlockingIOError):
                    return None
                raise
        return lambda: os.close(descriptor)


class FightLock:
    def __init__(self, path: Path) -> None:
        self._release: Release | None = None
        real = real_path(path)
        self._name = fight_name(path)
        self._path = real.with_name(f".{real.stem}.lock")

    def __del__(self) -> None:
        self.close()

    @property
    def is_held(self) -> bool:
        return self._release is not None

    def acquire(self) -> None:
        """Raises Locked, or OSError where nothing can be written."""
        self._release = self._release or _take(self._path)
        if not self.is_held:
            advice = "Close it there, or follow it read-only with tracker watch or tracker show."
            raise Locked(f"The fight {self._name} is open in another tracker. {advice}")

    def discard(self) -> None:
        """For a fight that has moved away. While it stays, so must this file: two trackers might lock one each."""
        self.close()
        with suppress(OSError):
            self._path.unlink()

    def close(self) -> None:
        release, self._release = self._release, None
        if release:
            with suppress(OSError):
                release()
