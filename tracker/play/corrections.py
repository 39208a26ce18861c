"""Mending a mistake that was noticed late: an old action is replaced or struck out, and the later ones rerun."""

from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.commands.usage import written
from tracker.dice.sources import GivenRolls
from tracker.errors import Refusal, TrackerError
from tracker.model.change import applied, change_between, reversed_change
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.play.differences import differences
from tracker.play.session import Session
from tracker.rules.perform import Outcome, perform
from tracker.storage.saves.records import PastAction
from tracker.text import counted

_PASSES_THE_TURN = ("start", "next", "delay", "act", "group", "end")


class Correction(NamedTuple):
    line: str
    fight: Fight[Any]
    actions: tuple[PastAction, ...]  # that stand in for the old ones, oldest first
    replaces: int
    differences: list[str]


def is_correctable(session: Session, action: PastAction) -> bool:
    return action.round >= session.fight.round - 1


def fight_before(session: Session, depth: int) -> Fight[Any]:
    """Depth 0 is the latest action."""
    return _rewound(session, depth)[1][0]


def _rewound(session: Session, depth: int) -> tuple[list[PastAction], list[Fight[Any]]]:
    """The actions from that one on, and the fight before each and after the last."""
    actions, fights = list(islice(session.actions(), depth + 1)), [session.fight]
    if len(actions) <= depth or not is_correctable(session, actions[-1]):
        raise Refusal("Only an action of this round or the last can be corrected. Undo goes further back.")
    for action in actions:
        fights.append(applied(fights[-1], reversed_change(action.change or {}), session.rules.combatant))
    return actions[::-1], fights[::-1]


def correction(session: Session, depth: int, instead: Outcome[Any] | None) -> Correction:
    """Applies nothing. With no outcome in its place, the action is struck out."""
    (old, *later), fights = _rewound(session, depth)
    # Striking out a passed turn is meant to shift the turns; anything else must leave them where they were.
    rerun = _Rerun(
        session, fights[0], keeps_turns=bool(instead or not old.command or old.command.verb not in _PASSES_THE_TURN)
    )
    if instead:
        rerun.take(instead)
    for action, before, after in zip(later, fights[1:], fights[2:], strict=False):
        rerun.again(action, before, after)
    changes = differences(session.scene(), session.scene(fight=rerun.fight))
    line = f"{'correcting' if instead else 'striking out'} {old.line}"
    return Correction(line, rerun.fight, tuple(rerun.actions), depth + 1, changes + rerun.notes)


def apply_correction(session: Session, correction: Correction) -> None:
    if not session.store.writable:
        raise Refusal(f"{session.name} is open read-only here.")
    session.store.step(correction.fight, correction.actions, correction.line, correction.replaces)


class _Rerun:
    def __init__(self, session: Session, fight: Fight[Any], keeps_turns: bool) -> None:
        self._session = session
        self._keeps_turns = keeps_turns
        self.fight = fight
        self.actions: list[PastAction] = []
        self.notes: list[str] = []

    def take(self, outcome: Outcome[Any]) -> None:
        line = written(self._session.scene(fight=self.fight), outcome.command)
        self._add(
            PastAction(line=line, command=outcome.command, log=outcome.log),
            self._session.completed(self.fight, outcome),
        )

    def _add(self, action: PastAction, after: Fight[Any]) -> None:
        self.actions.append(evolve(action, round=after.round, change=change_between(self.fight, after)))
        self.fight = after

    def again(self, action: PastAction, before: Fight[Any], after: Fight[Any]) -> None:
        command = action.command
        if command is None:
            self._add(action, applied(self.fight, action.change or {}, self._session.rules.combatant))
            return
        if command.verb in ("add", "bring"):
            # They keep their numbers, which later actions name them by.
            numbers = {kind: max(last, self.fight.numbers.get(kind, 0)) for kind, last in before.numbers.items()}
            self.fight = evolve(self.fight, numbers=self.fight.numbers | numbers)
        given = GivenRolls(command.answers, self._session.dice, rerun=True)
        try:
            self._require_actors(command, before)
            if command.verb == "next" and self._keeps_turns:
                self._pass_to(after, command, given)
            else:
                self._run(action.line, command, given)
        except TrackerError as error:
            self.notes.append(f"Dropped: {action.line}. {error}")

    def _run(self, line: str, command: Command, given: GivenRolls) -> None:
        outcome = perform(self._session.scene(given, self.fight), command)
        recorded = {(each.name, each.faces) for each in command.answers}
        if fresh := [
            each for each in outcome.command.answers if each.faces and (each.name, each.faces) not in recorded
        ]:
            self.notes.append(f"{line}: the tracker made {counted(len(fresh), 'new roll')} for it")
        self.take(outcome)

    def _require_actors(self, command: Command, before: Fight[Any]) -> None:
        who = self._session.rules.verbs_by_name[command.verb].param("who")
        for id in command.args.get("who", ()) if who and who.role == "actor" else ():
            then, now = before.find(id), self.fight.find(id)
            if then and now and now.gone and not then.gone:
                raise Refusal(f"{now.standing} by then.")

    def _pass_to(self, after: Fight[Any], command: Command, given: GivenRolls) -> None:
        """Reaches the same combatant's turn as before, though others may now be alive or dead in between."""
        for _ in range(2 * len(self.fight.combatants)):
            who = self.fight.find(after.acting)
            if who is None or not self._session.rules.takes_turns(who) or who.last_turn >= after.round:
                return
            self._run("next", command, given)
            if self.fight.acting != who.id and (between := self.fight.find(self.fight.acting)):
                self.notes.append(f"{between.name} now has a turn in round {self.fight.round}, and did nothing in it")
