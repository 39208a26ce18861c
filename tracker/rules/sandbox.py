"""Trying a real rule on a throwaway scene: once with fixed dice, or in every way that its dice can fall."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from tracker.dice.asks import Answer, Ask, Choice, Roll, Ruling, Source
from tracker.dice.chances import dice_chances
from tracker.dice.expression import dice
from tracker.dice.occasions import Occasion, Place
from tracker.model.fight import C
from tracker.rules.ruleset import Scene

T = TypeVar("T")


class _Twos:
    """Every die shows 2, which neither fumbles nor rolls on."""

    def answer(self, ask: Ask, place: Place) -> Answer:
        if isinstance(ask, Roll):
            return Answer(ask.name, faces=tuple(min(sides, 2) for sides in dice(ask.dice).sides))
        if isinstance(ask, Choice):
            return Answer(ask.name, word=ask.default or ask.options[0])
        return Answer(ask.name)

    def offers(self, name: str, occasion: Occasion) -> bool:
        return False


def sandbox(scene: Scene[C], combatants: Iterable[C], source: Source | None = None) -> Scene[C]:
    """A throwaway scene in which to try a real rule. By default its dice are fixed."""
    fight = evolve(scene.head, combatants=tuple(combatants))
    return Scene(scene.rulebook, fight, scene.content, source or _Twos(), quiet=True)


class _Unanswered(Exception):
    """The rule has come to a question that this path has no answer for yet."""

    def __init__(self, ask: Roll | Choice) -> None:
        self.ask = ask


class _Path(_Twos):
    """One way for the dice to fall, as far as it has been followed."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._answers = iter(answers)

    def answer(self, ask: Ask, place: Place) -> Answer:
        if isinstance(ask, Ruling) or (isinstance(ask, Choice) and ask.default):
            return super().answer(ask, place)
        if answer := next(self._answers, None):
            return answer
        raise _Unanswered(ask)


def every_way(scene: Scene[C], combatants: Sequence[C], rule: Callable[[Scene[C]], T]) -> list[tuple[float, T]]:
    """Run a real rule once for each way that its dice can fall, and give each result its chance.

    A rule that throws its first roll again has rejected it, so the other ways share that chance.
    """
    ways: list[tuple[float, T]] = []
    paths: list[tuple[float, tuple[Answer, ...], Ask | None]] = [(1.0, (), None)]
    while paths:
        chance, answers, first_ask = paths.pop()
        try:
            ways.append((chance, rule(sandbox(scene, combatants, _Path(answers)))))
        except _Unanswered as unanswered:
            if unanswered.ask == first_ask:
                continue
            for its_chance, answer in _answers(unanswered.ask):
                paths.append((chance * its_chance, (*answers, answer), first_ask or unanswered.ask))
    whole = sum(chance for chance, _ in ways)
    return [(chance / whole, result) for chance, result in ways]


def _answers(ask: Roll | Choice) -> list[tuple[float, Answer]]:
    if isinstance(ask, Choice):
        return [(1 / len(ask.options), Answer(ask.name, word=option)) for option in ask.options]
    return [(chance, Answer(ask.name, total=total)) for total, chance in dice_chances(ask.dice, ask.bonus).items()]
