"""The present fight played to its end many times, and left untouched."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from tracker.errors import Refusal
from tracker.forecast import headcount
from tracker.forecast.playout import Playout
from tracker.forecast.pool import Pool, cores
from tracker.forecast.results import Forecast, Sweep
from tracker.forecast.series import Series
from tracker.model.fight import Fight

__all__ = ["Forecast", "Sweep", "simulate", "sweep"]

Cancelled = Callable[[], bool]

RUNS = 1000
SWEEP_RUNS = 300
MOST_RUNS = 1_000_000
MOST_JOBS = 64
_HOPELESS = 0.25
# Work is counted in combatants times runs.
_WORK_WORTH_A_PROCESS = 600
# A larger fight takes so long to play that only a worker could be stopped at once.
_MOST_COMBATANTS_PLAYED_HERE = 40


def simulate(
    fight: Fight[Any],
    runs: int = RUNS,
    seed: int | None = None,
    watch: Callable[[Forecast], None] = lambda forecast: None,
    cancelled: Cancelled = lambda: False,
    *,
    jobs: int | None = None,
    casting: bool = True,
) -> Forecast:
    """Play the fight `runs` times, and give `watch` each estimate on the way. If it is cancelled, the last one stands.

    Without `casting`, both sides fight with weapons only: no spells, items, powers or morale.
    """
    _checked_playout(fight, runs)
    series = Series([fight], runs, _own_or_drawn(seed), casting, is_last=lambda place, forecast: True)
    with _pool_for([fight], runs, jobs, cancelled) as pool:
        series.play(pool, lambda: watch(series.forecasts[0]))
    return series.forecasts[0]


def sweep(
    fight: Fight[Any],
    runs: int = SWEEP_RUNS,
    seed: int | None = None,
    watch: Callable[[Sweep], None] = lambda swept: None,
    cancelled: Cancelled = lambda: False,
    *,
    jobs: int | None = None,
    casting: bool = True,
    kind: str = "",
    most: int | None = None,
) -> Sweep:
    """Play `runs` fights for each number of the commonest kind of foe, or of `kind`.

    Unless told the `most`, it goes on until the party has little hope.
    """
    is_fighting = _checked_playout(fight, runs).tactics.is_fighting
    members = headcount.of_one_kind([who for who in fight.combatants if who.side == "foe" and is_fighting(who)], kind)
    numbers = headcount.steps(fight, len(members), most)
    fights = [headcount.with_headcount(fight, members, number) for number in numbers]

    def is_last(place: int, forecast: Forecast) -> bool:
        return most is None and numbers[place] >= len(members) and forecast.party_wins < _HOPELESS

    def so_far() -> Sweep:
        begun = {number: each for number, each in zip(numbers, series.forecasts, strict=False) if each.runs}
        return Sweep(headcount.kind_of(members[0]), len(members), begun)

    series = Series(fights, runs, _own_or_drawn(seed), casting, is_last)
    with _pool_for(fights, runs, jobs, cancelled) as pool:
        series.play(pool, lambda: watch(so_far()))
    return so_far()


def _checked_playout(fight: Fight[Any], runs: int) -> Playout:
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"The number of runs is from 1 to {MOST_RUNS:,}, not {runs:,}.")
    playout = Playout(fight)
    standing = playout.sides_standing(playout.scene(Random(0)))
    for side, lack in (("party", "nobody in the party"), ("foe", "no foe")):
        if side not in standing:
            if any(who.side == side for who in fight.combatants):
                lack += " who can fight"
            raise Refusal(f"There is {lack}: a simulation needs both sides.")
    return playout


def _own_or_drawn(seed: int | None) -> int:
    return Random().randrange(1_000_000) if seed is None else seed


def _pool_for(fights: Sequence[Fight[Any]], runs: int, asked: int | None, cancelled: Cancelled) -> Pool:
    """Asking for one job starts no process, however large the fight."""
    sizes = [len(fight.combatants) for fight in fights]
    worthwhile = max(runs * sum(sizes) // _WORK_WORTH_A_PROCESS, 1)
    jobs = min(asked or min(cores(), worthwhile), runs, MOST_JOBS)
    return Pool(jobs, cancelled, plays_here=asked == 1 or max(sizes) <= _MOST_COMBATANTS_PLAYED_HERE)
