"""`NAME.history`: appended to, and read backward only as far as is needed."""

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from tracker.errors import FileError
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import write_from
from tracker.storage.saves.records import PastAction, Record, decode_record, encode_record
from tracker.text import inert

_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 26


class History:
    def __init__(self, path: Path, fresh: bool = False) -> None:
        self.path = path
        self._added: list[Record] = []  # since opening, oldest first
        self._read: list[Record] = []  # from the file, newest first
        self._by_revision: dict[int, Record] = {}
        self._unsaved = bytearray()
        self._unread = 0 if fresh else _size(path)
        self._partial = b""  # the end of a line whose start is not read yet
        self._lines: list[bytes] = []
        self._end = self._unread  # of what is surely on disk
        self._reach = self._unread  # how far a torn write may have got
        self._find_end()

    def _find_end(self) -> None:
        """A torn last record was never shown, and the next append writes over it."""
        tail = self._previous_line()
        if tail and (record := decode_record(tail)):
            self._keep(record, self._read)
            self._unsaved += b"\n"
        elif tail:
            self._end -= len(tail)

    @property
    def is_unwritten(self) -> bool:
        return not self._end

    @property
    def is_in_place(self) -> bool:
        """False once the file has been deleted or replaced, or another tracker has added to it."""
        return self._end <= _size(self.path) <= self._reach

    def append(self, record: Record) -> None:
        """In memory only, until `sync`."""
        self._keep(record, self._added)
        self._unsaved += encode_record(record)

    def sync(self) -> None:
        """Raises OSError, and can be tried again."""
        if not self._unsaved.strip():
            return
        self._reach = max(self._reach, self._end + len(self._unsaved))
        write_from(self.path, self._end, bytes(self._unsaved))
        self._end = self._reach = self._end + len(self._unsaved)
        self._unsaved.clear()

    def backward(self) -> Iterator[Record]:
        yield from reversed(self._added)
        place = 0
        while place < len(self._read) or self._read_one():
            yield self._read[place]
            place += 1

    def oldest_first(self) -> list[Record]:
        return list(self.backward())[::-1]

    @property
    def head(self) -> Record | None:
        return next((record for record in self.backward() if record.kind != "written"), None)

    def record(self, revision: int) -> Record | None:
        while revision not in self._by_revision and self._read_one():
            pass
        return self._by_revision.get(revision)

    def actions(self) -> Iterator[PastAction]:
        """The fight as it now stands to have happened, latest first: without what was undone or corrected away."""
        head, replaced = self.head, 0
        revision = head.undoable if head else 0
        while revision and (step := self.record(revision)):
            for action in reversed(step.actions):
                if replaced:
                    replaced -= 1
                else:
                    yield action if action.change is not None else evolve(action, change=step.change)
            replaced += step.replaces
            revision = step.below if step.below < revision else 0

    def _keep(self, record: Record, records: list[Record]) -> None:
        records.append(record)
        if record.kind != "written":
            self._by_revision.setdefault(record.revision, record)

    def _read_one(self) -> bool:
        while (line := self._previous_line()) is not None:
            if record := decode_record(line):
                self._keep(record, self._read)
                return True
        return False

    def _previous_line(self) -> bytes | None:
        while not self._lines and self._unread and len(self._partial) < _LONGEST_LINE:
            size = min(self._unread, max(_CHUNK, len(self._partial)))
            try:
                with self.path.open("rb") as file:
                    file.seek(self._unread - size)
                    self._lines = (file.read(size) + self._partial).split(b"\n")
            except FileNotFoundError:
                return None
            except OSError as error:
                raise FileError(f"{inert(str(self.path))}: {reason(error)}.") from None
            self._unread -= size
            self._partial = self._lines.pop(0) if self._unread else b""
        return self._lines.pop() if self._lines else None


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
