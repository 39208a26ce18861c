"""One line of play in `NAME.history`. It is read backward, and only as far as is needed."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve

from tracker.model.log import Entry
from tracker.storage.saves.histories import history_file
from tracker.storage.saves.histories.history_file import HistoryFile
from tracker.storage.saves.histories.records import PastAction, Record, checksum_of, decode_record, encode_record

UNREADABLE = PastAction(
    line="what could not be read",
    log=(Entry("warning", "The history was damaged here, and part of the log is missing"),),
)


class History:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = HistoryFile(path)
        # This turns false once reading meets damage, or a record that does not belong before the last one read.
        self.is_sound = True
        self._read_records: list[Record] = []  # These came from the file, and the newest is first.
        self._added_records: list[Record] = []  # These were added since opening, and the oldest is first.
        self._by_revision: dict[int, Record] = {}
        self._earliest: Record | None = None
        self._reads_file = True

    # Writing

    def append(self, record: Record) -> None:
        """Add the record in memory. The file's `sync` writes it."""
        if record.kind == "written":
            record = evolve(record, crc_before=self.file.crc_to_end())
        line = encode_record(record)
        self.file.add(line)
        self._remember(evolve(record, mark=record.mark or checksum_of(line)), self._added_records)

    def rewrite(self, records: Iterable[Record]) -> None:
        """Make these records the whole history. The file's `sync` replaces it with them."""
        self.hold(())
        self.file.start_again()
        for record in records:
            self.append(record)

    def hold(self, records: Iterable[Record]) -> None:
        """Go by these records, which the file has already, and read no more from it."""
        self._read_records, self._added_records, self._by_revision = [], [], {}
        self._reads_file = False
        self.is_sound = True
        for record in records:
            self._remember(record, self._added_records)

    # Reading

    def backward(self) -> Iterator[Record]:
        yield from reversed(self._added_records)
        index = 0
        while index < len(self._read_records) or self._read_previous_record():
            yield self._read_records[index]
            index += 1

    def revisions(self) -> Iterator[Record]:
        """The records that make a revision, the latest first."""
        return (record for record in self.backward() if record.kind != "written")

    def oldest_first(self) -> list[Record]:
        return list(self.revisions())[::-1]

    def check_end(self) -> None:
        """Read back to the last `written` record, whose CRC vouches for all before it. In format 1 none does."""
        start = self.file.end - history_file.CHUNK
        has_met_note = False
        for record in self.backward():
            has_met_note = has_met_note or record.kind == "written"
            if record.crc_before is not None or (has_met_note and self.file.position < start):
                return

    @property
    def head(self) -> Record | None:
        """The record that made the latest revision."""
        return next(self.revisions(), None)

    @property
    def fight_id(self) -> str:
        return next((record.fight_id for record in self.backward() if record.fight_id), "")

    def record(self, revision: int) -> Record | None:
        while revision not in self._by_revision:
            if not self._read_previous_record():
                return None
        return self._by_revision[revision]

    def step(self, revision: int) -> Record | None:
        """The step that undo takes back at that revision."""
        record = self.record(revision) if revision else None
        while record and record.kind in ("undo", "redo") and 0 < record.undoable < record.revision:
            record = self.record(record.undoable)
        return record if record and record.kind == "step" else None

    def actions(self, past_gaps: bool = True) -> Iterator[PastAction]:
        """What has happened in the fight, latest first, without what was undone or replaced by a correction."""
        to_skip = 0
        for step in self._undoable_steps():
            if step.is_bridge and not past_gaps:
                return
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
            step = self.step(revision)
            if step:
                yield step
                below = step.below
            elif earlier := next((each for each in self.revisions() if each.revision < revision), None):
                if not self.is_sound:
                    yield Record(kind="step", revision=revision, is_bridge=True, actions=(UNREADABLE,))
                below = earlier.undoable
            else:
                return
            # In a damaged file a link may not lead backward, and following it might never end.
            revision = below if below < revision else 0

    def _remember(self, record: Record, records: list[Record]) -> None:
        records.append(record)
        if record.kind != "written":
            self._by_revision.setdefault(record.revision, record)

    def _read_previous_record(self) -> bool:
        """Read one more record from the file, passing over damaged lines. Give False if none is left."""
        if not self._reads_file:
            return False
        for line in iter(self.file.previous_line, None):
            record = decode_record(line)
            if record:
                self._check_place(record)
                self._remember(record, self._read_records)
                return True
            if line.strip():
                self.is_sound = False
        if self._earliest and self._earliest.kind != "origin":
            self.is_sound = False
        return False

    def _check_place(self, record: Record) -> None:
        if record.kind == "written":
            is_latest = not any(each.kind == "written" for each in self._read_records)
            if is_latest and record.crc_before not in (None, self.file.crc_to(self.file.position)):
                self.is_sound = False
            return
        if self._earliest and not self._earliest.follows(record):
            self.is_sound = False
        self._earliest = record
