"""Moving a fight forward or backward through the records of its history. No rule is run."""

from collections.abc import Iterable, Sequence
from typing import Any

from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.change import Change, reversed_change, with_change
from tracker.model.fight import Fight
from tracker.storage.saves.histories.records import Record
from tracker.storage.saves.validation import fight_from_table


def with_changes(fight: Fight[Any], changes: Iterable[Change]) -> Fight[Any] | None:
    """The fight after the changes, or None if one of them is damaged or does not fit."""
    combatant_type = registry.viewer(fight.ruleset).combatant
    try:
        for change in changes:
            fight = with_change(fight, change, combatant_type)
    except (Refusal, TypeError, ValueError, AttributeError):
        return None
    return fight


def fight_after(fight: Fight[Any], records: Sequence[Record]) -> Fight[Any] | None:
    """The fight once those records, oldest first, have been applied to it."""
    return with_changes(fight, (record.change for record in records))


def fight_before(fight: Fight[Any], records: Sequence[Record]) -> Fight[Any] | None:
    """The fight as it was before those records, oldest first, which led up to it."""
    return with_changes(fight, (reversed_change(record.change) for record in reversed(records)))


def fight_from_origin(records: Sequence[Record]) -> Fight[Any] | None:
    """The fight by the records alone, or None if they do not begin with a whole one."""
    if not records or records[0].kind != "origin":
        return None
    try:
        return fight_after(fight_from_table(records[0].fight), records[1:])
    except Refusal:
        return None
