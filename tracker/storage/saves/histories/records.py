"""The records of a history file, one JSON object to a line."""

import json
from typing import Literal

from attrs import Factory, frozen

from tracker.dice.asks import Answer
from tracker.model.change import Change
from tracker.model.command import Command
from tracker.model.log import CRITICAL_ATTACK, Entry
from tracker.model.plain import to_plain
from tracker.model.types import Data
from tracker.storage.disk.fingerprints import checksum


@frozen(kw_only=True, repr=False)
class PastAction:
    """One thing that happened in the fight."""

    line: str  # Undo calls the action by this line.
    round: int = 0  # The action ended in this round.
    command: Command | None = None  # A hand edit has none.
    log: tuple[Entry, ...] = ()
    change: Change | None = None  # It is left out when it is the same as its record's.


@frozen(kw_only=True, repr=False, unsafe_hash=False)
class Record:
    """One line of the history.

    An `origin` holds the whole first fight. A `step`, an `undo` and a `redo` each make the next revision.
    A `written` record makes no revision: it notes a TOML file that is about to be written.

    The stacks of undo and redo are chains of revisions, so that undo reads no further back than it must.
    Revision 0 ends a chain.

    Two copies of a fight count the same revisions, so a mark tells their states apart. It is the checksum of the
    record's line, which holds the mark before it. Records of format 1 have none.
    """

    kind: Literal["origin", "step", "undo", "redo", "written"]
    revision: int
    change: Change = Factory(dict)
    undoable: int = 0  # Undo would now take back this step.
    redoable: int = 0  # Redo would now reverse this undo.
    below: int = 0  # A step links to the step under it on the stack, and an undo to the undo under it.
    step: int = 0  # An undo names the step that it took back.
    line: str = ""  # Undo calls a correction by this line.
    actions: tuple[PastAction, ...] = ()
    replaces: int = 0  # A correction's actions stand in for this many of the latest ones.
    fight_id: str = ""
    fingerprint: str = ""
    format: int = 0
    fight: Data = Factory(dict)
    after: str = ""  # It is the mark of the record that this one follows.
    mark: str = ""
    is_bridge: bool = False  # A bridge is one step in place of records that are damaged or have not arrived.
    passed: tuple[str, ...] = ()  # A bridge or an origin knows that these marks came before it.
    crc_before: int | None = None  # A `written` record has the CRC-32 of all the bytes of the file before it.

    def follows(self, earlier: "Record") -> bool:
        if self.mark or earlier.mark:
            return bool(self.after) and self.after == earlier.mark
        return self.kind != "origin" and self.revision == earlier.revision + 1

    @property
    def label(self) -> str:
        if self.line:
            return self.line
        return self.actions[0].line if self.actions else "an action"


def encode_record(record: Record) -> bytes:
    line = json.dumps(to_plain(record), ensure_ascii=False, separators=(",", ":"))
    body = line.encode(errors="replace").removesuffix(b"}")
    return body + f',"sum":"{checksum(body)}"}}\n'.encode()


def checksum_of(line: bytes) -> str:
    """The checksum of all that comes before the line's `sum`."""
    return checksum(line.rpartition(b',"sum":')[0])


def decode_record(line: bytes) -> Record | None:
    """The record on the line, or None if the line is torn or damaged."""
    try:
        fields = json.loads(line)
        if "sum" in fields:
            if fields["sum"] != checksum_of(line):
                return None
            fields.setdefault("mark", fields.pop("sum"))
        fields["passed"] = tuple(fields.get("passed", ()))
        fields["actions"] = tuple(map(_read_action, fields.get("actions", ())))
        record = Record(**fields)
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return None
    numbers = (record.revision, record.undoable, record.redoable, record.below, record.step, record.replaces)
    is_sound = all(isinstance(number, int) for number in numbers) and isinstance(record.change, dict)
    return record if is_sound else None


# JSON has only lists and objects. These turn them back into our tuples and classes.


def _read_action(data: Data) -> PastAction:
    fields = dict(data)
    fields["log"] = tuple(map(_read_log_entry, data.get("log", ())))
    if data.get("command") is not None:
        fields["command"] = _read_command(data["command"])
    return PastAction(**fields)


def _read_log_entry(data: Data) -> Entry:
    fields: Data = data | {key: tuple(data.get(key, ())) for key in ("steps", "repeated_steps")}
    if "about" in fields:
        fields["about"] = tuple(fields["about"])
    # The first release had no kind for a critical attack, and marked one only in what the players were told.
    if fields.get("kind") == "attack" and fields.get("told", "").endswith(": critical hit"):
        fields["kind"] = CRITICAL_ATTACK
    return Entry(**fields)


def _read_command(data: Data) -> Command:
    fields: Data = data | {"answers": tuple(map(_read_answer, data.get("answers", ())))}
    return Command(**fields)


def _read_answer(data: Data) -> Answer:
    fields: Data = data | {"faces": tuple(data.get("faces", ()))}
    return Answer(**fields)
