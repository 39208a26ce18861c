"""The chance that one open-ended roll beats another, or a DC, by some margin."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tracker.dice.chances import Chances, mapped
from tracker.games.witcher.sheet.fighter import WitcherScene

_MOST_TENS = 8  # in a row; what lies beyond has a chance of 1 in 10⁹
_ROLLED_ON = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(_MOST_TENS + 1) for face in range(1, 10)}


class Contest(NamedTuple):
    bonus: int
    against: int  # the other side's bonus, or with no roll its DC
    is_opposed: bool
    keeps_one: bool  # a fumble's natural 1 is added

    @classmethod
    def of(cls, scene: WitcherScene, bonus: int, against: int, is_opposed: bool) -> "Contest":
        return cls(bonus, against, is_opposed, scene.setting("fumble-one") == "kept")


@lru_cache(maxsize=4096)
def reaches(contest: Contest, margin: int) -> float:
    totals = _totals(contest.bonus, contest.keeps_one)
    return sum(chance * _at_most(contest, total - margin) for total, chance in totals.items())


def fumbled_failures(contest: Contest, margin: int) -> Chances:
    """The chance of fumbling and falling short, by the die that follows the natural 1."""
    return {
        die: chance / 10 * (1 - _at_most(contest, max(contest.bonus + contest.keeps_one - die, 0) - margin))
        for die, chance in _ROLLED_ON.items()
        if chance > 1e-4
    }


def _at_most(contest: Contest, total: int) -> float:
    """The chance that the other side gets no more than this."""
    if not contest.is_opposed:
        return contest.against <= total
    return _running_sums(contest.against, contest.keeps_one).get(total, total > max(contest.against, 0))


@lru_cache(maxsize=256)
def _running_sums(bonus: int, keeps_one: bool) -> Chances:
    totals = _totals(bonus, keeps_one)
    span = range(min(totals), max(totals) + 1)
    return dict(zip(span, accumulate(totals.get(total, 0.0) for total in span), strict=True))


@lru_cache(maxsize=256)
def _totals(bonus: int, keeps_one: bool) -> Chances:
    swings = {swing: chance for swing, chance in _ROLLED_ON.items() if swing != 1}
    swings |= {keeps_one - fumble: chance / 10 for fumble, chance in _ROLLED_ON.items()}
    return mapped(swings, lambda swing: max(bonus + swing, 0))
