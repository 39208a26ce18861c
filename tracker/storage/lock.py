"""One writer to a fight. The system drops the lock when its process dies."""

from contextlib import suppress
from pathlib import Path

from tracker.errors import FileError
from tracker.storage.places import fight_name
from tracker.storage.writing import real_path


class Locked(FileError):
    """Another tracker has the fight open."""


class FightLock:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        real = real_path(path)
        self._name = fight_name(path)
        self._lock = FileLock(real.with_name(f".{real.stem}.lock"), timeout=0, thread_local=False)

    @property
    def is_held(self) -> bool:
        return self._lock.is_locked

    def acquire(self) -> None:
        """Raises Locked, or OSError where nothing can be written."""
        from filelock import Timeout

        if self.is_held:
            return
        try:
            self._lock.acquire()
        except Timeout:
            advice = "Close it there, or follow it read-only with tracker watch or tracker show."
            raise Locked(f"The fight {self._name} is open in another tracker. {advice}") from None

    def discard(self) -> None:
        """For a fight that has moved away. While it stays, so must this file: two trackers might lock one each."""
        self.close()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release(force=True)
