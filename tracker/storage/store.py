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
from tracker.storage import places, recovery
from tracker.storage.fight_file import FORMAT, FightFile, NewerFormat, dumped, fingerprint, loaded
from tracker.storage.history import History
from tracker.storage.lock import FightLock, Locked
from tracker.storage.reading import read_bytes, reason
from tracker.storage.records import Action, Record, encoded
from tracker.storage.recovery import BrokenFight, EditConflict
from tracker.storage.writing import replace_file
from tracker.text import counted, inert

# The GM's answer when the two files disagree: take the TOML file's edit, or the history's last good state.
Prefer = Literal["", "file", "history"]


class Store:
    """A failed write never raises: `trouble` says what is wrong, and `save` tries again."""

    def __init__(self, path: Path, writable: bool) -> None:
        self.path = path
        self.writable = writable
        self.id = ""
        self.fight: Fight[Any]
        self.notices: list[str] = []  # for the GM to read once
        self.trouble = ""
        self._lock = FightLock(path) if writable else None
        self._seen = b""  # the TOML file as we last read or wrote it
        self._seen_is_ours = True
        self._file_revision = -1
        self._stamp: tuple[int, int, int] | None = None
        if self._lock:
            with suppress(OSError):  # a folder that takes no lock takes no save either, and that is reported
                self._lock.acquire()
        self.history: History

    @classmethod
    def create(cls, path: Path, fight: Fight[Any]) -> "Store":
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        store = cls(path, writable=True)
        if exists(path):
            store.release()
            raise FileError(f"There is already a fight called {places.fight_name(path)}.")
        store._begin_history(os.urandom(8).hex(), 0, fight)
        store.save()
        return store

    @classmethod
    def open(cls, path: Path, writable: bool = True, prefer: Prefer = "") -> "Store":
        if not exists(path):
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

    def step(self, fight: Fight[Any], actions: tuple[Action, ...], line: str = "", replaces: int = 0) -> None:
        revision = self.head.revision + 1
        change = change_between(self.fight, fight)
        chains = {"revision": revision, "undoable": revision, "below": self.head.undoable, "replaces": replaces}
        self.record(Record(kind="step", change=change, line=line, actions=actions, **chains), fight)  # type: ignore[arg-type]

    @property
    def is_behind(self) -> bool:
        return self.writable and (bool(self.trouble) or self._file_revision != self.head.revision)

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
            if self.trouble:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._sync_history()
            if (file_too or self.trouble) and not self.was_edited():
                self._write_file()
            self.trouble = ""
        except OSError as error:
            self.trouble = reason(error)
        except Locked:
            self.trouble = "another tracker has opened this fight"

    def _sync_history(self) -> None:
        try:
            self.history.sync()
        except FileNotFoundError:
            # Deleted or cut short under us: start again from the present fight.
            self._begin_history(self.id, self.head.revision, self.fight)
            self.history.sync()

    def _write_file(self) -> None:
        revision = self.head.revision
        data = dumped(self.id, revision, self.fight)
        if not self._seen_is_ours:
            replace_file(places.unused(self.path.parent / "backups" / self.path.name), self._seen)
            self._seen_is_ours = True
        # Noted first: whichever file a crash leaves is then one that the history knows.
        note = Record(kind="written", revision=revision, fight_id=self.id, fingerprint=fingerprint(data))
        if note != next(self.history.backward()):
            self.history.append(note)
        self.history.sync()
        replace_file(self.path, data)
        self._seen, self._file_revision, self._stamp = data, revision, _stamp(self.path)

    def copy_to(self, path: Path, same_fight: bool = True) -> None:
        """Writes the fight and all its history as new files. Raises OSError."""
        id = self.id if same_fight else os.urandom(8).hex()
        data = dumped(id, self.head.revision, self.fight)
        note = Record(kind="written", revision=self.head.revision, fight_id=id, fingerprint=fingerprint(data))
        records = [*reversed(list(self.history.backward())), note]
        replace_file(places.history_of(path), b"".join(map(encoded, records)))
        replace_file(path, data)

    # Reading

    def _load(self, prefer: Prefer) -> None:
        # The file first: a writer notes each file in the history before it appears.
        self._stamp = _stamp(self.path)
        data = read_bytes(self.path)
        self.history = History(places.history_of(self.path))
        self.id = recovery.history_id(self.history)
        try:
            file = loaded(data, str(self.path))
        except NewerFormat:
            raise
        except FileError as error:
            good = recovery.replayed(self.history)
            if good is None:
                raise
            if prefer != "history":
                raise BrokenFight(str(error)) from None
            self.fight = good
            self._accept(data, ours=False)
            return
        present = recovery.caught_up(self.history, file, fingerprint(data))
        if present is not None:
            self.fight, self._file_revision = present, file.revision
            self._accept(data, ours=True)
            return
        present = recovery.replayed(self.history) if file.id in ("", self.id) else None
        if present is None or present.ruleset != file.fight.ruleset:
            self._begin_history(file.id or os.urandom(8).hex(), file.revision, file.fight)
            self.notices += file.warnings
            self._accept(data, ours=data == dumped(self.id, file.revision, file.fight))
            return
        self.fight = present
        self._take_edit(file, data, prefer)

    def _accept(self, data: bytes, ours: bool) -> None:
        self._seen, self._seen_is_ours = data, ours
        if not ours:
            self._file_revision = -1

    def _begin_history(self, id: str, revision: int, fight: Fight[Any]) -> None:
        path = places.history_of(self.path)
        if self.writable and exists(path):
            aside = places.unused(self.path.parent / "backups" / path.name)
            with suppress(OSError):
                aside.parent.mkdir(exist_ok=True)
                path.replace(aside)
                self.notices.append(f"A history that did not fit this fight was moved to {inert(str(aside))}.")
        self.id, self.fight, self.history = id, fight, History(path, fresh=True)
        self.history.append(Record(kind="origin", revision=revision, fight_id=id, format=FORMAT, fight=to_plain(fight)))

    # Hand edits

    def was_edited(self) -> bool:
        stamp = _stamp(self.path)
        if stamp is None or stamp == self._stamp:
            return False
        with suppress(FileError):
            if read_bytes(self.path) == self._seen:
                self._stamp = stamp
                return False
        return True

    def take_up_edit(self, prefer: Prefer = "") -> None:
        """Raises BrokenFight or EditConflict for the GM to settle; until then the file is left as it is."""
        stamp = _stamp(self.path)
        data = b""
        try:
            data = read_bytes(self.path)
            file = loaded(data, str(self.path))
            if file.fight.ruleset != self.fight.ruleset:
                raise FileError(f"{inert(str(self.path))}: a fight's ruleset cannot be changed.")
        except FileError as error:
            if prefer != "history":
                raise BrokenFight(str(error)) from None
            self._accept(data, ours=False)
        else:
            self._take_edit(file, data, prefer)
        self._stamp = stamp
        self.save()

    def _take_edit(self, file: FightFile, data: bytes, prefer: Prefer) -> None:
        edit = recovery.hand_edit(self.history, self.fight, file)
        if edit.overridden and not prefer and self.writable:
            later = counted(edit.overridden, "later action")
            raise EditConflict(f"{inert(str(self.path))} was edited from an older state, and would override {later}.")
        self.notices += file.warnings
        self._accept(data, ours=False)
        if edit.fight != self.fight and prefer != "history":
            log = (Entry("note", "The file was edited by hand"),)
            self.step(edit.fight, (Action(line="the hand edit", round=edit.fight.round, log=log),))
            self.notices.append("The file was edited by hand. The edit is taken up as one step; undo takes it back.")
        if self.writable:
            # At once: were the edited file still there after a crash, its edit would be taken up twice.
            self.save()


def exists(path: Path) -> bool:
    return _stamp(path) is not None


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
