"""`NAME.history`: a file that is only appended to, and is read backward only as far as is needed."""

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from tracker.errors import FileError
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import write_from
from tracker.storage.saves.records import PastAction, Record, decode_record, encode_record
from tracker.text import inert

_CHUNK = 64 * 1024
_LONGEST_LINE = 64 * 1024 * 1024


class History:
    """With `fresh`, whatever the file holds is ignored, and is written over at the first `sync`."""

    def __init__(self, path: Path, fresh: bool = False) -> None:
        size = 0 if fresh else _file_size(path)
        self.path = path
        self._reader = _BackwardReader(path, size)
        self._read_records: list[Record] = []  # These came from the file, and the newest is first.
        self._added_records: list[Record] = []  # These were added since opening, and the oldest is first.
        self._by_revision: dict[int, Record] = {}
        self._unsaved = bytearray()
        self._good_size = size  # This much of the file is surely whole.
        self._greatest_size = size  # A write that failed may have made the file this long.
        self._read_unfinished_line()

    def _read_unfinished_line(self) -> None:
        """A crash may leave a last line with no line feed. If it is torn it was never shown, and is written over."""
        line = self._reader.previous_line()
        if not line:
            return
        record = decode_record(line)
        if record:
            self._remember(record, self._read_records)
            self._unsaved += b"\n"
        else:
            self._good_size -= len(line)

    @property
    def is_unwritten(self) -> bool:
        return self._good_size == 0

    @property
    def is_in_place(self) -> bool:
        """This turns false once the file has been deleted or replaced, or another tracker has added to it."""
        return self._good_size <= _file_size(self.path) <= self._greatest_size

    def append(self, record: Record) -> None:
        """Add the record in memory. `sync` writes it."""
        self._remember(record, self._added_records)
        self._unsaved += encode_record(record)

    def sync(self) -> None:
        """Write what has been appended. It raises OSError, and can be tried again."""
        if not self._unsaved.strip():
            return
        new_size = self._good_size + len(self._unsaved)
        self._greatest_size = max(self._greatest_size, new_size)
        write_from(self.path, self._good_size, bytes(self._unsaved))
        self._good_size = self._greatest_size = new_size
        self._unsaved.clear()

    def backward(self) -> Iterator[Record]:
        yield from reversed(self._added_records)
        index = 0
        while index < len(self._read_records) or self._read_previous_record():
            yield self._read_records[index]
            index += 1

    def oldest_first(self) -> list[Record]:
        return list(self.backward())[::-1]

    @property
    def head(self) -> Record | None:
        """The record that made the latest revision."""
        return next((record for record in self.backward() if record.kind != "written"), None)

    def record(self, revision: int) -> Record | None:
        while revision not in self._by_revision:
            if not self._read_previous_record():
                return None
        return self._by_revision[revision]

    def actions(self) -> Iterator[PastAction]:
        """What has happened in the fight, latest first, without what was undone or replaced by a correction."""
        to_skip = 0
        for step in self._undoable_steps():
            for action in reversed(step.actions):
                if to_skip:
                    to_skip -= 1
                elif action.change is None:
                    yield evolve(action, change=step.change)
                else:
                    yield action
            to_skip += step.replaces

    def _undoable_steps(self) -> Iterator[Record]:
        head = self.head
        revision = head.undoable if head else 0
        while revision:
            step = self.record(revision)
            if step is None:
                return
            yield step
            # In a damaged file a link may not lead backward, and following it might never end.
            revision = step.below if step.below < revision else 0

    def _remember(self, record: Record, records: list[Record]) -> None:
        records.append(record)
        if record.kind != "written":
            self._by_revision.setdefault(record.revision, record)

    def _read_previous_record(self) -> bool:
        """Read one more record from the file, passing over damaged lines. Give False if none is left."""
        for line in iter(self._reader.previous_line, None):
            record = decode_record(line)
            if record:
                self._remember(record, self._read_records)
                return True
        return False


class _BackwardReader:
    """The lines of a file from the last to the first, read a chunk at a time."""

    def __init__(self, path: Path, size: int) -> None:
        self._path = path
        self._unread_size = size
        self._lines: list[bytes] = []
        self._line_end = b""  # It is the end of a line whose start has not been read yet.

    def previous_line(self) -> bytes | None:
        while not self._lines and self._unread_size and len(self._line_end) < _LONGEST_LINE:
            try:
                self._read_chunk()
            except FileNotFoundError:
                return None
            except OSError as error:
                raise FileError(f"{inert(str(self._path))}: {reason(error)}.") from None
        return self._lines.pop() if self._lines else None

    def _read_chunk(self) -> None:
        # The chunk grows with a long line, so that the line is not copied once for every small chunk.
        size = min(self._unread_size, max(_CHUNK, len(self._line_end)))
        with when_free(lambda: self._path.open("rb")) as file:
            file.seek(self._unread_size - size)
            self._lines = (file.read(size) + self._line_end).split(b"\n")
        self._unread_size -= size
        self._line_end = self._lines.pop(0) if self._unread_size else b""


def _file_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
