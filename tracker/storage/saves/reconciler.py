"""One look at a fight's two files, which ends in the present fight or in a question for the GM."""

from typing import Any

from tracker.errors import FileError
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.storage.disk import places
from tracker.storage.disk.decoding import decode
from tracker.storage.disk.fingerprints import fingerprint
from tracker.storage.saves import recovery
from tracker.storage.saves.fight_file import FORMAT, FightFile, NewerFormat, is_as_written, parse_fight_file
from tracker.storage.saves.hand_edits import merge_hand_edit
from tracker.storage.saves.histories.history import UNREADABLE, History
from tracker.storage.saves.histories.lines import PLAYED_ELSEWHERE, Line, bridge, line_of, origin, state_of
from tracker.storage.saves.histories.records import PastAction, Record
from tracker.storage.saves.open_files import OpenFiles
from tracker.storage.saves.questions import BrokenFight, EditConflict, Fork, MissingFile, Prefer, Version
from tracker.storage.saves.standing import catch_up, source_of, standing
from tracker.storage.saves.writing_fights import keep_beside, last_actions, new_id
from tracker.text import counted, inert


class Reconciler:
    def __init__(self, files: OpenFiles, prefer: Prefer, encoding: str | None, is_open: bool) -> None:
        self._files = files
        self._prefer = prefer
        self._encoding = encoding
        self._is_open = is_open  # The fight is being played, and is not just now being opened.
        self._name = places.fight_name(files.path)
        # The file is read before the history, because a writer notes each file in the history before it appears.
        self._snapshot = files.file.snapshot()
        self._fingerprint = fingerprint(self._snapshot.data)
        self._is_noted = False  # The history has a `written` record of just these bytes.
        self._is_damaged = False  # This look has found damage in the history.
        self._kept: list[Line] = []  # These have been kept as fights of their own.
        self._stranded: list[Record] = []

    def read_file(self) -> bool:
        """Take up the TOML file alone. Give False, with nothing done, if the history turns out to be damaged."""
        file = self._parse(self._files.history)
        if self._files.history.is_sound:
            self._meet_file(file)
        return self._files.history.is_sound

    def read_both(self, reads_all: bool) -> None:
        files = self._files
        history = History(places.history_of(files.path))
        history.check_end()
        file = self._parse(history)
        if isinstance(file, NewerFormat) and not self._is_open:
            raise file
        if not self._is_open:
            files.id = history.fight_id
        if isinstance(file, FightFile) and not reads_all and self._catch_up(history, file):
            return
        known = {files.head.mark: files.fight} if self._is_open else {}
        found = recovery.recover(history, file if isinstance(file, FightFile) else None, self._fingerprint, known)
        file = found.file or file
        if found.lines:
            self._choose_line(history, found)
            self._meet_file(file)
        elif isinstance(file, FightFile):
            files.id = file.id or new_id()
            files.go_by(history, Line([origin(state_of(file), files.id)], file.fight), found)
            self._accept(file, is_due=True)
        elif self._snapshot.stamp is None:
            lost = f"{inert(str(files.path))} is missing, and {inert(history.path.name)} is too damaged to restore it."
            raise FileError(f"{lost} Put back a copy of either file, or delete the fight.")
        else:
            raise file

    def _parse(self, history: History) -> FightFile | FileError:
        if self._snapshot.problem:
            return FileError(self._snapshot.problem)
        name = str(self._files.path)
        self._is_noted = any(record.fingerprint == self._fingerprint for record in history.backward())
        try:
            content = decode(self._snapshot.data, name, "utf-8" if self._is_noted else self._encoding)
            file = parse_fight_file(content.text, name)
        except FileError as error:
            return error
        if self._is_open and file.fight.ruleset != self._files.fight.ruleset:
            return FileError(f"{inert(name)}: a fight's ruleset cannot be changed.")
        return file._replace(warnings=[*content.notices(name), *file.warnings])

    # The history

    def _catch_up(self, history: History, file: FightFile) -> bool:
        """This is the usual way in, and it reads only the end of the history."""
        files, head = self._files, history.head
        needs_migrating = files.writable and not (file.mark and head and head.mark)
        present = None if needs_migrating or file.id != files.id else catch_up(history, file, self._fingerprint)
        if present is None:
            return False
        files.history, files.fight = history, present
        self._accept(file, is_due=file.revision != files.head.revision)
        return True

    def _choose_line(self, history: History, found: recovery.Recovered) -> None:
        files = self._files
        # An open fight cannot turn into another game's.
        offered = [line for line in found.lines if not self._is_open or line.fight.ruleset == files.fight.ruleset]
        chosen = recovery.choose_line(self._name, offered, found.file, self._prefer)
        for line in found.lines:
            if line is not chosen:
                self._keep_beside(line)
        if self._is_open and chosen.head.mark != files.head.mark:
            self._forget_own_play()
            if not self._kept:
                files.notices.append("Play from another copy of this fight has arrived.")
        files.go_by(history, chosen, found)
        self._stranded, self._is_damaged = found.stranded, bool(found.damage)
        if len(offered) > 1:
            # The GM has chosen the fight, so a file that disagrees with it is set aside.
            self._prefer = "history"

    def _keep_beside(self, line: Line) -> None:
        self._kept.append(line)
        if self._files.writable:
            self._files.notices.append(keep_beside(self._files.path, line))

    def _forget_own_play(self) -> None:
        self._files.has_played = self._files.is_file_due = False
        self._files.last_edit = None

    # The TOML file, beside the present fight

    def _meet_file(self, file: FightFile | FileError) -> None:
        files = self._files
        if isinstance(file, FileError):
            self._settle_broken_file(file)
            return
        if file.id not in ("", files.id) or file.fight.ruleset != files.fight.ruleset:
            self._take_other_fight(file)
            return
        where = standing(files.history, files.fight, file)
        # An editor that does not reload may save its first text again, to take its own edit back.
        is_edited_back = where == "behind" and files.last_edit and files.last_edit.mark == file.mark
        if where == "edited" or is_edited_back:
            self._take_edit(file)
        elif where == "ahead":
            self._take_later_file(file)
        elif where == "fork" and file.fight != files.fight:
            self._settle_fork(file)
        else:
            # While play goes on elsewhere, writing here would only make the sync report conflicts.
            is_ours_to_write = files.has_played or not self._is_open
            self._accept(file, is_due=is_ours_to_write and file.mark != files.head.mark)

    def _accept(self, file: FightFile, is_due: bool) -> None:
        files = self._files
        files.notices += file.warnings
        files.remember_openings(*files.opened_at, *file.opened_at)
        self._allow_writing_over(file, is_due)

    def _allow_writing_over(self, file: FightFile, is_due: bool) -> None:
        """Unless the file is just as this release wrote it, it is backed up first."""
        files = self._files
        is_ours = file.format == FORMAT and (self._is_noted or is_as_written(file, self._snapshot.data))
        files.file.accept(self._snapshot, ours=is_ours)
        files.is_file_format_1 = file.format < FORMAT
        files.is_file_due = files.is_file_due or is_due or not is_ours

    def _settle_broken_file(self, error: FileError) -> None:
        """Back the file up and write over it, but only if the GM has chosen the history."""
        files = self._files
        is_missing = self._snapshot.stamp is None
        if is_missing and not self._is_open and self._prefer != "history":
            raise MissingFile(f"{inert(str(files.path))} is missing, but its history is there.")
        if not is_missing and self._prefer != "history":
            raise BrokenFight(error.message)
        if not is_missing:
            files.tell_of_backup("The broken file", files.path)
        files.file.accept(self._snapshot, ours=is_missing)
        files.is_file_due = True

    def _take_later_file(self, file: FightFile) -> None:
        """The bridge is not written until the GM plays on, since the history that it stands in for may yet arrive."""
        files, state = self._files, state_of(file)
        between = [record for record in self._stranded if record.revision <= state.revision]
        why = UNREADABLE if between or self._is_damaged else PLAYED_ELSEWHERE
        files.history.append(bridge(files.head, files.fight, state, why, between))
        files.fight = file.fight
        files.has_played, files.last_edit = False, None
        self._accept(file, is_due=not file.is_unedited)
        if not self._is_damaged:
            files.notices.append("This fight was played on elsewhere. Until its history arrives, that is one step.")

    def _settle_fork(self, file: FightFile) -> None:
        files = self._files
        if not self._prefer:
            ours = Version(files.fight, last_actions(files.history.actions()))
            raise Fork(self._name, file=Version(file.fight, file.last_actions), history=ours)
        if self._prefer == "file":
            self._switch_to_file(file)
            return
        if not (file.is_unedited and any(line.has(file.mark) for line in self._kept)):
            self._keep_beside(line_of(file, files.line))
        self._allow_writing_over(file, is_due=True)

    def _take_other_fight(self, file: FightFile) -> None:
        files = self._files
        if file.is_unedited and file.mark == files.head.mark:
            # It was copied from this very state, so the history serves it too.
            files.id = file.id
            self._accept(file, is_due=True)
        elif self._is_open:
            self._settle_fork(file)
        else:
            files.notices.append("The history beside this file is another fight's.")
            self._switch_to_file(file)

    def _switch_to_file(self, file: FightFile) -> None:
        files, ours = self._files, self._files.line
        self._keep_beside(ours)
        self._forget_own_play()
        files.history.rewrite(line_of(file, ours).records)
        files.id, files.fight, files.opened_at = file.id or files.id, file.fight, ()
        self._accept(file, is_due=True)

    def _take_edit(self, file: FightFile) -> None:
        files = self._files
        if source := source_of(files.history, file):
            file = file._replace(revision=source.revision)
        edit = merge_hand_edit(files.history, files.fight, file, files.last_edit)
        if edit.overridden and not self._prefer and files.writable:
            later = counted(edit.overridden, "later action")
            raise EditConflict(f"{inert(str(files.path))} was edited from an older state, and would override {later}.")
        self._accept(file, is_due=True)
        files.last_edit = None if file.revision is None else file
        if edit.overridden and self._prefer == "history":
            files.tell_of_backup("The edited file", files.path)
        else:
            self._record_edit(edit.fight)

    def _record_edit(self, fight: Fight[Any]) -> None:
        files = self._files
        if fight == files.fight:
            return
        log = (Entry("note", "The file was edited by hand"),)
        files.step(fight, (PastAction(line="the hand edit", round=fight.round, log=log),))
        notice = "The file was edited by hand."
        if files.writable:
            notice += " The edit is taken up as one step; undo takes it back."
        files.notices.append(notice)
