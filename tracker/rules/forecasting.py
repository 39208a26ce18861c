"""What a game gives the forecasts, as `forecast.odds.ODDS` and `forecast.tactics.TACTICS` in its package."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import C
from tracker.model.types import Data
from tracker.rules.ruleset import Scene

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
