"""The sources that answer a rule: the tracker's dice, and rolls given in advance."""

from collections.abc import Iterable, Sequence
from random import Random

from attrs import evolve

from tracker.dice.asks import Answer, Ask, Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.text import folded, listed, quoted


class TrackerDice:
    """Rolls every roll, takes the default of every judgement and overrules nothing."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def answer(self, ask: Ask) -> Answer:
        if isinstance(ask, Roll):
            return Answer(ask.name, faces=self.finish(ask, ()), dice=ask.dice, who=ask.who)
        if isinstance(ask, Choice):
            return Answer(ask.name, word=ask.default or self._random.choice(ask.options))
        return Answer(ask.name)

    def offers(self, name: str) -> bool:
        return False

    def finish(self, roll: Roll, thrown: Sequence[int]) -> tuple[int, ...]:
        faces = list(thrown)
        while sides := roll.next_die(faces):
            faces.append(self._random.randrange(sides) + 1)
        return tuple(faces)


class GivenRolls:
    """Answers from a line, or recorded from an earlier run. The tracker rolls what they lack."""

    def __init__(self, given: Iterable[Answer], fallback: TrackerDice, rerun: bool = False) -> None:
        self.unused = list(given)
        self._fallback = fallback
        self._rerun = rerun

    def offers(self, name: str) -> bool:
        return any(each.name == name for each in self.unused)

    def answer(self, ask: Ask) -> Answer:
        roller = ask.who if isinstance(ask, Roll) else ""
        named = (index for index, each in enumerate(self.unused) if each.name == ask.name)
        # A recorded roll belongs to the one who rolled it, unless a correction has put another in their place.
        index = min(named, key=lambda at: self._rerun and self.unused[at].who != roller, default=None)
        if index is None:
            return self._fallback.answer(ask)
        given = self.unused.pop(index)
        if self._rerun and isinstance(ask, Roll) and given.faces and given.dice != ask.dice:
            return self._fallback.answer(ask)
        try:
            answer, spare_faces = fitted(ask, given)
        except Refusal:
            if self._rerun:
                return self._fallback.answer(ask)
            raise
        if spare_faces:
            self.unused.insert(index, evolve(given, faces=spare_faces))
        if isinstance(ask, Roll) and answer.faces:
            return evolve(answer, faces=self._fallback.finish(ask, answer.faces))
        return answer


def fitted(ask: Ask, given: Answer) -> tuple[Answer, tuple[int, ...]]:
    """The answer as this question can use it, and the faces that it leaves for the next roll."""
    if not isinstance(ask, Roll):
        return _fitted_option(ask, given), ()
    given = evolve(given, dice=ask.dice, who=ask.who)
    if given.word:
        return evolve(given, word=_option(ask, given.word, ask.words)), ()
    if given.total is not None:
        _check_total(ask, given.total)
        return given, ()
    used = 0
    while used < len(given.faces) and (sides := ask.next_die(given.faces[:used])):
        if not 1 <= given.faces[used] <= sides:
            raise Refusal(f"{ask.name}: a d{sides} has no face {given.faces[used]}.")
        used += 1
    return evolve(given, faces=given.faces[:used]), given.faces[used:] if used else ()


def _check_total(roll: Roll, total: int) -> None:
    thrown = dice(roll.dice)
    lowest, highest = thrown.lowest + roll.bonus, thrown.highest + roll.bonus
    if roll.bounded and not lowest <= total <= highest:
        raise Refusal(f"{roll.name}: {roll.dice} cannot give {total}; it gives {lowest} to {highest}.")
    if total < min(lowest, 0):
        raise Refusal(f"{roll.name}: a total cannot be {total}.")


def _fitted_option(ask: Choice | Ruling, given: Answer) -> Answer:
    if given.blank and isinstance(ask, Ruling):
        return given
    if ask.options:
        options = (*ask.options, *ask.otherwise) if isinstance(ask, Choice) else ask.options
        return Answer(ask.name, word=_option(ask, given.word or str(given.total), options), typed=given.typed)
    if given.total is None or given.total < 0:
        raise Refusal(f"{ask.name} takes a number, 0 or more.")
    return given


def _option(ask: Ask, word: str, options: Sequence[str]) -> str:
    exact = [each for each in options if folded(each) == folded(word)]
    matches = exact or [each for each in options if folded(each).startswith(folded(word))]
    if len(matches) == 1:
        return matches[0]
    wanted = listed([*(["a number"] if isinstance(ask, Roll) else []), *options])
    raise Refusal(f"{ask.name} takes {wanted}, not {quoted(word)}.")
