"""What many fights came to. Only counts are kept, so memory does not grow with the runs, nor does order matter."""

from collections import Counter
from typing import NamedTuple

from attrs import Factory, astuple, define, frozen

from tracker.forecast.intervals import interval_of, margin_of
from tracker.model.types import Data

MOST_ROUNDS = 100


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
    # Each spell, item and ability was used in this many fights.
    used: Counter[str] = Factory(Counter)

    @property
    def runs(self) -> int:
        return self.endings.total()

    def __add__(self, other: "Tally") -> "Tally":
        pairs = zip(astuple(self, recurse=False), astuple(other, recurse=False), strict=True)
        return Tally(*(own + more for own, more in pairs))


@frozen
class Forecast:
    tally: Tally
    # These are the party's names, by id.
    names: dict[str, str]
    seed: int
    # More runs were asked for than were played while the simulation goes on, or if it was stopped.
    asked: int
    # These name the spells, items and abilities that the fight has.
    at_hand: tuple[str, ...] = ()

    @property
    def unused(self) -> list[str]:
        return [name for name in self.at_hand if not self.tally.used[name]]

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
    def interval(self) -> tuple[float, float]:
        return interval_of(self.party_wins, self.runs)

    @property
    def margin(self) -> float:
        return margin_of(self.party_wins, self.runs)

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
            "interval": [round(end, 4) for end in self.interval],
            "unfinished": self.unfinished,
            "deaths": self.deaths,
            "wounds": self.wounds,
            "median_rounds": self.median_rounds,
            "rounds": dict(sorted(self.tally.rounds.items())),
            "hp_left": dict(sorted(self.tally.hp_left.items())),
            "seed": self.seed,
            "unused": ", ".join(self.unused),
        }


class Sweep(NamedTuple):
    """A forecast for each number of one kind of foe. The fight itself has the `present` number."""

    kind: str
    present: int
    forecasts: dict[int, Forecast]

    @property
    def unused(self) -> list[str]:
        """What was used against none of the numbers."""
        lists = [forecast.unused for forecast in self.forecasts.values()]
        return [name for name in next(iter(lists), []) if all(name in each for each in lists)]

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
