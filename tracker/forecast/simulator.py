"""The present fight played to its end many times, and left untouched."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from random import Random
from typing import Any

from tracker.errors import Refusal
from tracker.forecast import headcount
from tracker.forecast.playout import Batch, Playout
from tracker.forecast.pool import Pool, cores
from tracker.forecast.results import Forecast, Sweep, Tally
from tracker.model.fight import Fight

__all__ = ["Forecast", "Sweep", "simulate", "sweep"]

# It is told how many fights have been played, and out of how many.
Progress = Callable[[int, int], None]
Cancelled = Callable[[], bool]

RUNS = 1000
SWEEP_RUNS = 300
MOST_RUNS = 1_000_000
MOST_JOBS = 64
_HOPELESS = 0.25
# Work is counted in combatants times runs.
_WORK_IN_A_BATCH = 160
_WORK_WORTH_A_PROCESS = 600


def simulate(
    fight: Fight[Any],
    runs: int = RUNS,
    seed: int | None = None,
    progress: Progress | None = None,
    cancelled: Cancelled | None = None,
    *,
    jobs: int | None = None,
    casting: bool = True,
) -> Forecast:
    """Play the fight `runs` times. If it is cancelled, the forecast covers the fights played so far.

    Without `casting`, both sides fight with weapons only: no spells, items, powers or morale.
    """
    _checked_playout(fight, runs)
    (forecast,) = _forecasts([fight], runs, seed, progress, cancelled, jobs, casting)
    return forecast


def sweep(
    fight: Fight[Any],
    runs: int = SWEEP_RUNS,
    seed: int | None = None,
    progress: Progress | None = None,
    cancelled: Cancelled | None = None,
    *,
    jobs: int | None = None,
    casting: bool = True,
    kind: str = "",
    most: int | None = None,
) -> Sweep:
    """Play `runs` fights for each number of the commonest kind of foe, or of `kind`.

    Unless told the `most`, it goes on until the party has little hope, which may be well short of the progress's total.
    """
    is_fighting = _checked_playout(fight, runs).tactics.is_fighting
    members = headcount.of_one_kind([who for who in fight.combatants if who.side == "foe" and is_fighting(who)], kind)
    numbers = headcount.steps(fight, len(members), most)
    fights = [headcount.with_headcount(fight, members, number) for number in numbers]
    swept = Sweep(headcount.kind_of(members[0]), len(members), {})
    with closing(_forecasts(fights, runs, seed, progress, cancelled, jobs, casting)) as forecasts:
        for number, forecast in zip(numbers, forecasts, strict=False):
            if forecast.runs:
                swept.forecasts[number] = forecast
            if most is None and number >= swept.present and forecast.party_wins < _HOPELESS:
                break
    return swept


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


def _forecasts(
    fights: list[Fight[Any]],
    runs: int,
    seed: int | None,
    progress: Progress | None,
    cancelled: Cancelled | None,
    jobs: int | None,
    casting: bool,
) -> Generator[Forecast, None, None]:
    seed = Random().randrange(1_000_000) if seed is None else seed
    playout, done = Playout(fights[0], casting), 0
    unused = playout.tactics.unused(playout.scene(Random(0)))
    names = {who.id: who.name for who in playout.party}
    work = runs * sum(len(fight.combatants) for fight in fights)
    is_cancelled = cancelled or (lambda: False)
    jobs = jobs or min(cores(), work // _WORK_WORTH_A_PROCESS)
    with Pool(min(jobs, runs, MOST_JOBS), is_cancelled) as pool:
        for fight in fights:
            total = Tally()
            for tally in pool.tallies(_batches(fight, runs, seed, casting)):
                total.add(tally)
                done += tally.runs
                if progress:
                    progress(done, runs * len(fights))
            yield Forecast(total, names, seed, runs, unused)
            if total.runs < runs:
                break


def _batches(fight: Fight[Any], runs: int, seed: int, casting: bool) -> Iterator[Batch]:
    size = max(_WORK_IN_A_BATCH // len(fight.combatants), 1)
    return (Batch(fight, seed, range(start, min(start + size, runs)), casting) for start in range(0, runs, size))
