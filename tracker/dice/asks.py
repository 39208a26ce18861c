"""What a rule may ask for, and the answer it gets."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from attrs import frozen

from tracker import limits
from tracker.dice.expression import dice


class Bonus(NamedTuple):
    reason: str
    amount: int


class Roll(NamedTuple):
    name: str  # as typed on a line: `attack`, `damage`
    dice: str
    purpose: str
    who: str = ""  # whose roll it is; nobody's is left to the tracker
    bonuses: tuple[Bonus, ...] = ()
    open_ended: bool = False  # one die: its top face rolls on, and a 1 subtracts a second such roll
    bounded: bool = False  # a typed total must be one that the dice can give
    words: tuple[str, ...] = ()  # results that the GM may name in place of a number
    switches: bool = False  # its words name another roll, to be made in its place
    hint: str = ""  # what the roll must reach, and its chance
    together: bool = False  # no roll of this name depends on another, so a prompt shows them all

    @property
    def bonus(self) -> int:
        return sum(bonus.amount for bonus in self.bonuses)

    def next_die(self, faces: Sequence[int]) -> int:
        """The sides of the die that must still be thrown after these faces, or 0."""
        sides = dice(self.dice).sides
        if len(faces) < len(sides):
            return sides[len(faces)]
        if self.open_ended and len(faces) < limits.EXPLOSIONS:
            fumbled = len(faces) == 1 and faces[0] == 1
            return sides[0] if fumbled or faces[-1] == sides[0] else 0
        return 0


class Choice(NamedTuple):
    """With a default it is a judgement, which a prompt asks for. Without one it is drawn at random."""

    name: str
    options: tuple[str, ...]
    purpose: str
    default: str = ""
    otherwise: tuple[str, ...] = ()  # never drawn, but the GM may say so; a prompt asks for that reason


class Ruling(NamedTuple):
    """A result that the rules have worked out, and that the GM may replace. It is never asked for."""

    name: str
    value: int | str
    purpose: str
    options: tuple[str, ...] = ()  # none: a number


Ask = Roll | Choice | Ruling


@frozen
class Answer:
    """A total, the faces of the dice or a word. With none of them, a ruling is left as it is."""

    name: str
    total: int | None = None
    faces: tuple[int, ...] = ()
    word: str = ""
    fumble: int = 0  # the die after a natural 1, which a total hides
    natural: int = 0  # the die itself, where a total leaves it in doubt
    typed: bool = False
    # Set once the answer has been used, so that a rerun gives it to the same roll.
    dice: str = ""
    who: str = ""

    @property
    def blank(self) -> bool:
        return self.total is None and not self.faces and not self.word


class Source(Protocol):
    def answer(self, ask: Ask) -> Answer: ...

    def offers(self, name: str) -> bool:
        """Whether an answer of this name was given and is still unused."""
        ...
