"""Working out the present fight from its two files, whichever is ahead."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from tracker.errors import FileError, Refusal
from tracker.model.change import applied, change_between, touched
from tracker.model.fight import Fight
from tracker.rules import games
from tracker.storage.fight_file import FightFile, fight_from
from tracker.storage.history import History
from tracker.storage.records import Record


class BrokenFight(FileError):
    """The TOML file cannot be read, but the history holds a good state to offer."""


class EditConflict(FileError):
    """The TOML file was edited from an older revision, in a place that later actions changed too."""


class HandEdit(NamedTuple):
    fight: Fight[Any]  # the present fight with the edit made
    overridden: int  # how many later actions changed what it changes


def caught_up(history: History, file: FightFile, fingerprint: str) -> Fight[Any] | None:
    """The present fight, if the file is one that we wrote: it can only lag."""
    since = list(takewhile(lambda record: record.revision >= file.revision, history.backward()))
    if not any(record.fingerprint == fingerprint for record in since):
        return None
    return _played(file.fight, file.revision, reversed(since))


def replayed(history: History, up_to: int | None = None) -> Fight[Any] | None:
    """The fight by the history alone, at its last revision or an earlier one. None if the history is not whole."""
    records = list(history.backward())[::-1]
    if not records or records[0].kind != "origin":
        return None
    try:
        first = fight_from(records[0].fight)
    except Refusal:
        return None
    return _played(first, records[0].revision, (each for each in records if up_to is None or each.revision <= up_to))


def _played(fight: Fight[Any], revision: int, records: Iterable[Record]) -> Fight[Any] | None:
    kind = games.ruleset(fight.ruleset).combatant
    for record in records:
        if record.kind == "written" or record.revision <= revision:
            continue
        if record.revision != revision + 1:
            return None
        try:
            fight, revision = applied(fight, record.change, kind), record.revision
        except (Refusal, TypeError, ValueError, AttributeError):
            return None
    return fight


def hand_edit(history: History, present: Fight[Any], file: FightFile) -> HandEdit:
    """What the GM changed in the file is laid over the present fight, so that later actions survive it."""
    later = [
        record
        for record in takewhile(lambda record: record.revision > file.revision, history.backward())
        if record.kind != "written"
    ]
    base = replayed(history, file.revision) if later else None
    if base is None:
        return HandEdit(file.fight, len(later) if file.fight != present else 0)
    edit = change_between(base, file.fight)
    merged = applied(present, edit, games.ruleset(present.ruleset).combatant)
    clashes = touched(edit) & touched(change_between(base, present)) & touched(change_between(present, merged))
    return HandEdit(merged, sum(bool(clashes & touched(record.change)) for record in later))


def history_id(history: History) -> str:
    return next((record.fight_id for record in history.backward() if record.fight_id), "")
