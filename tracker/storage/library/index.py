"""What is remembered of a library between runs, since parsing and trying 300 sheets anew takes over a second.

Everything is kept under a fingerprint of its content, so the index is never stale. It may be deleted at any time.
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
    """It holds the parsed table of each file, and the fingerprints of the sheets that are known to be sound."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stored_tables: Data = {}
        self._stored_sound: set[str] = set()
        self._tables: Data = {}
        self._sound: set[str] = set()
        # An index that is missing or damaged is treated as empty.
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(path.read_bytes())
            if stored["version"] == __version__:
                self._stored_tables, self._stored_sound = dict(stored["tables"]), set(stored["sound"])

    def knows_as_utf8(self, data: bytes) -> bool:
        """A file is kept under the fingerprint of its text in UTF-8, so bytes that match one are UTF-8."""
        return fingerprint(data) in self._stored_tables

    def parse(self, text: str, name: str) -> Data:
        table = self._stored_tables.get(_text_fingerprint(text))
        if not isinstance(table, dict):
            table = parse_toml(text, name)
        self.note_table(text, table)
        return table

    def note_table(self, text: str, table: Data) -> None:
        self._tables[_text_fingerprint(text)] = table

    def note_sound(self, sheet_fingerprint: str) -> None:
        self._sound.add(sheet_fingerprint)

    def is_sound(self, sheet_fingerprint: str) -> bool:
        return sheet_fingerprint in self._sound or sheet_fingerprint in self._stored_sound

    @property
    def unstored_count(self) -> int:
        """How many files and sheets had to be worked out afresh."""
        return len(self._tables.keys() - self._stored_tables.keys()) + len(self._sound - self._stored_sound)

    def write(self, sheet_fingerprints: set[str]) -> None:
        """Store the files that were read, and those sheets. If that fails, the library is only slower to read."""
        sound = sorted(filter(self.is_sound, sheet_fingerprints))
        data = {"version": __version__, "tables": self._tables, "sound": sound}
        with suppress(OSError):
            replace_file(self._path, json.dumps(data, default=str).encode())


def _text_fingerprint(text: str) -> str:
    return fingerprint(text.encode(errors="replace"))
