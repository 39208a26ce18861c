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
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.disk.reading import decoded, reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.saves import recovery
from tracker.storage.saves.fight_file import FORMAT, FightFile, NewerFormat, fight_file_text, parse_fight_file
from tracker.storage.saves.history import History
from tracker.storage.saves.lock import FightLock, Locked
from tracker.storage.saves.records import PastAction, Record, encoded
from tracker.storage.saves.recovery import BrokenFight, EditConflict
from tracker.storage.saves.watched_file import Snapshot, WatchedFile, backup_path
from tracker.storage.saves.watched_file import exists as exists
from tracker.text import counted, inert

# The GM's answer when the two files disagree: take the TOML file's edit, or the history's last good state.
Prefer = Literal["", "file", "history"]


class Store:
    """A failed write never raises: `trouble` says what is wrong, and `save` tries again."""

    fight: Fight[Any]
    history: History

    def __init__(self, path: Path, writable: bool) -> None:
        self.path = path
        self.writable = writable
        self.id = ""
        self.notices: list[str] = []  # for the GM to read once
        self.trouble = ""
        self._file = WatchedFile(path)
        self._file_revision: int | None = None  # None until the file is one that the history knows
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
    def open(cls, path: Path, writable: bool = True, prefer: Prefer = "") -> "Store":
        if not (exists(path) or exists(places.history_of(path))):
            name = places.fight_name(path)
            known = map(places.fight_name, places.saved_fights())
            raise FileError(f"There is no fight called {name} in {inert(str(path.parent))}.{nearest(name, known)}")
        store = cls(path, writable)
        try:
            store._load(prefer)
        except BaseException:
            store.release()
            raise
        return store

    # Changing

    @property
    def head(self) -> Record:
        head = self.history.head
        assert head is not None
        return head

    def record(self, record: Record, fight: Fight[Any]) -> None:
        self.history.append(record)
        self.fight = fight
        self._try_to_write(file_too=False)

    def step(self, fight: Fight[Any], actions: tuple[PastAction, ...], line: str = "", replaces: int = 0) -> None:
        revision = self.head.revision + 1
        change = change_between(self.fight, fight)
        chains = {"revision": revision, "undoable": revision, "below": self.head.undoable, "replaces": replaces}
        self.record(Record(kind="step", change=change, line=line, actions=actions, **chains), fight)  # type: ignore[arg-type]

    @property
    def is_behind(self) -> bool:
        if not self._lock:
            return False
        tampered = self._lock.is_held and not (exists(self.path) and self.history.is_in_place)
        return bool(self.trouble) or self._file_revision != self.head.revision or tampered

    def save(self) -> None:
        """Brings both files up to date. An edit that has not been taken up is left alone."""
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
        except FileError as error:
            self.trouble = "another tracker has opened this fight" if isinstance(error, Locked) else str(error)

    def _replace_history(self) -> None:
        """What lies there is not ours, or ours is gone: it begins again from the present fight."""
        path = self.history.path
        if exists(path):
            aside = backup_path(path)
            aside.parent.mkdir(exist_ok=True)
            path.replace(aside)
            self.notices.append(f"A history that did not fit this fight was moved to {inert(str(aside))}.")
        if not self.history.is_unwritten:
            self.notices.append("The history file was changed from outside. The fight is whole; undo starts anew.")
            self._begin_history(self.id, self.head.revision, self.fight)

    def _begin_history(self, id: str, revision: int, fight: Fight[Any]) -> None:
        self.id, self.fight, self.history = id, fight, History(places.history_of(self.path), fresh=True)
        self.history.append(Record(kind="origin", revision=revision, fight_id=id, format=FORMAT, fight=to_plain(fight)))

    def _write_file(self) -> None:
        data, note = self._dumped(self.id)
        # Noted first: whichever file a crash leaves is then one that the history knows.
        if note != next(self.history.backward()):
            self.history.append(note)
        self.history.sync()
        if self._file.replace(data):
            self._file_revision = note.revision

    def _dumped(self, id: str) -> tuple[bytes, Record]:
        data = fight_file_text(id, self.head.revision, self.fight).encode()
        return data, Record(kind="written", revision=self.head.revision, fight_id=id, fingerprint=fingerprint(data))

    def copy_to(self, path: Path, same_fight: bool = True) -> None:
        """Writes the fight and all its history as new files. Raises OSError."""
        data, note = self._dumped(self.id if same_fight else _new_id())
        records = [*reversed(list(self.history.backward())), note]
        replace_file(places.history_of(path), b"".join(map(encoded, records)))
        replace_file(path, data)

    # Reading

    def _load(self, prefer: Prefer) -> None:
        # The file first: a writer notes each file in the history before it appears.
        snapshot = self._file.look()
        self.history = History(places.history_of(self.path))
        self.id = recovery.history_id(self.history)
        try:
            file = self._read(snapshot)
        except NewerFormat:
            raise
        except FileError as error:
            if (good := recovery.replay_history(self.history)) is None:
                raise
            self.fight = good
            self._pass_over(snapshot, error, prefer)
            return
        if present := recovery.caught_up(self.history, file, fingerprint(snapshot.data)):
            self.fight, self._file_revision = present, file.revision
            self._file.accept(snapshot, ours=True)
            return
        present = recovery.replay_history(self.history) if file.id in ("", self.id) else None
        if present and present.ruleset == file.fight.ruleset:
            self.fight = present
            self._take_edit(file, snapshot, prefer)
            return
        self.notices += file.warnings
        if lost := recovery.steps_since(self.history, file) if file.id == self.id else 0:
            self.notices.append(f"The history is damaged: the file lacks the last {counted(lost, 'action')} in it.")
        self._begin_history(file.id or _new_id(), file.revision or 0, file.fight)
        self._accept(snapshot, ours=not self.writable or snapshot.data == self._dumped(self.id)[0])

    def _read(self, snapshot: Snapshot) -> FightFile:
        if snapshot.problem:
            raise FileError(snapshot.problem)
        return parse_fight_file(decoded(snapshot.data, str(self.path)), str(self.path))

    def _accept(self, snapshot: Snapshot, ours: bool) -> None:
        self._file.accept(snapshot, ours)
        self._file_revision = None

    # Hand edits

    def was_edited(self) -> bool:
        return self._file.was_edited()

    def take_up_edit(self, prefer: Prefer = "") -> None:
        """Raises BrokenFight or EditConflict for the GM to settle; until then the file is left as it is."""
        snapshot = self._file.look()
        if snapshot.stamp is None:
            return
        try:
            file = self._read(snapshot)
            if file.fight.ruleset != self.fight.ruleset:
                raise FileError(f"{inert(str(self.path))}: a fight's ruleset cannot be changed.")
        except FileError as error:
            self._pass_over(snapshot, error, prefer)
        else:
            self._take_edit(file, snapshot, prefer)

    def _pass_over(self, snapshot: Snapshot, error: FileError, prefer: Prefer) -> None:
        if prefer != "history":
            raise BrokenFight(str(error)) from None
        self._accept(snapshot, ours=False)
        self.save()

    def _take_edit(self, file: FightFile, snapshot: Snapshot, prefer: Prefer) -> None:
        edit = recovery.HandEdit(file.fight, 0)
        if file.id in ("", self.id):
            edit = recovery.hand_edit(self.history, self.fight, file, self._last_edit)
        if edit.overridden and not prefer and self.writable:
            later = counted(edit.overridden, "later action")
            raise EditConflict(f"{inert(str(self.path))} was edited from an older state, and would override {later}.")
        self.notices += file.warnings
        self._accept(snapshot, ours=False)
        of_our_past = file.id == self.id and file.revision is not None and file.revision <= self.head.revision
        self._last_edit = file if of_our_past else None
        if edit.fight != self.fight and not (edit.overridden and prefer == "history"):
            log = (Entry("note", "The file was edited by hand"),)
            self.step(edit.fight, (PastAction(line="the hand edit", round=edit.fight.round, log=log),))
            taken = " The edit is taken up as one step; undo takes it back." if self.writable else ""
            self.notices.append(f"The file was edited by hand.{taken}")
        # At once: were the edited file still there after a crash, its edit would be weighed a second time.
        self.save()


def _new_id() -> str:
    return os.urandom(8).hex()
