"""Laying a hand edit of the TOML file over the present fight."""

from itertools import takewhile
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.model.change import Change, change_between, touched_keys
from tracker.model.fight import Fight
from tracker.storage.saves.fight_file import FightFile
from tracker.storage.saves.histories.history import History
from tracker.storage.saves.histories.records import Record
from tracker.storage.saves.histories.replay import fight_before, with_changes
from tracker.storage.saves.validation import validate_fight


class HandEdit(NamedTuple):
    fight: Fight[Any]  # It is the present fight with the edit made.
    overridden: int  # This many later actions changed something that the edit changes.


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
    return fight_before(present, later[::-1])


def _apply_edit(present: Fight[Any], edit: Change) -> Fight[Any] | None:
    """The fight with the edit, or None if that is not sound: the edited combatant has left, or a name is now taken."""
    if not all(present.find(id) for id in edit.get("edited", ())):
        return None
    merged = with_changes(present, [edit])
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
