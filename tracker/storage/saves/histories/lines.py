"""A line of play: one fight, and the unbroken run of records that led to it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from attrs import evolve

from tracker.model.change import change_between
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.model.plain import to_plain
from tracker.storage.saves.fight_file import FORMAT, FightFile, seal
from tracker.storage.saves.histories.records import PastAction, Record
from tracker.storage.saves.histories.replay import fight_before

PLAYED_ELSEWHERE = PastAction(
    line="what was played elsewhere",
    log=(Entry("note", "Play went on in another copy of this fight, whose log is not here"),),
)


class State(NamedTuple):
    """A fight, and where on its line of play it stands."""

    fight: Fight[Any]
    revision: int
    mark: str = ""  # Without one, the record that is made for it gets a new mark.
    passed: tuple[str, ...] = ()  # These are marks that are known to come before it.


class Line(NamedTuple):
    records: list[Record]  # The oldest is first, and is an origin. None is a `written` record.
    fight: Fight[Any]

    @property
    def head(self) -> Record:
        return self.records[-1]

    def has(self, mark: str) -> bool:
        return any(mark == record.mark or mark in record.passed for record in self.records)

    def up_to(self, marks: Iterable[str]) -> "Line | None":
        """The line as it was at the latest of those marks, if it has any of them."""
        wanted = set(marks)
        count = max((number for number, record in enumerate(self.records, 1) if record.mark in wanted), default=0)
        fight = fight_before(self.fight, self.records[count:]) if count else None
        return Line(self.records[:count], fight) if fight else None


def state_of(file: FightFile) -> State:
    revision = file.revision or 0
    if not file.mark:
        # A file of format 1 is known by its seal, which the copy that it came from can work out too.
        return State(file.fight, revision, seal(revision, file.fight))
    if file.is_unedited:
        return State(file.fight, revision, file.mark, file.passed)
    return State(file.fight, revision + 1, passed=(file.mark, *file.passed))


def line_of(file: FightFile, other: Line) -> Line:
    """The file's fight, with as much of the other line as it is known to share."""
    state = state_of(file)
    shared = other.up_to(file.passed)
    if shared and shared.head.revision < state.revision and shared.fight.ruleset == file.fight.ruleset:
        return Line([*shared.records, bridge(shared.head, shared.fight, state, PLAYED_ELSEWHERE)], file.fight)
    return Line([origin(state, file.id)], file.fight)


def origin(state: State, fight_id: str = "") -> Record:
    """The record that begins a history at that state."""
    return Record(
        kind="origin",
        revision=state.revision,
        # If the earlier records ever arrive, undo goes on into them.
        undoable=state.revision if state.mark else 0,
        mark=state.mark,
        passed=state.passed,
        fight_id=fight_id,
        format=FORMAT,
        fight=to_plain(state.fight),
    )


def bridge(head: Record, fight: Fight[Any], goal: State, why: PastAction, known: Iterable[Record] = ()) -> Record:
    """One step from the head's fight to a later state, in place of the records between. `known` are some of those."""
    return Record(
        kind="step",
        revision=goal.revision,
        change=change_between(fight, goal.fight),
        undoable=goal.revision,
        below=head.undoable,
        after=head.mark,
        mark=goal.mark,
        passed=goal.passed,
        is_bridge=True,
        actions=(evolve(why, round=goal.fight.round), *(evolve(each, change={}) for each in lasting_actions(known))),
    )


def lasting_actions(records: Iterable[Record]) -> list[PastAction]:
    """The actions in those records, oldest first, without what they undo or correct."""
    steps: dict[int, Record] = {}
    undone: set[int] = set()
    for record in records:
        if record.kind == "step":
            steps[record.revision] = record
        elif record.kind == "undo":
            undone.add(record.step)
        elif record.kind == "redo":
            undone.discard(record.undoable)
    actions: list[PastAction] = []
    for step in steps.values():
        if step.revision not in undone:
            del actions[max(len(actions) - step.replaces, 0) :]
            actions += step.actions
    return actions
