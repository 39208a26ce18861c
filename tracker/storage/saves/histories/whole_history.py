"""Reading every line of a history file, as git, a sync or the first release may have left it."""

from typing import NamedTuple

from attrs import evolve

from tracker.storage.disk.fingerprints import checksum
from tracker.storage.saves.histories.records import Record, decode_record

_Numbered = list[tuple[int, bytes]]


class WholeHistory(NamedTuple):
    records: list[Record]  # They are in the file's order, and each has a mark. A conflict gives some twice.
    damaged_lines: list[int]
    is_format_1: bool  # It is true if any record is of that format.
    has_conflict: bool


def read_whole(data: bytes) -> WholeHistory:
    versions = _versions(data)
    records: list[Record] = []
    damaged: set[int] = set()
    is_format_1 = False
    for version in versions:
        marker = _Format1Marker()
        for number, line in version:
            record = decode_record(line)
            if record:
                is_format_1 = is_format_1 or not record.mark
                records.append(marker.marked(record, line))
            else:
                damaged.add(number)
                marker.note_gap()
    return WholeHistory(records, sorted(damaged), is_format_1, has_conflict=len(versions) > 1)


def _versions(data: bytes) -> list[_Numbered]:
    """The file's lines. Where git has left conflict markers, it gives both of the files that git was merging."""
    ours: _Numbered = []
    theirs: _Numbered = []
    takers_after = {b"<<<<<<<": [ours], b"|||||||": [], b"=======": [theirs], b">>>>>>>": [ours, theirs]}
    takers = [ours, theirs]
    has_markers = False
    for number, line in enumerate(map(bytes.strip, data.removeprefix(b"\xef\xbb\xbf").split(b"\n")), 1):
        if line[:7] in takers_after:
            takers = takers_after[line[:7]]
            has_markers = True
        elif line:
            for version in takers:
                version.append((number, line))
    return [ours, theirs] if has_markers else [ours]


class _Format1Marker:
    """Format 1 has no marks. Each is worked out from all before it, so every machine arrives at the same."""

    def __init__(self) -> None:
        self._marks: dict[int, str] = {}  # It holds the latest mark that was seen for each revision.
        self._revision = 0

    def marked(self, record: Record, line: bytes) -> Record:
        if record.kind == "written":
            return record if record.mark else evolve(record, mark=self._mark_of(record.revision), format=1)
        if not record.mark:
            after = "" if record.kind == "origin" else self._mark_of(record.revision - 1)
            record = evolve(record, after=after, mark=checksum(after.encode() + line))
        self._revision = record.revision
        self._marks[record.revision] = record.mark
        return record

    def note_gap(self) -> None:
        """What was lost may have begun another line of play, so the next record can follow only the last."""
        self._marks = {self._revision: self._mark_of(self._revision)}

    def _mark_of(self, revision: int) -> str:
        """A revision whose record is lost gets a mark too, so that its file and the next record agree on it."""
        return self._marks.get(revision) or checksum(f"{self._marks.get(self._revision)} {revision}".encode())
