"""Reading a pack of Foundry 11 or later, which is a LevelDB folder. It is read from memory, and never opened as one."""

import json
import struct
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, cast

from chromium_reader.leveldb import BlockHandle, KeyState, LdbFile, LogFile, Record, VersionEdit

from tracker import limits
from tracker.errors import FileError
from tracker.importers.foundry.allowance import Allowance
from tracker.importers.foundry.checksums import checksum, log_records
from tracker.importers.foundry.members import Member
from tracker.importers.foundry.records import is_wanted_key
from tracker.importers.progress import Stretch
from tracker.model.types import Data
from tracker.text import quoted

_LONGEST_KEY = 1000
_REMEDY = "If Foundry is using it, try again. Otherwise install or copy it again."


class _Contents(NamedTuple):
    """What the manifest says that the pack is made of. Any other file is stale, and may hold what was deleted."""

    table_sizes: dict[int, int]
    first_log: int


def read_leveldb(files: Mapping[str, Member], allowance: Allowance, stretch: Stretch) -> dict[str, Data]:
    """The pack's actors, items, effects and folders, by key. A pack that is damaged anywhere gives nothing."""
    newest: dict[bytes, Record] = {}
    for record in _all_records(files, allowance, stretch):
        if record.user_key not in newest or record.seq > newest[record.user_key].seq:
            newest[record.user_key] = record
    live = {key.decode(errors="replace"): record for key, record in newest.items() if record.state is KeyState.LIVE}
    return {key: _parse(key, live[key].value) for key in sorted(live) if is_wanted_key(key)}


def _parse(key: str, value: bytes) -> Data:
    try:
        document = json.loads(value)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise _damage(f"the record {quoted(key)} is not valid JSON")
    return document


def _all_records(files: Mapping[str, Member], allowance: Allowance, stretch: Stretch) -> Iterator[Record]:
    contents = _read_manifest(files, allowance)
    for (number, size), part in stretch.shared_among(contents.table_sizes.items()):
        old_name = f"{number:06}.sst"
        name = old_name if old_name in files else f"{number:06}.ldb"
        data = _read(files, name)
        if len(data) < size:
            raise _damage(f"{name} is cut short")
        with _reporting_damage(name):
            yield from _counted(_CheckedTable(data, allowance, part), allowance)
    for name in _names_from(contents.first_log, ".log", files):
        data = _read(files, name)
        with _reporting_damage(name):
            for _ in log_records(data):
                allowance.count_records(1)
            yield from _counted(LogFile(_as_path(data)), allowance)


def _read_manifest(files: Mapping[str, Member], allowance: Allowance) -> _Contents:
    name = _read(files, "CURRENT").decode(errors="replace").strip()
    if not name.startswith("MANIFEST-"):
        raise _damage("CURRENT names no manifest")
    data = _read(files, name)
    table_sizes: dict[int, int] = {}
    first_log = None
    with _reporting_damage(name):
        for record in log_records(data):
            allowance.count_records(1)
            edit = VersionEdit.from_buffer(record)
            for _, number in edit.deleted_files:
                table_sizes.pop(number, None)
            table_sizes |= {table.file_no: table.file_size for table in edit.new_files}
            first_log = first_log if edit.log_number is None else edit.log_number
    if first_log is None or _has_lost_its_end(_Contents(table_sizes, first_log), files):
        raise _damage(f"{name} is cut short")
    return _Contents(table_sizes, first_log)


def _has_lost_its_end(contents: _Contents, files: Mapping[str, Member]) -> bool:
    """Whether the manifest's log has since become a table that the manifest does not know of.

    A missing log is no sign by itself, since many a module is published without its empty logs.
    """
    later_tables = {int(Path(name).stem) for name in _names_from(contents.first_log, ".ldb", files)}
    return f"{contents.first_log:06}.log" not in files and not later_tables <= contents.table_sizes.keys()


def _names_from(first_number: int, suffix: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name.endswith(suffix) and int(Path(name).stem) >= first_number]


def _read(files: Mapping[str, Member], name: str) -> bytes:
    if name not in files:
        raise _damage(f"{name[: limits.NAME_LENGTH]} is missing")
    return files[name].read()


def _counted(records: Iterable[Record], allowance: Allowance) -> Iterator[Record]:
    for record in records:
        _check_key(record.key)
        allowance.count_records(1)
        yield record


def _check_key(key: bytes) -> None:
    """Keys share their beginnings, so long ones could swell a small block without end."""
    if len(key) > _LONGEST_KEY:
        raise ValueError("A key is too long.")


class _CheckedTable(LdbFile):
    """A table whose blocks are all measured and checked before any is unpacked."""

    def __init__(self, data: bytes, allowance: Allowance, stretch: Stretch) -> None:
        self._data = data
        self._allowance = allowance
        self._stretch = stretch
        super().__init__(_as_path(data))

    def __iter__(self) -> Iterator[Record]:
        for record in super().__iter__():
            self._stretch.fill(self._f.tell() / len(self._data))
            yield record

    def _load_index(self) -> tuple[tuple[bytes, BlockHandle], ...]:
        self._check_blocks([self._index_handle])
        index = []
        for entry in self._read_block(self._index_handle):
            _check_key(entry.key)
            self._allowance.count_records(1)
            index.append((entry.key, BlockHandle.from_bytes(entry.value)))
        self._check_blocks([handle for _, handle in index])
        return tuple(index)

    def _check_blocks(self, handles: list[BlockHandle]) -> None:
        if sum(handle.length for handle in handles) > len(self._data):
            raise ValueError("The blocks overlap.")
        sizes = []
        for handle in handles:
            # A block is followed by a byte that says whether it is compressed, and then by its checksum.
            end = handle.offset + handle.length
            is_compressed, stored = struct.unpack_from("<BI", self._data, end)
            if checksum(self._data[handle.offset : end + 1]) != stored:
                raise ValueError("A checksum is wrong.")
            sizes.append(_unpacked_size(self._data[handle.offset : end]) if is_compressed else handle.length)
        if max(sizes, default=0) > limits.PACK_BLOCK_BYTES:
            raise FileError(f"unpacked, a record is past the limit of {limits.PACK_BLOCK_BYTES // 1_000_000} MB.")
        self._allowance.count_bytes(sum(sizes))


def _unpacked_size(block: bytes) -> int:
    """Snappy begins with the size, in groups of seven bits. The library refuses a block that comes to another."""
    size = 0
    for place, byte in enumerate(block[:5]):
        size |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            break
    return max(size, len(block))


class _FileInMemory(NamedTuple):
    """It does all that chromium-reader asks of a path. So a pack in a zip is read too, and no file stays open."""

    data: bytes
    stem: str = "0"

    def exists(self) -> bool:
        return True

    def open(self, mode: Any) -> BytesIO:
        return BytesIO(self.data)


def _as_path(data: bytes) -> Path:
    return cast(Path, _FileInMemory(data))


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, IndexError, OverflowError, struct.error):
        raise _damage(f"{name} has wrong or missing bytes") from None


def _damage(what: str) -> FileError:
    return FileError(f"the pack is damaged: {what}. {_REMEDY}")
