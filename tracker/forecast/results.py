"""What many fights came to. Only counts are kept, so memory does not grow with the runs, nor does order matter."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from attrs import Factory, astuple, define, frozen

from tracker.model.types import Data

MOST_ROUNDS = 100
_Z_95 = 1.96


@define
class Tally:
    """How often each thing happened."""

    # A fight is won, lost or unfinished.
    endings: Counter[str] = Factory(Counter)
    rounds: Counter[int] = Factory(Counter)
    # This is in percent of the party's maximum, rounded up.
    hp_left: Counter[int] = Factory(Counter)
    deaths: Counter[str] = Factory(Counter)
    wounds: Counter[str] = Factory(Counter)

    @property
    def runs(self) -> int:
        return self.endings.total()

    def add(self, other: "Tally") -> None:
        for own, more in zip(astuple(self, recurse=False), astuple(other, recurse=False), strict=True):
            own.update(more)


@frozen
class Forecast:
    tally: Tally
    # These are the party's names, by id.
    names: dict[str, str]
    seed: int
    # More runs were asked for than were played if the simulation was cancelled.
    asked: int
    # This says what a real table would do, and the tactics do not.
    unused: str

    @property
    def runs(self) -> int:
        return self.tally.runs

    @property
    def party_wins(self) -> float:
        return self.share(self.tally.endings["won"])

    @property
    def unfinished(self) -> float:
        return self.share(self.tally.endings["unfinished"])

    @property
    def margin(self) -> float:
        """The distance to the far end of the 95% Wilson interval, which stays honest when every fight ends alike."""
        if not self.runs:
            return 1.0
        wins, pull = self.party_wins, _Z_95**2 / self.runs
        centre = (wins + pull / 2) / (1 + pull)
        return abs(centre - wins) + sqrt(pull * wins * (1 - wins) + pull**2 / 4) / (1 + pull)

    @property
    def deaths(self) -> dict[str, float]:
        return {name: self.share(self.tally.deaths[id]) for id, name in self.names.items()}

    @property
    def wounds(self) -> dict[str, float]:
        """Each one's chance of living on with a new lasting wound."""
        return {name: self.share(self.tally.wounds[id]) for id, name in self.names.items()}

    @property
    def median_rounds(self) -> int:
        return _median(self.tally.rounds)

    @property
    def median_hp_left(self) -> int:
        return _median(self.tally.hp_left)

    def share(self, count: int) -> float:
        return count / self.runs if self.runs else 0.0

    def as_json(self) -> Data:
        return {
            "runs": self.runs,
            "party_wins": self.party_wins,
            "margin": round(self.margin, 4),
            "unfinished": self.unfinished,
            "deaths": self.deaths,
            "wounds": self.wounds,
            "median_rounds": self.median_rounds,
            "rounds": dict(sorted(self.tally.rounds.items())),
            "hp_left": dict(sorted(self.tally.hp_left.items())),
            "seed": self.seed,
            "unused": self.unused,
        }


class Sweep(NamedTuple):
    """A forecast for each number of one kind of foe. The fight itself has the `present` number."""

    kind: str
    present: int
    forecasts: dict[int, Forecast]

    def as_json(self) -> Data:
        steps = [{"count": count} | forecast.as_json() for count, forecast in self.forecasts.items()]
        return {"kind": self.kind, "present": self.present, "sweep": steps}


def _median(counts: Counter[int]) -> int:
    passed = 0
    for value in sorted(counts):
        passed += counts[value]
        if 2 * passed >= counts.total():
            return value
    return 0
