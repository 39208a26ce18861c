"""One progress bar for a whole import, of which each stage fills a stretch."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# It is called with how much is done, and how much there is in all.
Progress = Callable[[int, int], None]

_FULL = 100


class _Bar:
    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._shown = 0

    def move_to(self, percent: int) -> None:
        if self._progress and percent > self._shown:
            self._shown = percent
            self._progress(percent, _FULL)


class Stretch(NamedTuple):
    bar: _Bar
    start: float
    length: float

    def fill(self, fraction: float = 1) -> None:
        self.bar.move_to(round(self.start + self.length * fraction))

    def split(self, *weights: float) -> list["Stretch"]:
        unit = self.length / (sum(weights) or 1)
        return [
            Stretch(self.bar, self.start + unit * sum(weights[:place]), unit * weight)
            for place, weight in enumerate(weights)
        ]

    def shared_among(self, things: Collection[T]) -> Iterator[tuple[T, "Stretch"]]:
        """Each thing with an equal part of the stretch, which is filled once the thing is done."""
        for place, thing in enumerate(things):
            length = self.length / len(things)
            part = Stretch(self.bar, self.start + place * length, length)
            yield thing, part
            part.fill()
        self.fill()

    def over(self, things: Collection[T]) -> Iterator[T]:
        return (thing for thing, _ in self.shared_among(things))


def whole_bar(progress: Progress | None) -> Stretch:
    return Stretch(_Bar(progress), 0, _FULL)
