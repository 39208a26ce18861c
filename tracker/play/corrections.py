"""Mending a mistake that was noticed late: an old action is replaced or struck out, and the later ones are rerun."""

from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.commands.usage import command_line
from tracker.dice.replay import Replay
from tracker.errors import Refusal, TrackerError
from tracker.model.change import change_between, reversed_change, with_change
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.play.differences import differences
from tracker.play.recording import recording_of
from tracker.play.session import Session
from tracker.rules.arguments import Who, to_record
from tracker.rules.common.verbs import NEXT
from tracker.rules.perform import Outcome, perform
from tracker.storage.saves.histories.records import PastAction
from tracker.text import counted


class Correction(NamedTuple):
    """A correction that has been worked out, for the GM to look at before it is applied."""

    line: str
    fight: Fight[Any]
    # These stand in for the old actions, the oldest first.
    actions: tuple[PastAction, ...]
    replaces: int
    differences: list[str]
    # It was worked out on the state with this mark, and holds for no other.
    mark: str


class _Moment(NamedTuple):
    """An action, and the fight on either side of it."""

    action: PastAction
    before: Fight[Any]
    after: Fight[Any]


def is_correctable(session: Session, action: PastAction) -> bool:
    return action.round >= session.fight.round - 1


def fight_before(session: Session, depth: int) -> Fight[Any]:
    """The fight as it was before an action. The latest action has depth 0, the one before it depth 1, and so on."""
    return _past_from(session, depth)[0].before


def correction(session: Session, depth: int, instead: Outcome[Any] | None) -> Correction:
    """Work out the fight with another outcome in an action's place. With none, the action is struck out."""
    old, *later = _past_from(session, depth)
    # Striking out a passed turn is meant to shift the later turns. Anything else must leave them where they were.
    command = old.action.command
    shifts_turns = instead is None and command is not None and session.rules.verbs_by_name[command.verb].passes_turn
    rerun = _Rerun(session, old.before, keeps_turns=not shifts_turns)
    if instead:
        instead.require_made_from(old.before)
        rerun.take(instead)
    for past in later:
        rerun.run_again(past)
    changes = differences(session.scene(), session.scene(fight=rerun.fight))
    line = f"{'correcting' if instead else 'striking out'} {old.action.line}"
    mark = session.store.head.mark
    return Correction(line, rerun.fight, tuple(rerun.actions), depth + 1, changes + rerun.notes, mark)


def apply_correction(session: Session, correction: Correction) -> None:
    session.require_writable()
    if correction.mark != session.store.head.mark:
        raise Refusal("The fight has changed since that correction was worked out. Make it again.")
    session.store.step(correction.fight, correction.actions, correction.line, correction.replaces)


def _past_from(session: Session, depth: int) -> list[_Moment]:
    """The action at that depth and all after it, the oldest first."""
    actions = list(islice(session.store.history.actions(past_gaps=False), depth + 1))
    if len(actions) <= depth or not is_correctable(session, actions[-1]):
        raise Refusal("Only an action of this round or the last can be corrected. Undo goes further back.")
    past = []
    after = session.fight
    for action in actions:
        before = with_change(after, reversed_change(action.change or {}), session.viewer.combatant)
        past.append(_Moment(action, before, after))
        after = before
    return past[::-1]


class _Rerun:
    """The fight as it is played forward again from the corrected action."""

    def __init__(self, session: Session, fight: Fight[Any], keeps_turns: bool) -> None:
        self._session = session
        self._keeps_turns = keeps_turns
        self.fight = fight
        self.actions: list[PastAction] = []
        self.notes: list[str] = []

    def take(self, outcome: Outcome[Any]) -> None:
        line = command_line(self._session.scene(fight=self.fight), outcome.command)
        action = PastAction(line=line, command=outcome.command, log=outcome.log)
        self._add(action, self._session.fight_to_save(self.fight, outcome))

    def run_again(self, past: _Moment) -> None:
        action, command = past.action, past.action.command
        if command is None:
            # A hand edit has no rule to run, so what it changed is changed again.
            self._add(action, with_change(self.fight, action.change or {}, self._session.rules.combatant))
            return
        if self._session.rules.verbs_by_name[command.verb].adds_combatants:
            self._keep_numbering(past.before)
        replay = Replay(recording_of(self._session.scene_for(command, None, past.before), command), self._session.dice)
        try:
            self._require_actors(command, past.before)
            if command.verb == NEXT.name and self._keeps_turns:
                self._pass_to(past.after, command, replay)
            else:
                self._run(command, replay)
        except TrackerError as error:
            self.notes.append(f"Dropped: {action.line}. {error}")
            return
        if replay.new_rolls:
            self.notes.append(f"{action.line}: the tracker made {counted(replay.new_rolls, 'new roll')} for it")

    def _add(self, action: PastAction, after: Fight[Any]) -> None:
        self.actions.append(evolve(action, round=after.round, change=change_between(self.fight, after)))
        self.fight = after

    def _run(self, command: Command, replay: Replay) -> None:
        self.take(perform(self._session.scene_for(command, replay, self.fight), command))

    def _keep_numbering(self, then: Fight[Any]) -> None:
        """Newcomers get the numbers that they had, because later actions name them by those."""
        numbers = {kind: max(last, self.fight.numbers.get(kind, 0)) for kind, last in then.numbers.items()}
        self.fight = evolve(self.fight, numbers=self.fight.numbers | numbers)

    def _require_actors(self, command: Command, then: Fight[Any]) -> None:
        """Refuse an action by one who, after the correction, has fallen before it."""
        if not any(param.role == "actor" for param in self._session.rules.verbs_by_name[command.verb].params):
            return
        for id in to_record(Who, command.args).who:
            was, now = then.find(id), self.fight.find(id)
            if was and now and now.gone and not was.gone:
                raise Refusal(f"{now.standing} by then.")

    def _pass_to(self, after: Fight[Any], command: Command, replay: Replay) -> None:
        """Reach the same combatant's turn as before, though others may now be alive or dead in between."""
        for _ in range(2 * len(self.fight.combatants)):
            who = self.fight.find(after.acting)
            if who is None or not self._session.rules.takes_turns(who) or who.last_turn >= after.round:
                return
            self._run(command, replay)
            between = self.fight.find(self.fight.acting)
            if between and between.id != who.id:
                self.notes.append(f"{between.name} now has a turn in round {self.fight.round}, and did nothing in it")
