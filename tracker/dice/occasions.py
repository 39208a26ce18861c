"""Where in a command a question stands, so that its answer can be given to it again and to no other."""

from collections.abc import Mapping
from typing import NamedTuple


class Part(NamedTuple):
    """One blow, turn or the like: what it is, whom it concerns, and how many such came before it."""

    what: str
    who: str
    number: int


Occasion = tuple[Part, ...]
"""The parts of a command that a question is inside, the outermost first: Ana's attack, and its second blow at Bo."""


class Place(NamedTuple):
    occasion: Occasion
    name: str
    # A choice, a ruling and a roll that is nobody's have no roller.
    roller: str
    # This many questions of the same name and roller came before it on this occasion.
    number: int

    def is_within(self, occasion: Occasion) -> bool:
        return self.occasion[: len(occasion)] == occasion

    def with_stand_ins(self, stand_ins: Mapping[str, str]) -> "Place":
        """The same place in a command where other combatants have taken these ones' parts."""
        roller = stand_ins.get(self.roller, self.roller)
        return self._replace(occasion=occasion_with_stand_ins(self.occasion, stand_ins), roller=roller)


NOWHERE = Place((), "", "", 0)
"""The place of a question that will never be asked again."""


def occasion_with_stand_ins(occasion: Occasion, stand_ins: Mapping[str, str]) -> Occasion:
    return tuple(part._replace(who=stand_ins.get(part.who, part.who)) for part in occasion)
