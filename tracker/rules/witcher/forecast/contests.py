"""The chance that one open-ended roll beats another, or a DC, by some margin."""

from functools import lru_cache

from tracker.dice.chances import Chances, mapped
from tracker.rules.witcher.fighter import Battle

_MOST_TENS = 8  # in a row; what lies beyond has a chance of 1 in 10⁹


def reaches(scene: Battle, bonus: int, margin: int, *, against: int, rolled: bool = True) -> float:
    """`against` is the other side's bonus, or with no roll its DC."""
    return _reaches(bonus, margin, against, rolled, scene.setting("fumble-one") == "kept")


@lru_cache(maxsize=4096)
def _reaches(bonus: int, margin: int, against: int, rolled: bool, keeps_one: bool) -> float:
    other = _totals(against, keeps_one) if rolled else {against: 1.0}
    at_least = _at_least(bonus, keeps_one)
    return sum(chance * at_least.get(total + margin, total + margin < 0) for total, chance in other.items())


@lru_cache(maxsize=256)
def _at_least(bonus: int, keeps_one: bool) -> Chances:
    totals, chance, result = _totals(bonus, keeps_one), 0.0, {}
    for total in range(max(totals), -1, -1):
        chance = result[total] = chance + totals.get(total, 0.0)
    return result


@lru_cache(maxsize=256)
def _totals(bonus: int, keeps_one: bool) -> Chances:
    rolled_on = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(_MOST_TENS + 1) for face in range(1, 10)}
    swings = {swing: chance for swing, chance in rolled_on.items() if swing != 1}
    swings |= {keeps_one - fumble: chance / 10 for fumble, chance in rolled_on.items()}
    return mapped(swings, lambda swing: max(bonus + swing, 0))
