"""Where a TOML file stands beside a history: behind it, edited from it, ahead of it, or on another line of play."""

from itertools import islice, takewhile
from typing import Any, Literal

from tracker.model.fight import Fight
from tracker.storage.saves.fight_file import FORMAT, FightFile, seal
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.records import Record
from tracker.storage.saves.histories.replay import fight_after, fight_before

# A file that is level with the history counts as behind it.
Standing = Literal["behind", "edited", "ahead", "fork"]

_RECENT_MARKS = 16


def catch_up(history: History, file: FightFile, fingerprint: str) -> Fight[Any] | None:
    """The present fight, if the file is unedited and the end of the history leads on from it."""
    revision = file.revision
    if revision is None:
        return None
    since = list(takewhile(lambda record: record.revision >= revision, history.backward()))
    if file.mark:
        is_ours = file.is_unedited and any(record.mark == file.mark for record in since if record.kind != "written")
    else:
        is_ours = any(record.fingerprint == fingerprint for record in since)
    if not is_ours or not history.is_sound:
        return None
    later = [record for record in reversed(since) if record.kind != "written" and record.revision > revision]
    return fight_after(file.fight, later)


def standing(history: History, present: Fight[Any], file: FightFile) -> Standing:
    head = history.head
    assert head is not None
    if not file.mark:
        return _standing_without_a_mark(history, present, file)
    if (file.revision or 0) > head.revision and {head.mark, seal(head.revision, present)} & set(file.passed):
        return "ahead"
    if source_of(history, file):
        return "behind" if file.is_unedited else "edited"
    was_passed = any(file.mark in record.passed for record in history.revisions())
    return "behind" if was_passed and file.is_unedited else "fork"


def source_of(history: History, file: FightFile) -> Record | None:
    """The record of the state that the file was written from."""
    return next((record for record in history.revisions() if record.mark == file.mark), None) if file.mark else None


def _standing_without_a_mark(history: History, present: Fight[Any], file: FightFile) -> Standing:
    revision = file.revision
    if revision is None:
        return "edited"
    if history.record(revision) is None:
        return "fork"
    later = list(takewhile(lambda record: record.revision > revision, history.revisions()))
    if fight_before(present, later[::-1]) == file.fight:
        return "behind"
    # In format 1 an edit looks just like another line of play, and merging that would blend the two.
    return "edited" if file.format == FORMAT else "fork"


def recent_marks(history: History) -> tuple[str, ...]:
    """The marks just before the head's, the latest first."""
    marks = (mark for record in history.revisions() for mark in (record.mark, *record.passed))
    return tuple(islice(marks, 1, _RECENT_MARKS + 1))
