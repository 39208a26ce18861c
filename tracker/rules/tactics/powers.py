"""A spell, an item or an ability as the simulator sees it: how it is used, and what it is likely to do."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, Literal, NamedTuple

from tracker import limits
from tracker.dice.expression import dice
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.model.durations import seconds_in
from tracker.rules.arguments import Ids
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import BaseConsequence, Lasting

_MOST_IN_AN_AREA = 4
EVERYONE = limits.COMBATANTS


class Outcome(NamedTuple):
    """One thing that may befall a target. What is good for the target is above 0, and what is bad is below."""

    chance: float = 1.0
    # It does nothing to one who has this effect already. If it `cures` the effect, it does nothing to any other.
    effect: str = ""
    cures: bool = False
    # The target gains these hit points at once, and is spared this much damage.
    hp: float = 0.0
    shield: float = 0.0
    # In each of its rounds, the target gains these hit points, deals this share more, and takes this share less.
    hp_a_round: float = 0.0
    attack: float = 0.0
    defense: float = 0.0
    rounds: float = 0.0

    def as_cure(self, chance: float) -> "Outcome":
        """What ending this effect is worth."""
        return Outcome(chance, self.effect, True, 0, 0, -self.hp_a_round, -self.attack, -self.defense, self.rounds)


Outcomes = tuple[Outcome, ...]
# It takes a scene, the user and the target.
Estimate = Callable[[Scene[Any], Any, Any], Iterable[Outcome]]
Moment = Literal["before-acting", "action", "after-a-hit"]


class Power(NamedTuple):
    """One way to use a spell, an item or an ability."""

    # No other power of the same user has this key.
    key: str
    # The forecast names it so, if it is never used. What anybody can do, such as resting, has no title.
    title: str
    # "dying" is a friend who is dying. Its outcomes depend on how far gone that friend is, and are never kept.
    aim: Literal["foe", "friend", "self", "dying"]
    command: Callable[[Ids], Command]
    outcomes: Estimate
    # It says whether the user can pay for it now, and is allowed it.
    is_ready: Callable[[Scene[Any], Any], bool]
    # It reaches this many. With None it is an area.
    reach: int | None = 1
    moment: Moment = "action"
    # Using it is about as bad as losing this many hit points.
    price: float = 0.0
    # While it lasts, its user can cast nothing else.
    binds: bool = False
    # It costs nothing and needs no deed, so it is used however little it does.
    is_effortless: bool = False


def caught_in_an_area(foes: int) -> int:
    """There is no map, so an area catches half of the foes, rounded up, and no friend."""
    return min((foes + 1) // 2, _MOST_IN_AN_AREA)


def mean_of(written: str) -> float:
    thrown = dice(written or "0")
    return (thrown.lowest + thrown.highest) / 2


def mean(scene: Scene[Any], formula: str, origin: Origin, who: Combatant) -> float:
    return mean_of(numbers.dice_of(scene, formula, origin, who)) if formula else 0.0


def mean_rounds(scene: Scene[Any], timed: BaseConsequence | Lasting, origin: Origin, who: Combatant) -> float:
    """How long it lasts on average. With no time given, that is for ever."""
    if not (timed.rounds or timed.minutes or timed.hours or timed.days):
        return inf
    days, hours, minutes = (round(mean(scene, each, origin, who)) for each in (timed.days, timed.hours, timed.minutes))
    return scene.rounds_in(seconds_in(days, hours, minutes)) + mean(scene, timed.rounds, origin, who)


def rounds_of_effect(
    scene: Scene[Any], result: BaseConsequence, lasting: Lasting | None, origin: Origin, who: Combatant
) -> float:
    """How long a result's effect lasts, by the result's own time or by that of the casting which keeps it."""
    if result.until:
        return 1
    own = mean_rounds(scene, result, origin, who)
    return mean_rounds(scene, lasting, origin, who) if own == inf and result.kept and lasting else own


def shared_outcomes(
    scene: Scene[Any], result: BaseConsequence, chance: float, lasting: Lasting | None, origin: Origin, who: Combatant
) -> Iterable[Outcome]:
    """The parts of a result that are the same in every game: healing, a summons and a change of sides."""
    if result.heal:
        yield Outcome(chance, hp=mean(scene, result.heal, origin, who))
    # A summons that lasts for good needs time or a corpse, and is no deed for a fight.
    if result.summons and lasting:
        yield Outcome(chance, attack=1, rounds=mean_rounds(scene, lasting, origin, who))
    if result.changes_side:
        rounds = mean_rounds(scene, lasting, origin, who) if lasting else inf
        yield Outcome(chance, attack=-2, rounds=1 if lasting and lasting.contested else rounds)
