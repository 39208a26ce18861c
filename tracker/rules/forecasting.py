"""What a game gives the forecasts, as `forecast.odds.ODDS` and `forecast.tactics.TACTICS` in its package."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from tracker.dice.asks import Answer, Ask, Choice, Roll, Source
from tracker.dice.chances import thrown
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.scene import Scene

T = TypeVar("T")

NEGLIGIBLE = 1e-10  # a chance not worth following
_MOST_STEPS = 6_000_000


class Odds(NamedTuple):
    """Of a whole attack: `hit` and `critical` are the chances that any of its blows is one."""

    hit: float = 0.0
    critical: float = 0.0
    kill: float = 0.0  # dead when the attack is over
    mean_damage: float = 0.0  # misses count as 0
    down: float = 0.0  # dead, dying or knocked out


class GameOdds(NamedTuple):
    of_attack: Callable[[Scene[Any], Data], Odds]
    options: Callable[[Scene[Any], Data], Iterable[tuple[str, Data]]]  # to compare: a label, and the attack's args


class Tactics(NamedTuple):
    turn: Callable[[Scene[Any], Any], Iterator[Command]]  # each is run before the next is asked for
    takes_part: Callable[[Any], bool]  # a horse or a cart does not
    is_fighting: Callable[[Any], bool]  # a side has lost when none of it is
    lasting_wounds: Callable[[Scene[Any], Any], list[str]]
    unused: str  # what a real table would also do
    aftermath: Callable[[Scene[Any]], Iterable[Command]] = lambda scene: ()  # settles who lives, once it is over
    before_next: Callable[[Scene[Any]], Iterable[Command]] = lambda scene: ()  # as any turn ends


class Budget:
    """Bounds the work on one attack, so that a hundred attackers are refused in a second or two, and do not hang."""

    def __init__(self) -> None:
        self._steps = _MOST_STEPS

    def spend(self, steps: int) -> None:
        """A step is about one multiplication of two chances."""
        self._steps -= steps
        if self._steps < 0:
            raise Refusal("That attack can go too many ways for exact odds: try fewer attackers or dice.")


def opponent(scene: Scene[C], who: C, is_fighting: Callable[[C], bool]) -> C | None:
    """It keeps to one until that one falls, then picks at random among those with the fewest on them already."""
    everyone = scene.combatants
    last = scene.find(who.habits.get("target", ""))
    if last and last.side != who.side and is_fighting(last):
        return last
    taken = [each.habits.get("target") for each in everyone if each.side == who.side and is_fighting(each)]
    faced = {each.id: taken.count(each.id) for each in everyone if each.side != who.side and is_fighting(each)}
    if not faced:
        return None
    fewest = min(faced.values())
    id = scene.choose(Choice("target", tuple(id for id, number in faced.items() if number == fewest), "target"))
    scene.update(who, habits=who.habits | {"target": id})
    return scene.find(id)


def on_any_target(each_target: Sequence[Odds]) -> Odds:
    def any_of(chances: Iterable[float]) -> float:
        none = 1.0
        for chance in chances:
            none *= 1 - chance
        return min(max(1 - none, 0.0), 1.0)

    hit, critical, kill, damage, down = zip(*each_target, strict=True)
    return Odds(any_of(hit), any_of(critical), any_of(kill), sum(damage), any_of(down))


class _Twos:
    """Every die shows 2, which neither fumbles nor rolls on."""

    def answer(self, ask: Ask) -> Answer:
        if isinstance(ask, Roll):
            return Answer(ask.name, faces=tuple(min(sides, 2) for sides in dice(ask.dice).sides))
        return Answer(ask.name, word=ask.default or ask.options[0]) if isinstance(ask, Choice) else Answer(ask.name)

    def offers(self, name: str) -> bool:
        return False


def sandbox(scene: Scene[C], combatants: Iterable[C], source: Source | None = None) -> Scene[C]:
    """A throwaway scene in which to try a real rule. By default its dice are fixed."""
    fight = evolve(scene.head, combatants=tuple(combatants))
    return Scene(scene.rules, fight, scene.content, source or _Twos(), quiet=True)


class _Fork(Exception):
    def __init__(self, ask: Roll | Choice) -> None:
        self.ask = ask


class _Path(_Twos):
    def __init__(self, answers: Sequence[Answer], follows: Callable[[Roll | Choice], bool]) -> None:
        self._answers = iter(answers)
        self._follows = follows

    def answer(self, ask: Ask) -> Answer:
        is_random = isinstance(ask, Roll) or (isinstance(ask, Choice) and not ask.default)
        if not isinstance(ask, Roll | Choice) or not is_random or not self._follows(ask):
            return super().answer(ask)
        if answer := next(self._answers, None):
            return answer
        raise _Fork(ask)


def every_way(
    scene: Scene[C],
    combatants: Sequence[C],
    rule: Callable[[Scene[C]], T],
    follows: Callable[[Roll | Choice], bool] = lambda ask: True,
) -> list[tuple[float, T]]:
    """Runs a real rule once for each way that its dice can fall, and gives each result its chance.

    A rule that throws its first roll again has rejected it, so the other ways share that chance.
    """
    ways: list[tuple[float, T]] = []
    paths: list[tuple[float, tuple[Answer, ...], Ask | None]] = [(1.0, (), None)]
    while paths:
        chance, answers, first = paths.pop()
        try:
            ways.append((chance, rule(sandbox(scene, combatants, _Path(answers, follows)))))
        except _Fork as fork:
            if fork.ask != first:
                paths += [(chance * each, (*answers, answer), first or fork.ask) for each, answer in _answers(fork.ask)]
    whole = sum(chance for chance, _ in ways)
    return [(chance / whole, result) for chance, result in ways]


def _answers(ask: Roll | Choice) -> list[tuple[float, Answer]]:
    if isinstance(ask, Choice):
        return [(1 / len(ask.options), Answer(ask.name, word=option)) for option in ask.options]
    return [(chance, Answer(ask.name, total=total)) for total, chance in thrown(ask.dice, ask.bonus).items()]
