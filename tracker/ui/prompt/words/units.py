"""A unit of time that is typed after its number, as in `2h` or `90 minutes`."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.model.types import Data
from tracker.rules.ruleset import Param
from tracker.text import counted
from tracker.ui.prompt.words.candidates import Candidate

# These are the parameters that count time, by name, each with its short spellings.
_UNITS = {"rounds": (), "minutes": ("mins",), "hours": ("hrs",), "days": ()}


def counts_time(param: Param) -> bool:
    return param.kind == "number" and param.name in _UNITS


def param_after_a_unit(params: Sequence[Param]) -> Param | None:
    """In `1h30`, the last number is minutes."""
    return next((param for param in params if param.name == "minutes"), None)


class TimeNumber(NamedTuple):
    """The number that was just typed into a parameter that counts time. A unit may yet move it to another."""

    param: Param
    number: int
    # It took the place of this value.
    replaced: int | None
    # The GM went to its parameter on purpose, so in `hours 2 minutes 30` the second name is no unit.
    stays: bool

    def with_each_unit(self, params: Sequence[Param]) -> list[Candidate]:
        candidates = []
        for param in [self.param] if self.stays else filter(counts_time, params):
            label = counted(self.number, param.name.removesuffix("s"))
            candidates.append(Candidate(param, self.number, label, "", (param.name, *_UNITS[param.name]), is_unit=True))
        return candidates

    def take_back(self, chosen: Data) -> None:
        if self.replaced is None:
            chosen.pop(self.param.name, None)
        else:
            chosen[self.param.name] = self.replaced
