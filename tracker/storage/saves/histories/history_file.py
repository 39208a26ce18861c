"""The bytes of `NAME.history`: read backward from the end, added to, and watched for a change from outside."""

from pathlib import Path
from zlib import crc32

from tracker.errors import FileError
from tracker.storage.disk.busy_files import when_free
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file, write_from
from tracker.storage.saves.histories.records import decode_record
from tracker.text import inert

CHUNK = 64 * 1024
_LONGEST_LINE = 64 * 1024 * 1024
# A line ends in its checksum, so a file that has these last bytes in the same place is the same history.
_ENDING = 64


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        size = _file_size(path)
        self.position = size + 1  # The line that was last read starts here.
        self._unread_size = size
        self._lines: list[bytes] = []
        self._line_end = b""  # It is the end of a line whose start has not been read yet.
        self._good_size = size  # This much of the file is surely whole.
        self._greatest_size = size  # A write that failed may have made the file this long.
        self._ending = b""
        self.torn_line = b""  # It is a last line that has no line feed and cannot be read.
        self._unsaved = bytearray()
        self._is_replaced = False
        self._checked_size, self._crc = 0, 0  # The CRC of this much of the file is known.
        self._read_unfinished_line()

    def _read_unfinished_line(self) -> None:
        """A crash may leave a last line with no line feed. If it is torn it was never shown, and is written over."""
        line = self.previous_line()
        if line and decode_record(line):
            self._lines.append(line)
            self.position += len(line) + 1
            self._unsaved += b"\n"
        elif line:
            self.torn_line = line
            self._good_size -= len(line)
        self._ending = self._read_ending()

    @property
    def is_in_place(self) -> bool:
        """This turns false once the file has been deleted or replaced, or another tracker has added to it."""
        size = _file_size(self.path)
        if not self._good_size <= size <= self._greatest_size:
            return False
        try:
            # Another history may happen to end within the span of a torn line.
            beyond = self._read(self._good_size, size)
            return self._read_ending() == self._ending and self._is_torn_or_ours(beyond)
        except FileError:
            return True  # The next write will say what is wrong.

    def _is_torn_or_ours(self, data: bytes) -> bool:
        return b"\n" not in data or self._unsaved.startswith(data)

    # Reading

    def whole(self) -> bytes:
        """All of the file but a torn last line."""
        return self._read(0, self._good_size)

    def crc_to(self, position: int) -> int:
        """The CRC-32 of the file up to there. Each byte is read for it once, so later damage is not vouched for."""
        if position < self._checked_size:
            return crc32(self._read(0, position))
        self._crc = crc32(self._read(self._checked_size, position), self._crc)
        self._checked_size = position
        return self._crc

    def previous_line(self) -> bytes | None:
        """The lines from the last to the first. They end early if another file takes this one's place."""
        while not self._lines and self._unread_size and len(self._line_end) < _LONGEST_LINE:
            if self._ending and self._read_ending() != self._ending:
                return None
            self._read_chunk()
        if not self._lines:
            return None
        self.position -= len(self._lines[-1]) + 1
        return self._lines.pop()

    def _read_chunk(self) -> None:
        # The chunk grows with a long line, so that the line is not copied once for every small chunk.
        start = max(self._unread_size - max(CHUNK, len(self._line_end)), 0)
        self._lines = (self._read(start, self._unread_size) + self._line_end).split(b"\n")
        self._unread_size = start
        self._line_end = self._lines.pop(0) if start else b""

    def _read_ending(self) -> bytes:
        return self._read(max(self._good_size - _ENDING, 0), self._good_size)

    def _read(self, start: int, end: int) -> bytes:
        if start >= end:
            return b""
        try:
            with when_free(lambda: self.path.open("rb")) as file:
                file.seek(start)
                return file.read(end - start)
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise FileError(f"{inert(str(self.path))}: {reason(error)}.") from None

    # Writing

    @property
    def end(self) -> int:
        """Where the next line will start."""
        return len(self._unsaved) + (0 if self._is_replaced else self._good_size)

    def crc_to_end(self) -> int:
        """The CRC-32 of all that will stand before the next line."""
        return crc32(self._unsaved, 0 if self._is_replaced else self.crc_to(self._good_size))

    def add(self, line: bytes) -> None:
        """Add the line in memory. `sync` writes it."""
        self._unsaved += line

    def start_again(self) -> None:
        """At the next `sync`, the lines that are added from now on replace the file."""
        self._unsaved.clear()
        self._is_replaced = True

    def sync(self) -> None:
        """Write what has been added. It raises OSError, and can be tried again."""
        if not self._unsaved.strip():
            return
        data, new_size, new_crc = bytes(self._unsaved), self.end, self.crc_to_end()
        if self._is_replaced:
            replace_file(self.path, data)
            self._ending = data[-_ENDING:]
        else:
            self._greatest_size = max(self._greatest_size, new_size)
            write_from(self.path, self._good_size, data)
            self._ending = (self._ending + data)[-_ENDING:]
        self._good_size = self._greatest_size = self._checked_size = new_size
        self._crc = new_crc
        self.torn_line = b""
        self._unsaved.clear()
        self._is_replaced = False


def _file_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
