"""Giving a command's recorded answers back to it, each to the question that it first answered.

A history keeps a command's answers as a plain list, in the order in which they were asked for. That order is lost
as soon as a correction makes one blow miss. So the command is first run again as it was, with a `Recorder` as its
source, which learns the place of each answer. From then on an answer is found only by its place.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from random import Random

from attrs import Factory, define

from tracker.dice.asks import Answer, Ask, Roll
from tracker.dice.occasions import Occasion, Place, occasion_with_stand_ins
from tracker.dice.sources import TrackerDice, fit_answer
from tracker.errors import Refusal


@define
class Recording:
    answers: dict[Place, Answer] = Factory(dict)
    # This many times on an occasion, the rule looked for an answer of this name before it asked, and there was one.
    offered: Counter[tuple[Occasion, str]] = Factory(Counter)

    def with_stand_ins(self, stand_ins: Mapping[str, str]) -> "Recording":
        """A stand-in takes over the answers of the one that it replaces, wherever it has none of its own."""
        answers = {place.with_stand_ins(stand_ins): answer for place, answer in self.answers.items()}
        offered = Counter(
            (occasion_with_stand_ins(occasion, stand_ins), name) for occasion, name in self.offered.elements()
        )
        own = {place: answer for place, answer in self.answers.items() if place.with_stand_ins(stand_ins) == place}
        return Recording(answers | own, offered)


def still_fitting(ask: Ask, answer: Answer | None) -> Answer | None:
    """An earlier answer as this question can use it, or None if a change has made the question another."""
    if answer is None or (isinstance(ask, Roll) and answer.faces and answer.dice != ask.dice):
        return None
    try:
        return fit_answer(ask, answer).answer
    except Refusal:
        return None


def answered_place(ask: Ask, place: Place, answered: Collection[Place]) -> Place:
    """Where this question's answer is kept. That of a shared roll may lie with another blow, which asked first."""
    if place in answered or not (isinstance(ask, Roll) and ask.shared):
        return place
    return next((each for each in answered if (each.name, each.roller) == (place.name, place.roller)), place)


class Recorder:
    """A source that hands a history's answers out in their order, and notes where each one went."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self.recording = Recording()
        self._unused = list(answers)
        # The rules may have been mended since the history was written, and ask for more. Those dice are not kept.
        self._spare_dice = TrackerDice(Random(0))

    def offers(self, name: str, occasion: Occasion) -> bool:
        """Only what the GM typed can have been on offer. Once it was, the tracker may have rolled the rest."""
        given = [answer for answer in self._unused if not answer.blank]
        was_typed = any(answer.name == name and answer.typed for answer in given)
        comes_next = (occasion, name) in self.recording.offered and bool(given) and given[0].name == name
        if was_typed or comes_next:
            self.recording.offered[occasion, name] += 1
        return was_typed or comes_next

    def answer(self, ask: Ask, place: Place) -> Answer:
        recorded = next((each for each in self._unused if (each.name, each.who) == (place.name, place.roller)), None)
        if recorded:
            self._unused.remove(recorded)
            self.recording.answers[place] = recorded
        return self._spare_dice.complete(ask, still_fitting(ask, recorded))


class Replay:
    """A source that gives each recorded answer once, to its own question. The tracker rolls whatever is new."""

    def __init__(self, recording: Recording, dice: TrackerDice) -> None:
        self._unused = dict(recording.answers)
        self._offers_left = recording.offered.copy()
        self._dice = dice
        self.new_rolls = 0

    def offers(self, name: str, occasion: Occasion) -> bool:
        """An answer is offered no more often than it was. One left over from a blow that is gone starts no new one."""
        self._offers_left[occasion, name] -= 1
        is_left = any(place.name == name and place.is_within(occasion) for place in self._unused)
        return is_left and self._offers_left[occasion, name] >= 0

    def take(self, ask: Ask, place: Place) -> Answer | None:
        return self._unused.pop(answered_place(ask, place, self._unused), None)

    def answer(self, ask: Ask, place: Place) -> Answer:
        recorded = still_fitting(ask, self.take(ask, place))
        if recorded is None and isinstance(ask, Roll):
            self.new_rolls += 1
        return self._dice.complete(ask, recorded)
