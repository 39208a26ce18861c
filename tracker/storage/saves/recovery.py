"""Working out the present fight from its two files, whichever is ahead."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.model.change import Change, applied, change_between, reversed_change, touched
from tracker.model.fight import Fight
from tracker.storage.saves.fight_file import FightFile, checked, fight_from
from tracker.storage.saves.history import History
from tracker.storage.saves.records import Record


class BrokenFight(FileError):
    """The TOML file cannot be read, but the history holds a good state to offer."""


class EditConflict(FileError):
    """The TOML file was edited from an older revision, in a place that later actions changed too."""


class HandEdit(NamedTuple):
    fight: Fight[Any]  # the present fight with the edit made
    overridden: int  # how many later actions changed what it changes


def was_written_by_us(history: History, fingerprint: str) -> bool:
    """Whether the history notes that it wrote a TOML file with that fingerprint."""
    return any(record.fingerprint == fingerprint for record in history.backward())


def catch_up(history: History, file: FightFile, fingerprint: str) -> Fight[Any] | None:
    """The present fight, if the file is one that we wrote: it can only lag."""
    revision = file.revision
    if revision is None:
        return None
    since = list(takewhile(lambda record: record.revision >= revision, history.backward()))
    if not any(record.fingerprint == fingerprint for record in since):
        return None
    return _played(file.fight, revision, reversed(since))


def replay_history(history: History) -> Fight[Any] | None:
    """The present fight by the history alone. None if the history is not whole."""
    records = history.oldest_first()
    if not records or records[0].kind != "origin":
        return None
    try:
        first = fight_from(records[0].fight)
    except Refusal:
        return None
    return _played(first, records[0].revision, records)


def _played(fight: Fight[Any], revision: int, records: Iterable[Record]) -> Fight[Any] | None:
    changes = [record for record in records if record.kind != "written" and record.revision > revision]
    if any(record.revision != due or record.kind == "origin" for due, record in enumerate(changes, revision + 1)):
        return None
    return _changed(fight, (record.change for record in changes))


def _changed(fight: Fight[Any], changes: Iterable[Change]) -> Fight[Any] | None:
    kind = registry.ruleset(fight.ruleset).combatant
    try:
        for change in changes:
            fight = applied(fight, change, kind)
    except (Refusal, TypeError, ValueError, AttributeError):
        return None
    return fight


def _since(history: History, written: int | None) -> list[Record]:
    """What happened after that revision, latest first. A file that has lost its revision is the last written."""
    notes = (record.revision for record in history.backward() if record.kind == "written")
    revision = next(notes, 0) if written is None else written
    later = takewhile(lambda record: record.revision > revision, history.backward())
    return [record for record in later if record.kind != "written"]


def steps_since(history: History, file: FightFile) -> int:
    head = history.head
    return max(head.revision - (file.revision or 0), 0) if head else 0


def merge_hand_edit(history: History, present: Fight[Any], file: FightFile, earlier: FightFile | None) -> HandEdit:
    """What the GM changed in the file is laid over the present fight, so that later actions survive it."""
    later = _since(history, file.revision)
    if not later or file.fight == present:
        return HandEdit(file.fight, 0)
    whole_file = HandEdit(file.fight, len(later))
    if earlier and earlier.revision == file.revision:
        # An editor that does not reload saves its old revision again: what is new is what differs from its last save.
        base: Fight[Any] | None = earlier.fight
    else:
        undone = (reversed_change(record.change) for record in later)
        base = None if later[-1].kind == "origin" else _changed(present, undone)
    if base is None:
        return whole_file
    edit = change_between(base, file.fight)
    merged = _merged(present, edit)
    if merged is None:
        return whole_file
    clashes = touched(edit) & touched(change_between(base, present)) & touched(change_between(present, merged))
    swapped = {id for id in edit.get("swapped", ()) if present.find(id) not in (base.find(id), merged.find(id))}

    def is_overridden(record: Record) -> bool:
        return any((id, key) in clashes or id in swapped for id, key in touched(record.change))

    return HandEdit(merged, sum(map(is_overridden, later)))


def _merged(present: Fight[Any], edit: Change) -> Fight[Any] | None:
    """None if the two do not make one sound fight: the edited one has left, say, or a name is now taken."""
    if not all(map(present.find, edit.get("edited", ()))):
        return None
    merged = _changed(present, [edit])
    try:
        return checked(merged) if merged else None
    except Refusal:
        return None


def history_id(history: History) -> str:
    return next((record.fight_id for record in history.backward() if record.fight_id), "")
