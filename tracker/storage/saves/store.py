"""One fight on disk: its TOML file, its history and its lock, kept in step."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from tracker.errors import FileError, nearest
from tracker.model.change import change_between
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.model.plain import to_plain
from tracker.storage.disk import places
from tracker.storage.disk.decoding import decode
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.places import exists
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.saves import recovery
from tracker.storage.saves.fight_file import FORMAT, FightFile, NewerFormat, fight_file_text, parse_fight_file
from tracker.storage.saves.history import History
from tracker.storage.saves.lock import FightLock, Locked
from tracker.storage.saves.records import PastAction, Record, encode_record
from tracker.storage.saves.recovery import BrokenFight, EditConflict
from tracker.storage.saves.watched_file import Snapshot, WatchedFile, backup_path
from tracker.text import counted, inert

# When the two files disagree, the GM takes either the TOML file's edit or the history's last good state.
Prefer = Literal["", "file", "history"]


class Store:
    """A failed write never raises. `trouble` says what is wrong, and `save` tries again."""

    fight: Fight[Any]
    history: History

    def __init__(self, path: Path, writable: bool, encoding: str | None = None) -> None:
        self.path = path
        self.writable = writable
        self.id = ""
        self.notices: list[str] = []  # The GM reads each once.
        self.trouble = ""
        self._encoding = encoding  # The GM may name the encoding of a file that was saved by another program.
        self._file = WatchedFile(path)
        self._file_revision: int | None = None  # It is None until the file is one that the history knows.
        self._last_edit: FightFile | None = None
        self._lock = FightLock(path) if writable else None
        try:
            if self._lock:
                self._lock.acquire()
        except OSError as error:
            self.trouble = reason(error)

    @classmethod
    def create(cls, path: Path, fight: Fight[Any]) -> "Store":
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        store = cls(path, writable=True)
        if exists(path):
            store.release()
            raise FileError(f"There is already a fight called {places.fight_name(path)}.")
        store._begin_history(_new_id(), 0, fight)
        store.save()
        return store

    @classmethod
    def open(cls, path: Path, writable: bool = True, prefer: Prefer = "", encoding: str | None = None) -> "Store":
        if not (exists(path) or exists(places.history_of(path))):
            name = places.fight_name(path)
            known = map(places.fight_name, places.saved_fights())
            raise FileError(f"There is no fight called {name} in {inert(str(path.parent))}.{nearest(name, known)}")
        store = cls(path, writable, encoding)
        try:
            store._load(prefer)
        except BaseException:
            store.release()
            raise
        return store

    # Changing

    @property
    def head(self) -> Record:
        """The record that made the present revision."""
        head = self.history.head
        assert head is not None
        return head

    def record(self, record: Record, fight: Fight[Any]) -> None:
        """Add the record to the history on disk. The TOML file catches up at the next `save`."""
        self.history.append(record)
        self.fight = fight
        self._try_to_write(file_too=False)

    def step(self, fight: Fight[Any], actions: tuple[PastAction, ...], line: str = "", replaces: int = 0) -> None:
        """Record the change to that fight as one step, which undo takes back whole."""
        revision = self.head.revision + 1
        step = Record(
            kind="step",
            revision=revision,
            change=change_between(self.fight, fight),
            undoable=revision,
            below=self.head.undoable,
            line=line,
            actions=actions,
            replaces=replaces,
        )
        self.record(step, fight)

    @property
    def is_behind(self) -> bool:
        """Whether `save` has anything to write."""
        if not self._lock:
            return False
        if self.trouble or self._file_revision != self.head.revision:
            return True
        are_files_in_place = exists(self.path) and self.history.is_in_place
        return self._lock.is_held and not are_files_in_place

    def save(self) -> None:
        """Bring both files up to date. An edit that has not been taken up is left alone."""
        if self.is_behind:
            self._try_to_write(file_too=True)

    def release(self) -> None:
        if self._lock:
            self._lock.close()

    def _try_to_write(self, file_too: bool) -> None:
        if not self._lock:
            return
        try:
            if not exists(self.path.parent):
                self.path.parent.mkdir(parents=True)
            self._lock.acquire()
            if not self.history.is_in_place:
                self._replace_history()
                file_too = True
            self.history.sync()
            if (file_too or self.trouble) and not self.was_edited():
                self._write_file()
            self.trouble = ""
        except OSError as error:
            self.trouble = reason(error)
        except Locked:
            self.trouble = "another tracker has opened this fight"
        except FileError as error:
            self.trouble = str(error)

    def _replace_history(self) -> None:
        """Begin the history again from the present fight, because its file is gone or is not ours."""
        path = self.history.path
        if exists(path):
            backup = backup_path(path)
            backup.parent.mkdir(exist_ok=True)
            path.replace(backup)
            self.notices.append(f"A history that did not fit this fight was moved to {inert(str(backup))}.")
        if not self.history.is_unwritten:
            self.notices.append("The history file was changed from outside. The fight is whole; undo starts anew.")
            self._begin_history(self.id, self.head.revision, self.fight)

    def _begin_history(self, id: str, revision: int, fight: Fight[Any]) -> None:
        self.id = id
        self.fight = fight
        self.history = History(places.history_of(self.path), fresh=True)
        self.history.append(Record(kind="origin", revision=revision, fight_id=id, format=FORMAT, fight=to_plain(fight)))

    def _write_file(self) -> None:
        data = self._file_bytes(self.id)
        note = self._written_note(self.id, data)
        # The note comes first, so that whichever file a crash leaves is one that the history knows.
        if note != next(self.history.backward()):
            self.history.append(note)
        self.history.sync()
        if self._file.replace(data):
            self._file_revision = note.revision

    def _file_bytes(self, id: str) -> bytes:
        return fight_file_text(id, self.head.revision, self.fight).encode()

    def _written_note(self, id: str, data: bytes) -> Record:
        return Record(kind="written", revision=self.head.revision, fight_id=id, fingerprint=fingerprint(data))

    def copy_to(self, path: Path, same_fight: bool = True) -> None:
        """Write the fight and all its history as new files. It raises OSError."""
        id = self.id if same_fight else _new_id()
        data = self._file_bytes(id)
        records = [*self.history.oldest_first(), self._written_note(id, data)]
        replace_file(places.history_of(path), b"".join(map(encode_record, records)))
        replace_file(path, data)

    # Reading

    def _load(self, prefer: Prefer) -> None:
        # The file is read before the history, because a writer notes each file in the history before it appears.
        snapshot = self._file.snapshot()
        self.history = History(places.history_of(self.path))
        self.id = recovery.history_id(self.history)
        try:
            file = self._parse(snapshot)
        except NewerFormat:
            raise
        except FileError as error:
            last_good = recovery.replay_history(self.history)
            if last_good is None:
                raise
            self.fight = last_good
            self._settle_broken_file(snapshot, error, prefer)
        else:
            self._reconcile_with_history(file, snapshot, prefer)

    def _reconcile_with_history(self, file: FightFile, snapshot: Snapshot, prefer: Prefer) -> None:
        """The file is either as we wrote it, or an edit of the history's fight, or all that there is to go by."""
        present = recovery.catch_up(self.history, file, fingerprint(snapshot.data))
        if present:
            self.fight = present
            self._file_revision = file.revision
            self._file.accept(snapshot, ours=True)
            if file.format < FORMAT:
                # An earlier release must refuse the file before the history holds anything that it cannot read.
                self._file_revision = None
                self.save()
            return
        present = recovery.replay_history(self.history) if self._may_be_this_fight(file) else None
        if present and present.ruleset == file.fight.ruleset:
            self.fight = present
            self._take_edit(file, snapshot, prefer)
        else:
            self._start_from_file(file, snapshot)

    def _start_from_file(self, file: FightFile, snapshot: Snapshot) -> None:
        self.notices += file.warnings
        lost = recovery.steps_since(self.history, file) if file.id == self.id else 0
        if lost:
            self.notices.append(f"The history is damaged: the file lacks the last {counted(lost, 'action')} in it.")
        self._begin_history(file.id or _new_id(), file.revision or 0, file.fight)
        needs_backup = self.writable and snapshot.data != self._file_bytes(self.id)
        self._accept(snapshot, ours=not needs_backup)

    def _parse(self, snapshot: Snapshot) -> FightFile:
        if snapshot.problem:
            raise FileError(snapshot.problem)
        name = str(self.path)
        is_ours = recovery.was_written_by_us(self.history, fingerprint(snapshot.data))
        content = decode(snapshot.data, name, "utf-8" if is_ours else self._encoding)
        file = parse_fight_file(content.text, name)
        return file._replace(warnings=[*content.notices(name), *file.warnings])

    def _may_be_this_fight(self, file: FightFile) -> bool:
        """A file whose id was deleted gets the benefit of the doubt."""
        return file.id in ("", self.id)

    def _accept(self, snapshot: Snapshot, ours: bool) -> None:
        self._file.accept(snapshot, ours)
        self._file_revision = None

    # Hand edits

    def was_edited(self) -> bool:
        return self._file.was_edited()

    def take_up_edit(self, prefer: Prefer = "") -> None:
        """Make the file's edit a step. On BrokenFight or EditConflict, the file waits for the GM's answer."""
        snapshot = self._file.snapshot()
        if snapshot.stamp is None:
            return
        try:
            file = self._parse(snapshot)
            if file.fight.ruleset != self.fight.ruleset:
                raise FileError(f"{inert(str(self.path))}: a fight's ruleset cannot be changed.")
        except FileError as error:
            self._settle_broken_file(snapshot, error, prefer)
        else:
            self._take_edit(file, snapshot, prefer)

    def _settle_broken_file(self, snapshot: Snapshot, error: FileError, prefer: Prefer) -> None:
        """Back the file up and write over it, but only if the GM has chosen the history."""
        if prefer != "history":
            raise BrokenFight(str(error)) from None
        self._accept(snapshot, ours=False)
        self.save()

    def _take_edit(self, file: FightFile, snapshot: Snapshot, prefer: Prefer) -> None:
        if self._may_be_this_fight(file):
            edit = recovery.merge_hand_edit(self.history, self.fight, file, self._last_edit)
        else:
            edit = recovery.HandEdit(file.fight, overridden=0)
        if edit.overridden and not prefer and self.writable:
            later = counted(edit.overridden, "later action")
            raise EditConflict(f"{inert(str(self.path))} was edited from an older state, and would override {later}.")
        self.notices += file.warnings
        self._accept(snapshot, ours=False)
        is_from_our_past = file.id == self.id and file.revision is not None and file.revision <= self.head.revision
        self._last_edit = file if is_from_our_past else None
        is_declined = edit.overridden and prefer == "history"
        if edit.fight != self.fight and not is_declined:
            self._record_edit(edit.fight)
        # If the edited file were still there after a crash, its edit would be taken up a second time.
        self.save()

    def _record_edit(self, fight: Fight[Any]) -> None:
        log = (Entry("note", "The file was edited by hand"),)
        self.step(fight, (PastAction(line="the hand edit", round=fight.round, log=log),))
        notice = "The file was edited by hand."
        if self.writable:
            notice += " The edit is taken up as one step; undo takes it back."
        self.notices.append(notice)


def _new_id() -> str:
    return os.urandom(8).hex()
