"""The sources that answer a rule the first time: the tracker's dice, and the rolls that a line gives."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve

from tracker.dice.asks import Answer, Ask, Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.dice.occasions import NOWHERE, Occasion, Place
from tracker.errors import Refusal
from tracker.matching import choose_word
from tracker.text import listed, quoted


class TrackerDice:
    """The tracker rolls every roll, takes the default of every judgement, and overrules nothing."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def answer(self, ask: Ask, place: Place) -> Answer:
        if isinstance(ask, Roll):
            return Answer(ask.name, faces=self.throw(ask), dice=ask.dice, who=ask.who)
        if isinstance(ask, Choice):
            return Answer(ask.name, word=ask.default or self._random.choice(ask.options))
        return Answer(ask.name)

    def offers(self, name: str, occasion: Occasion) -> bool:
        return False

    def complete(self, ask: Ask, given: Answer | None) -> Answer:
        """The given answer, with any dice that it lacks thrown. With none given, the tracker's own answer."""
        if given is None:
            return self.answer(ask, NOWHERE)
        if isinstance(ask, Roll) and given.faces:
            return evolve(given, faces=self.throw(ask, given.faces))
        return given

    def throw(self, roll: Roll, thrown: Sequence[int] = ()) -> tuple[int, ...]:
        """All the faces of the roll, given any that have been thrown already."""
        faces = list(thrown)
        for sides in dice(roll.dice).sides[len(faces) :]:
            faces.append(self._random.randrange(sides) + 1)
        while roll.open_ended and (sides := roll.next_die(faces)):
            faces.append(self._random.randrange(sides) + 1)
        return tuple(faces)


class GivenRolls:
    """The answers of a line. Those of one name are used in the order typed, and the tracker rolls what they lack."""

    def __init__(self, given: Iterable[Answer], dice: TrackerDice) -> None:
        self.unused = list(given)
        self._dice = dice

    def offers(self, name: str, occasion: Occasion) -> bool:
        return any(each.name == name for each in self.unused)

    def answer(self, ask: Ask, place: Place) -> Answer:
        index = next((index for index, each in enumerate(self.unused) if each.name == ask.name), None)
        if index is None:
            return self._dice.answer(ask, place)
        given = self.unused.pop(index)
        answer, spare_faces = fit_answer(ask, given)
        if spare_faces:
            self.unused.insert(index, evolve(given, faces=spare_faces))
        return self._dice.complete(ask, answer)


class FittedAnswer(NamedTuple):
    answer: Answer
    # These faces were given, and are left for the next roll of the same name.
    spare_faces: tuple[int, ...] = ()


def fit_answer(ask: Ask, given: Answer) -> FittedAnswer:
    """Fit what the GM gave to the question, or refuse it."""
    if not isinstance(ask, Roll):
        return FittedAnswer(_fit_choice(ask, given))
    given = evolve(given, dice=ask.dice, who=ask.who)
    if given.word:
        return FittedAnswer(evolve(given, word=_option_named(ask, given.word, ask.words)))
    if given.total is not None:
        _check_total(ask, given.total)
        return FittedAnswer(given)
    used = 0
    while used < len(given.faces) and (sides := ask.next_die(given.faces[:used])):
        if not 1 <= given.faces[used] <= sides:
            raise Refusal(f"{ask.name}: a d{sides} has no face {given.faces[used]}.")
        used += 1
    return FittedAnswer(evolve(given, faces=given.faces[:used]), given.faces[used:] if used else ())


def _check_total(roll: Roll, total: int) -> None:
    thrown = dice(roll.dice)
    lowest, highest = thrown.lowest + roll.bonus, thrown.highest + roll.bonus
    if roll.bounded and not lowest <= total <= highest:
        raise Refusal(f"{roll.name}: {roll.dice} cannot give {total}; it gives {lowest} to {highest}.")
    if total < min(lowest, 0):
        raise Refusal(f"{roll.name}: a total cannot be {total}.")


def _fit_choice(ask: Choice | Ruling, given: Answer) -> Answer:
    if given.blank and isinstance(ask, Ruling):
        return given
    if ask.options:
        options = (*ask.options, *ask.otherwise) if isinstance(ask, Choice) else ask.options
        return Answer(ask.name, word=_option_named(ask, given.word or str(given.total), options), typed=given.typed)
    if given.total is None or given.total < 0:
        raise Refusal(f"{ask.name} takes a number, 0 or more.")
    return given


def _option_named(ask: Ask, word: str, options: Sequence[str]) -> str:
    matches = choose_word(word, options)
    if len(matches) == 1:
        return matches[0]
    wanted = ["a number", *options] if isinstance(ask, Roll) else options
    raise Refusal(f"{ask.name} takes {listed(wanted)}, not {quoted(word)}.")
