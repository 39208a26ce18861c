"""A command tried again and again as its answers come in, with nothing applied.

The rule always runs to its end: the tracker's dice stand in for what has not been answered yet, and are kept from
one run to the next. That gives a prompt its live preview, its stepping back, and the correction of an old roll.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from attrs import evolve

from tracker.dice.asks import Answer, Ask, Choice, Roll
from tracker.dice.sources import fitted
from tracker.errors import Refusal, TrackerError
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.play.session import Session
from tracker.rules.common.settings import rolls_are_asked
from tracker.rules.perform import Outcome, perform
from tracker.rules.ruleset import Scene

# A question's name, whose it is, and how many like it came before.
Slot = tuple[str, str, int]


class Step(NamedTuple):
    slot: Slot
    ask: Ask
    answer: Answer
    waiting: bool  # the GM is to be asked, and has not answered


class Trial(NamedTuple):
    """One run, cut off at the first question that waits."""

    steps: list[Step]
    log: list[Entry]
    outcome: Outcome[Any] | None  # only when nothing waits
    refusal: str = ""

    @property
    def waiting(self) -> list[Step]:
        return [step for step in self.steps if step.waiting]


class Rehearsal:
    def __init__(self, session: Session, fight: Fight[Any] | None = None, recorded: Iterable[Answer] = ()) -> None:
        self._session = session
        self._fight = fight
        self._rolled: dict[tuple[Slot, Any], Answer] = {}
        self._seen: Counter[tuple[str, str] | str] = Counter()
        self._answers: dict[Slot, Answer | None] = {}
        # By name and place alone, so that they carry over when a correction changes whose roll it is.
        self._recorded: dict[tuple[str, int], Answer] = {}
        for each in recorded:
            self._recorded[each.name, sum(name == each.name for name, _ in self._recorded)] = each
        self._forgotten: set[Slot] = set()
        self._view: Scene[Any] = self.scene()  # of the run in progress, which knows those who join in it
        self._slots: list[tuple[Slot, bool]] = []
        self.rolls_everything = False

    def scene(self) -> Scene[Any]:
        return self._session.scene(fight=self._fight)

    def settle(self, slot: Slot, answer: Answer | None) -> None:
        """None leaves it to the tracker."""
        self._answers[slot] = answer

    def forget(self, slot: Slot) -> None:
        self._answers.pop(slot, None)
        self._forgotten.add(slot)

    def trial(self, command: Command, trying: tuple[Slot, Answer] | None = None) -> Trial:
        settled = self._answers
        self._answers = settled | dict([trying]) if trying else settled
        self._seen, self._slots = Counter(), []
        scene, outcome, refusal = self._session.scene(self, self._fight), None, ""
        self._view = scene
        try:
            outcome = perform(scene, self._session.prepared(command))
        except TrackerError as error:
            refusal = str(error)
        finally:
            self._answers = settled
        steps = [
            Step(slot, each.ask, each.answer, waits)
            for each, (slot, waits) in zip(scene.asked, self._slots, strict=False)
        ]
        first = next((at for at, step in enumerate(steps) if step.waiting), None)
        if first is None:
            return Trial(steps, scene.log, outcome, refusal)
        end = first + 1
        while end < len(steps) and _belong_together(steps[first].ask, steps[end].ask):
            end += 1
        return Trial(steps[:end], scene.log[: scene.asked[first].logged], None)

    # As the source of the rule's answers

    def offers(self, name: str) -> bool:
        """Only a recorded answer can be there before its question."""
        return (name, self._seen[name]) in self._recorded

    def answer(self, ask: Ask) -> Answer:
        owned = ask.name, ask.who if isinstance(ask, Roll) else ""
        slot = (*owned, self._seen[owned])
        recorded = None if slot in self._forgotten else self._recorded.get((ask.name, self._seen[ask.name]))
        self._seen.update((owned, ask.name))
        given = self._usable(ask, self._answers.get(slot, recorded))
        left_to_us = self.rolls_everything or (slot in self._answers and self._answers[slot] is None)
        self._slots.append((slot, given is None and not left_to_us and self._is_asked(ask)))
        if given and not (isinstance(ask, Roll) and given.faces and ask.next_die(given.faces)):
            return given
        kept = (slot, (ask.dice, given.faces if given else ()) if isinstance(ask, Roll) else ask)
        if kept not in self._rolled:
            if given and isinstance(ask, Roll):
                self._rolled[kept] = evolve(given, faces=self._session.dice.finish(ask, given.faces))
            else:
                self._rolled[kept] = self._session.dice.answer(ask)
        return self._rolled[kept]

    def _usable(self, ask: Ask, given: Answer | None) -> Answer | None:
        """An answer stops counting when a change further back has made its question another."""
        if given is None or (isinstance(ask, Roll) and given.faces and given.dice != ask.dice):
            return None
        try:
            return fitted(ask, given)[0]
        except Refusal:
            return None

    def _is_asked(self, ask: Ask) -> bool:
        if isinstance(ask, Choice):
            return bool(ask.default or ask.otherwise)
        who = self._view.find(ask.who) if isinstance(ask, Roll) else None
        return who is not None and rolls_are_asked(self._view, who)


def _belong_together(first: Ask, later: Ask) -> bool:
    return isinstance(first, Roll) and isinstance(later, Roll) and first.together and later.together
