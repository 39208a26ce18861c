"""The records of a history file, one JSON object to a line."""

import json
from typing import Literal

from attrs import Factory, frozen

from tracker.dice.asks import Answer
from tracker.model.change import Change
from tracker.model.command import Command
from tracker.model.log import Entry
from tracker.model.plain import to_plain
from tracker.model.types import Data


@frozen(kw_only=True)
class PastAction:
    """One thing that happened in the fight."""

    line: str  # what undo calls it
    round: int = 0  # in which it ended
    command: Command | None = None  # a hand edit has none
    log: tuple[Entry, ...] = ()
    change: Change | None = None  # left out when it is its record's


@frozen(kw_only=True)
class Record:
    """`origin` holds the whole first fight. `written` notes a TOML file. The rest each make the next revision."""

    kind: Literal["origin", "step", "undo", "redo", "written"]
    revision: int
    change: Change = Factory(dict)
    # The two stacks are chains of revisions, so that undo reads no further back than it must. 0 ends a chain.
    undoable: int = 0  # the step that undo would now take back
    redoable: int = 0  # the undo that redo would now reverse
    below: int = 0  # of a step, the undoable before it; of an undo, the redoable before it
    step: int = 0  # that an undo took back
    line: str = ""  # of a correction, what undo calls it
    actions: tuple[PastAction, ...] = ()
    replaces: int = 0  # how many of the latest actions a correction's own stand in for
    fight_id: str = ""
    fingerprint: str = ""
    format: int = 0
    fight: Data = Factory(dict)

    @property
    def label(self) -> str:
        return self.line or (self.actions[0].line if self.actions else "an action")


def encode_record(record: Record) -> bytes:
    return json.dumps(to_plain(record), ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def decode_record(line: bytes) -> Record | None:
    """None for a line that is torn or damaged."""
    try:
        data = json.loads(line)
        record = Record(**data | {"actions": tuple(map(_action, data.get("actions", ())))})
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return None
    numbers = (record.revision, record.undoable, record.redoable, record.below, record.step, record.replaces)
    return record if all(isinstance(each, int) for each in numbers) and isinstance(record.change, dict) else None


def _action(data: Data) -> PastAction:
    log = tuple(Entry(**entry | {"steps": tuple(entry.get("steps", ()))}) for entry in data.get("log", ()))
    command = data.get("command")
    if command is not None:
        answers = (Answer(**each | {"faces": tuple(each.get("faces", ()))}) for each in command.get("answers", ()))
        command = Command(**command | {"answers": tuple(answers)})
    fields: Data = data | {"log": log, "command": command}
    return PastAction(**fields)
