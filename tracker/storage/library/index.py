"""What is remembered of a large library between runs, since parsing and trying a thousand entries takes seconds.

Everything is kept under a fingerprint of all that it was worked out from, so an index is never stale. It may be deleted
at any time.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker import __version__
from tracker.model.types import Data
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.writing import replace_file


class Index:
    """One hidden file of results, each under its key. A result that nobody has asked for is dropped on writing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stored = _read(path)
        self._in_use: dict[str, Data] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._stored

    def result(self, key: str, work_out: Callable[[], Data]) -> Data:
        if key not in self._in_use:
            self._in_use[key] = self._stored[key] if key in self._stored else work_out()
        return self._in_use[key]

    def write(self) -> None:
        """If this fails, the library is only slower to read."""
        if self._in_use.keys() <= self._stored.keys():
            return
        body = json.dumps(self._in_use, default=str).encode()
        with suppress(OSError):
            replace_file(self._path, _seal(body) + b"\n" + body)
        self._stored = dict(self._in_use)


def _read(path: Path) -> dict[str, Data]:
    """An index that is missing, damaged or another version's is empty."""
    with suppress(OSError):
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(body):
            stored: dict[str, Data] = json.loads(body)
            return stored
    return {}


def _seal(body: bytes) -> bytes:
    return f"{__version__} {fingerprint(body)}".encode()
