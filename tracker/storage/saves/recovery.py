"""Working out the present fight from its two files, whichever is ahead."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from tracker.errors import FileError, Refusal
from tracker.games import registry
from tracker.model.change import Change, change_between, reversed_change, touched_keys, with_change
from tracker.model.fight import Fight
from tracker.storage.saves.fight_file import FightFile
from tracker.storage.saves.history import History
from tracker.storage.saves.records import Record
from tracker.storage.saves.validation import fight_from_table, validate_fight


class BrokenFight(FileError):
    """The TOML file cannot be read, but the history holds a good state to offer."""


class EditConflict(FileError):
    """The TOML file was edited from an older revision, in a place that later actions changed too."""


class HandEdit(NamedTuple):
    fight: Fight[Any]  # It is the present fight with the edit made.
    overridden: int  # This many later actions changed something that the edit changes.


def history_id(history: History) -> str:
    """The id of the fight that the history belongs to."""
    return next((record.fight_id for record in history.backward() if record.fight_id), "")


def was_written_by_us(history: History, fingerprint: str) -> bool:
    """Whether the history notes a TOML file with that fingerprint."""
    return any(record.fingerprint == fingerprint for record in history.backward())


def steps_since(history: History, file: FightFile) -> int:
    """How many revisions the history has that the file lacks."""
    head = history.head
    if head is None:
        return 0
    return max(head.revision - (file.revision or 0), 0)


# Replaying the history


def catch_up(history: History, file: FightFile, fingerprint: str) -> Fight[Any] | None:
    """The present fight, if the file is one that we wrote. Such a file can only lag behind the history."""
    revision = file.revision
    if revision is None:
        return None
    since = list(takewhile(lambda record: record.revision >= revision, history.backward()))
    if not any(record.fingerprint == fingerprint for record in since):
        return None
    return _replay(file.fight, revision, reversed(since))


def replay_history(history: History) -> Fight[Any] | None:
    """The present fight by the history alone, or None if the history is not whole."""
    records = history.oldest_first()
    if not records or records[0].kind != "origin":
        return None
    origin = records[0]
    try:
        first_fight = fight_from_table(origin.fight)
    except Refusal:
        return None
    return _replay(first_fight, origin.revision, records)


def _replay(fight: Fight[Any], revision: int, records: Iterable[Record]) -> Fight[Any] | None:
    """Bring the fight at that revision up to date, or give None if a later revision is missing."""
    later = [record for record in records if record.kind != "written" and record.revision > revision]
    for expected_revision, record in enumerate(later, revision + 1):
        if record.revision != expected_revision or record.kind == "origin":
            return None
    return _apply_changes(fight, (record.change for record in later))


def _apply_changes(fight: Fight[Any], changes: Iterable[Change]) -> Fight[Any] | None:
    """The fight after the changes, or None if one of them is damaged or does not fit."""
    combatant_type = registry.ruleset(fight.ruleset).combatant
    try:
        for change in changes:
            fight = with_change(fight, change, combatant_type)
    except (Refusal, TypeError, ValueError, AttributeError):
        return None
    return fight


# Merging a hand edit


def merge_hand_edit(history: History, present: Fight[Any], file: FightFile, last_edit: FightFile | None) -> HandEdit:
    """Lay what the GM changed in the file over the present fight, so that later actions survive it.

    If that cannot be done, the file's fight is taken whole, and overrides every later action.
    """
    later = _records_after(history, file.revision)
    if not later or file.fight == present:
        return HandEdit(file.fight, overridden=0)
    base = _fight_before_edit(present, later, file, last_edit)
    if base is None:
        return HandEdit(file.fight, overridden=len(later))
    edit = change_between(base, file.fight)
    merged = _apply_edit(present, edit)
    if merged is None:
        return HandEdit(file.fight, overridden=len(later))
    return HandEdit(merged, _count_overridden(later, edit, base, present, merged))


def _records_after(history: History, file_revision: int | None) -> list[Record]:
    """What happened after that revision, latest first. A file without one is taken for the last that we wrote."""
    if file_revision is None:
        revision = next((record.revision for record in history.backward() if record.kind == "written"), 0)
    else:
        revision = file_revision
    later = takewhile(lambda record: record.revision > revision, history.backward())
    return [record for record in later if record.kind != "written"]


def _fight_before_edit(
    present: Fight[Any], later: list[Record], file: FightFile, last_edit: FightFile | None
) -> Fight[Any] | None:
    # An editor that does not reload saves its old revision again. Only what differs from its last save is new.
    if last_edit and last_edit.revision == file.revision:
        return last_edit.fight
    if later[-1].kind == "origin":
        return None
    return _apply_changes(present, (reversed_change(record.change) for record in later))


def _apply_edit(present: Fight[Any], edit: Change) -> Fight[Any] | None:
    """The fight with the edit, or None if that is not sound: the edited combatant has left, or a name is now taken."""
    if not all(present.find(id) for id in edit.get("edited", ())):
        return None
    merged = _apply_changes(present, [edit])
    if merged is None:
        return None
    try:
        return validate_fight(merged)
    except Refusal:
        return None


def _count_overridden(
    later: list[Record], edit: Change, base: Fight[Any], present: Fight[Any], merged: Fight[Any]
) -> int:
    """How many of the later records changed something that the edit now sets otherwise."""
    changed_by_play = touched_keys(change_between(base, present))
    changed_by_merge = touched_keys(change_between(present, merged))
    clashes = touched_keys(edit) & changed_by_play & changed_by_merge
    # Where the edit adds or removes a whole combatant, any change that play made to it clashes.
    swapped = {id for id in edit.get("swapped", ()) if present.find(id) not in (base.find(id), merged.find(id))}
    count = 0
    for record in later:
        if any((id, key) in clashes or id in swapped for id, key in touched_keys(record.change)):
            count += 1
    return count
