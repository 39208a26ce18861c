"""A command tried again and again as its answers come in, with nothing applied.

The rule always runs to its end: the tracker's dice stand in for what has not been answered yet, and are kept from
one run to the next. That gives a prompt its live preview, its stepping back, and the correction of an old roll.
"""

from enum import Enum, auto
from typing import Any, NamedTuple

from tracker.dice.asks import Answer, Ask, Choice, Roll
from tracker.dice.occasions import Occasion, Place
from tracker.dice.replay import Recording, Replay, answered_place, still_fitting
from tracker.errors import TrackerError
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.play.recording import recording_of
from tracker.play.session import Session
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.common.settings import rolls_are_asked
from tracker.rules.perform import Outcome, perform
from tracker.rules.ruleset import Scene


class Step(NamedTuple):
    place: Place
    ask: Ask
    answer: Answer
    # The GM is to be asked, and has not answered yet.
    waiting: bool
    # The log had this many entries when it was asked.
    logged: int


class Trial(NamedTuple):
    """One run of the command, cut off at the first question that waits."""

    steps: list[Step]
    log: list[Entry]
    # There is an outcome only when nothing waits and nothing is refused.
    outcome: Outcome[Any] | None
    refusal: str = ""

    @property
    def waiting(self) -> list[Step]:
        return [step for step in self.steps if step.waiting]


class _NoAnswer(Enum):
    LEFT_TO_THE_TRACKER = auto()
    FORGOTTEN = auto()


class _Decision(NamedTuple):
    """What the GM did about one question, and whom the command named at that time."""

    place: Place
    answer: Answer | _NoAnswer
    named: WhoAndTarget


class Rehearsal:
    def __init__(self, session: Session, fight: Fight[Any] | None = None, recorded: Command | None = None) -> None:
        """A correction starts from the fight as it was, and from the command that was recorded then."""
        self._session = session
        self._fight = fight
        self._recording = recording_of(session.scene_for(recorded, None, fight), recorded) if recorded else Recording()
        self._recorded_names = to_record(WhoAndTarget, recorded.args if recorded else {})
        self._named = self._recorded_names
        self._decisions: list[_Decision] = []
        self._thrown: dict[Place, dict[object, Answer]] = {}
        self.rolls_everything = False

    def scene(self) -> Scene[Any]:
        return self._session.scene(fight=self._fight)

    def settle(self, place: Place, answer: Answer | None) -> None:
        """Record the GM's answer to a question. With None, the tracker answers it."""
        self._decisions.append(_Decision(place, answer or _NoAnswer.LEFT_TO_THE_TRACKER, self._named))

    def forget(self, place: Place) -> None:
        """Take an answer back, even a recorded one, so that the question is open again."""
        self._decisions.append(_Decision(place, _NoAnswer.FORGOTTEN, self._named))

    def trial(self, command: Command, trying: tuple[Place, Answer | None] | None = None) -> Trial:
        """Run the command with the answers so far, and with one more on trial, given as for `settle`."""
        try:
            command = self._session.with_file_contents(command)
        except TrackerError as error:
            return Trial([], [], None, str(error))
        self._named = to_record(WhoAndTarget, command.args)
        decided = self._decided()
        if trying:
            place, answer = trying
            decided[place] = answer or _NoAnswer.LEFT_TO_THE_TRACKER
        recording = self._recording.with_stand_ins(_stand_ins(self._recorded_names, self._named))
        run = _Run(self._session, self._fight, command, recording, decided, self._thrown)
        outcome, refusal = None, ""
        try:
            outcome = perform(run.scene, command)
        except TrackerError as error:
            refusal = str(error)
        waiting = set() if self.rolls_everything else run.waiting
        steps = [
            Step(each.place, each.ask, each.answer, each.place in waiting, each.logged) for each in run.scene.asked
        ]
        first = next((index for index, step in enumerate(steps) if step.waiting), None)
        if first is None:
            return Trial(steps, run.scene.log, outcome, refusal)
        end = first + 1
        while end < len(steps) and _belong_together(steps[first].ask, steps[end].ask):
            end += 1
        return Trial(steps[:end], run.scene.log[: steps[first].logged], None)

    def _decided(self) -> dict[Place, Answer | _NoAnswer]:
        """The GM's latest word on each question, followed through any change of attacker or target."""
        own: dict[Place, Answer | _NoAnswer] = {}
        taken_over: dict[Place, Answer | _NoAnswer] = {}
        for decision in self._decisions:
            place = decision.place.with_stand_ins(_stand_ins(decision.named, self._named))
            answers = own if place == decision.place else taken_over
            answers[place] = decision.answer
        return taken_over | own


class _Run:
    """The source of answers for one trial: the GM's, then the recorded ones, then the tracker's."""

    def __init__(
        self,
        session: Session,
        fight: Fight[Any] | None,
        command: Command,
        recording: Recording,
        decided: dict[Place, Answer | _NoAnswer],
        thrown: dict[Place, dict[object, Answer]],
    ) -> None:
        self._dice = session.dice
        self._replay = Replay(recording, session.dice)
        self._decided = decided
        self._thrown = thrown
        self.scene = session.scene_for(command, self, fight)
        self.waiting: set[Place] = set()

    def offers(self, name: str, occasion: Occasion) -> bool:
        """Only a recorded answer can be there before its question."""
        return self._replay.offers(name, occasion)

    def answer(self, ask: Ask, place: Place) -> Answer:
        decided = self._decided.get(answered_place(ask, place, self._decided), self._replay.take(ask, place))
        given = still_fitting(ask, decided) if isinstance(decided, Answer) else None
        if given is None and decided is not _NoAnswer.LEFT_TO_THE_TRACKER and self._is_for_the_gm(ask):
            self.waiting.add(place)
        if given and not (isinstance(ask, Roll) and given.faces and ask.next_die(given.faces)):
            return given
        # The tracker throws its dice once for each question, and they lie there from one trial to the next.
        thrown_here = self._thrown.setdefault(answered_place(ask, place, self._thrown), {})
        question = (ask.dice, given) if isinstance(ask, Roll) else ask
        if question not in thrown_here:
            thrown_here[question] = self._dice.complete(ask, given)
        return thrown_here[question]

    def _is_for_the_gm(self, ask: Ask) -> bool:
        if isinstance(ask, Choice):
            return bool(ask.default or ask.otherwise)
        roller = self.scene.find(ask.who) if isinstance(ask, Roll) else None
        return roller is not None and rolls_are_asked(self.scene, roller)


def _stand_ins(before: WhoAndTarget, after: WhoAndTarget) -> dict[str, str]:
    """Each combatant whom the GM has replaced in the command, and who now stands in its place.

    One who is still named keeps its own rolls. So do the rest of a list that has grown or shrunk.
    """
    stand_ins: dict[str, str] = {}
    for old_ids, new_ids in ((before.who, after.who), (before.target, after.target)):
        if len(old_ids) == len(new_ids):
            stand_ins |= {old: new for old, new in zip(old_ids, new_ids, strict=True) if old not in new_ids}
    return stand_ins


def _belong_together(first: Ask, later: Ask) -> bool:
    return isinstance(first, Roll) and isinstance(later, Roll) and first.together and later.together
