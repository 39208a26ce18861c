"""Forecasts of one or more fights that sharpen together, as their batches come in."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve

from tracker.forecast.playout import Batch, Playout
from tracker.forecast.pool import Pool
from tracker.forecast.results import Forecast, Tally
from tracker.model.fight import Fight

# Every fight is brought to each of these numbers of runs before any goes further.
_STAGES = (5, 25, 100)
# Work is counted in combatants times runs. Batches start small, so that the first estimate comes soon.
_WORK_IN_THE_FIRST_BATCH = 40
_WORK_IN_A_BATCH = 160

IsLast = Callable[[int, Forecast], bool]
"""Takes a fight's place in the series and its forecast, and says whether the later fights are needless."""


class Series:
    """Each forecast always covers its fight's first runs, so it is what the seed gives for that number of them."""

    def __init__(self, fights: Sequence[Fight[Any]], runs: int, seed: int, casting: bool, is_last: IsLast) -> None:
        self._fights, self._runs, self._seed = fights, runs, seed
        self._casting, self._is_last = casting, is_last
        playout = Playout(fights[0], casting)
        names = {who.id: who.name for who in playout.party}
        self._forecasts = [Forecast(Tally(), names, seed, runs, playout.tactics.at_hand) for _ in fights]
        # These are the places of the fights whose batches are being played, oldest first.
        self._awaited: deque[int] = deque()

    @property
    def forecasts(self) -> list[Forecast]:
        """The forecasts so far, up to the last that is needed."""
        for place, forecast in enumerate(self._forecasts):
            if forecast.runs and self._is_last(place, forecast):
                return self._forecasts[: place + 1]
        return list(self._forecasts)

    def play(self, pool: Pool, on_change: Callable[[], None]) -> None:
        for tally in pool.tallies(self._batches()):
            place = self._awaited.popleft()
            before = self._forecasts[place]
            self._forecasts[place] = evolve(before, tally=before.tally + tally)
            on_change()

    def _batches(self) -> Iterator[Batch]:
        handed_out = [0] * len(self._fights)
        for stage in (*(each for each in _STAGES if each < self._runs), self._runs):
            for place, fight in enumerate(self._fights):
                while (start := handed_out[place]) < stage and self._is_needed(place, stage):
                    handed_out[place] = min(start + _batch_size(fight, start), stage)
                    self._awaited.append(place)
                    yield Batch(fight, self._seed, range(start, handed_out[place]), self._casting)

    def _is_needed(self, place: int, stage: int) -> bool:
        """Only a forecast that has all the stage's runs can rule out later ones, so the cores' pace decides nothing."""
        earlier = enumerate(self._forecasts[:place])
        return not any(forecast.runs >= stage and self._is_last(its_place, forecast) for its_place, forecast in earlier)


def _batch_size(fight: Fight[Any], played: int) -> int:
    combatants = len(fight.combatants)
    return max(min(played, _WORK_IN_A_BATCH // combatants), _WORK_IN_THE_FIRST_BATCH // combatants, 1)
