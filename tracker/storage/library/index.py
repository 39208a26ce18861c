"""What is remembered of a library, since parsing and trying 300 sheets anew takes over a second.

It is keyed by content, so it is never stale, and it may be deleted at any time.
"""

import json
from contextlib import suppress
from pathlib import Path

from tracker import __version__
from tracker.model.types import Data
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.toml import parse_toml
from tracker.storage.disk.writing import replace_file


class LibraryIndex:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._old_tables: Data = {}
        self._tables: Data = {}
        self._old_sound: set[str] = set()
        self.sound: set[str] = set()  # fingerprints of sheets that build
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(path.read_bytes())
            if stored["version"] == __version__:
                self._old_tables, self._old_sound = dict(stored["tables"]), set(stored["sound"])

    def knows_as_utf8(self, data: bytes) -> bool:
        """A file is kept under the fingerprint of its text in UTF-8, so bytes that match one are UTF-8."""
        return fingerprint(data) in self._old_tables

    def parse(self, text: str, name: str) -> Data:
        key = fingerprint(text.encode(errors="replace"))
        known = self._old_tables.get(key)
        table = self._tables[key] = known if isinstance(known, dict) else parse_toml(text, name)
        return table

    def note(self, text: str, table: Data) -> None:
        self._tables[fingerprint(text.encode(errors="replace"))] = table

    def is_sound(self, sheet: str) -> bool:
        return sheet in self.sound or sheet in self._old_sound

    @property
    def news(self) -> int:
        """How much had to be worked out afresh."""
        return len(self._tables.keys() - self._old_tables.keys()) + len(self.sound - self._old_sound)

    def write(self, fingerprints: set[str]) -> None:
        """Keeps only the files that were read, and those sheets. A read-only library is merely slower."""
        sound = sorted(filter(self.is_sound, fingerprints))
        with suppress(OSError):
            data = {"version": __version__, "tables": self._tables, "sound": sound}
            replace_file(self._path, json.dumps(data, default=str).encode())
