"""The chance that one open-ended roll beats another, or a DC, by some margin."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tracker.dice.chances import Chances, map_totals
from tracker.games.witcher.sheet.fighter import WitcherScene

# A roll is followed through this many tens in a row. What lies beyond has a chance of 1 in 10⁹.
_MOST_TENS = 8
_LEAST_FUMBLE_CHANCE = 1e-4
# This is the chance of each total of a d10 that rolls again, and adds, on every 10.
_ROLLED_ON = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(_MOST_TENS + 1) for face in range(1, 10)}


class Contest(NamedTuple):
    bonus: int
    # This is the other side's bonus, or its DC if it does not roll.
    against: int
    is_opposed: bool
    # A fumble's natural 1 is added to the total.
    keeps_one: bool
    # Magic turns aside any total up to this one.
    turned: int | None = None

    @classmethod
    def of(cls, scene: WitcherScene, bonus: int, against: int, is_opposed: bool) -> "Contest":
        return cls(bonus, against, is_opposed, scene.setting("fumble-one") == "kept")


@lru_cache(maxsize=4096)
def reaches(contest: Contest, margin: int) -> float:
    """The chance that the roll beats the other side by at least this margin."""
    totals = _totals(contest.bonus, contest.keeps_one)
    return sum(
        chance * _at_most(contest, total - margin) for total, chance in totals.items() if _gets_through(contest, total)
    )


def fumbled_failures(contest: Contest, margin: int) -> Chances:
    """The chance of fumbling and falling short, by the die that follows the natural 1."""
    failures = {}
    for die, chance in _ROLLED_ON.items():
        if chance > _LEAST_FUMBLE_CHANCE:
            total = max(contest.bonus + _natural_one(contest.keeps_one) - die, 0)
            succeeds = _at_most(contest, total - margin) if _gets_through(contest, total) else 0.0
            failures[die] = chance / 10 * (1 - succeeds)
    return failures


def _gets_through(contest: Contest, total: int) -> bool:
    return contest.turned is None or total > contest.turned


def _natural_one(keeps_one: bool) -> int:
    """What a fumble's natural 1 adds to the total."""
    return 1 if keeps_one else 0


def _at_most(contest: Contest, total: int) -> float:
    """The chance that the other side gets no more than this."""
    if not contest.is_opposed:
        return 1.0 if contest.against <= total else 0.0
    # A total that the table lacks is either above all that the other side can roll, or below it all.
    beyond_the_table = 1.0 if total > max(contest.against, 0) else 0.0
    return _running_sums(contest.against, contest.keeps_one).get(total, beyond_the_table)


@lru_cache(maxsize=256)
def _running_sums(bonus: int, keeps_one: bool) -> Chances:
    totals = _totals(bonus, keeps_one)
    span = range(min(totals), max(totals) + 1)
    return dict(zip(span, accumulate(totals.get(total, 0.0) for total in span), strict=True))


@lru_cache(maxsize=256)
def _totals(bonus: int, keeps_one: bool) -> Chances:
    swings = {swing: chance for swing, chance in _ROLLED_ON.items() if swing != 1}
    swings |= {_natural_one(keeps_one) - fumble: chance / 10 for fumble, chance in _ROLLED_ON.items()}
    return map_totals(swings, lambda swing: max(bonus + swing, 0))
