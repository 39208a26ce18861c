"""The files of an open fight, and writing play to them. `reconciler.py` reads what others have written."""

from pathlib import Path
from typing import Any

from attrs import evolve

from tracker.errors import FileError
from tracker.model.change import change_between
from tracker.model.fight import Fight
from tracker.storage.disk.places import exists
from tracker.storage.disk.reading import reason
from tracker.storage.disk.writing import replace_file
from tracker.storage.saves import recovery
from tracker.storage.saves.fight_file import FightFile
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.lines import Line
from tracker.storage.saves.histories.records import PastAction, Record
from tracker.storage.saves.lock import FightLock, Locked
from tracker.storage.saves.watched_file import WatchedFile, backup_path
from tracker.storage.saves.writing_fights import file_and_note
from tracker.text import inert

_OPENINGS_REMEMBERED = 16


class OpenFiles:
    """A failed write never raises. `trouble` says what is wrong, and `save` tries again."""

    fight: Fight[Any]
    history: History

    def __init__(self, path: Path, writable: bool) -> None:
        self.path = path
        self.writable = writable
        self.id = ""
        self.notices: list[str] = []  # The GM reads each once.
        self.trouble = ""
        self.damage = ""  # It says what was found damaged in the history.
        self.file = WatchedFile(path)
        self.is_file_due = False
        self.is_file_format_1 = False
        self.arrivals = 0  # This counts the times that another history has taken the place of ours.
        self.has_arrival = False  # The history file holds play that has not been taken up.
        self.has_played = False  # The present fight was made here, and did not come from the files.
        self.last_edit: FightFile | None = None
        self.opened_at: tuple[str, ...] = ()
        self._history_backup: tuple[Path, bytes] | None = None  # It is written before the history is replaced.
        self._lock = FightLock(path) if writable else None
        try:
            if self._lock:
                self._lock.acquire()
        except OSError as error:
            self.trouble = reason(error)

    # Changing

    @property
    def head(self) -> Record:
        """The record that made the present revision."""
        head = self.history.head
        assert head is not None
        return head

    def record(self, record: Record, fight: Fight[Any]) -> None:
        """Add the record to the history on disk. The TOML file catches up at the next `save`."""
        if not self.has_played:
            self.remember_openings(self.head.mark, *self.opened_at)
        self.history.append(evolve(record, after=self.head.mark))
        self.fight = fight
        self.is_file_due = self.has_played = True
        self.try_to_write(file_too=False)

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
    def line(self) -> Line:
        return Line(self.history.oldest_first(), self.fight)

    def remember_openings(self, *marks: str) -> None:
        self.opened_at = tuple(dict.fromkeys(marks))[:_OPENINGS_REMEMBERED]

    def go_by(self, history: History, line: Line, found: recovery.Recovered) -> None:
        """Make that line the history. If the file holds anything else, it is written again at the next `save`."""
        self.history, self.fight, self.damage = history, line.fight, found.damage
        self.has_arrival = False
        if found.is_tidy:
            history.hold(found.records)
            return
        if found.damage or found.is_format_1:
            self._history_backup = backup_path(history.path), history.file.whole() + history.file.torn_line
        if found.damage:
            self.notices.append(found.damage)
            self.tell_of_backup("The damaged file", history.path)
        history.rewrite(line.records)
        self.is_file_due = True

    def tell_of_backup(self, what: str, path: Path) -> None:
        if self.writable:
            self.notices.append(f"{what} is kept as backups/{inert(backup_path(path).name)}.")

    # Writing

    @property
    def is_behind(self) -> bool:
        """Whether `save` has anything to do."""
        if not self._lock:
            return False
        if self.trouble or self.is_file_due:
            return True
        return not (self._lock.is_held and exists(self.path) and self.history.file.is_in_place)

    def save(self) -> None:
        """Bring both files up to date. An edit that has not been taken up is left alone."""
        if self.is_behind:
            self.try_to_write(file_too=True)

    def release(self) -> None:
        if self._lock:
            self._lock.close()

    def try_to_write(self, file_too: bool) -> None:
        if not self._lock:
            return
        try:
            if not exists(self.path.parent):
                self.path.parent.mkdir(parents=True)
            self._lock.acquire()
            if not self.history.file.is_in_place:
                self._rejoin_history()
                file_too = True
            if self.is_file_format_1:
                # The first release must refuse the file before the history holds anything that it cannot read.
                self.file.replace(self._file_and_note()[0])
                self.is_file_format_1 = False
            self._write_history()
            is_due = self.is_file_due or not exists(self.path)
            if is_due and (file_too or self.trouble) and not (self.has_arrival or self.file.was_edited()):
                self._write_file()
            self.trouble = ""
        except OSError as error:
            self.trouble = reason(error)
        except Locked:
            self.trouble = "another tracker has opened this fight"
        except FileError as error:
            self.trouble = str(error)

    def _write_history(self) -> None:
        if self._history_backup:
            replace_file(*self._history_backup)
            self._history_backup = None
        self.history.file.sync()

    def _write_file(self) -> None:
        data, note = self._file_and_note()
        # The note comes first, so that whichever file a crash leaves is one that the history knows.
        if note.fingerprint != next(self.history.backward()).fingerprint:
            self.history.append(note)
        self.history.file.sync()
        self.is_file_due = not self.file.replace(data)

    def _file_and_note(self) -> tuple[bytes, Record]:
        return file_and_note(self.id, self.history, self.fight, self.opened_at)

    def _rejoin_history(self) -> None:
        """Get our play back into a history file that was changed from outside. Any other play in it must wait."""
        mark = self.head.mark
        made_origin = recovery.rejoin(self.history, self.fight, self.id, self.opened_at)
        self.arrivals += 1
        self.has_arrival = True
        self._write_history()
        found = recovery.recover(self.history, None, "", {mark: self.fight})
        lines_to_our_head = (line.up_to([mark]) for line in found.lines)
        ours = next((line for line in lines_to_our_head if line), None)
        if ours and found.lines == [ours]:
            self.go_by(self.history, ours, found)
        elif ours:
            self.history.hold(ours.records)
        if ours and ours.records[0].mark == made_origin:
            self.notices.append("The history file was changed from outside. The fight is whole, but undo stops short.")
