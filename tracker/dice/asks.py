"""What a rule may ask for, and the answer it gets."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from attrs import frozen

from tracker import limits
from tracker.dice.expression import dice
from tracker.dice.occasions import Occasion, Place


class Bonus(NamedTuple):
    reason: str
    amount: int


def sum_of(bonuses: Iterable[Bonus]) -> int:
    total = 0
    for bonus in bonuses:
        total += bonus.amount
    return total


class Roll(NamedTuple):
    """A request for dice."""

    # A line answers it by this name, as in `attack=17`.
    name: str
    dice: str
    purpose: str
    # The id of whoever rolls it. A roll that is nobody's is left to the tracker.
    who: str = ""
    bonuses: tuple[Bonus, ...] = ()
    # The roll is one die. Its top face rolls again and adds, and a 1 subtracts a second such roll.
    open_ended: bool = False
    # A typed total must be one that the dice can give.
    bounded: bool = False
    # The GM may name one of these results in place of a number.
    words: tuple[str, ...] = ()
    # Each of its words names another roll, to be made in its place.
    switches: bool = False
    # It says what the roll must reach, and the chance of that.
    hint: str = ""
    # No roll of this name depends on another, so a prompt shows them all at once.
    together: bool = False
    # One throw serves several blows. It is asked for by the first that lands, whichever that is.
    shared: bool = False

    @property
    def bonus(self) -> int:
        return sum_of(self.bonuses)

    def next_die(self, faces: Sequence[int]) -> int:
        """The sides of the die that must still be thrown after these faces, or 0."""
        sides, thrown = dice(self.dice).sides, len(faces)
        if thrown < len(sides):
            return sides[thrown]
        if self.open_ended and thrown < limits.EXPLOSIONS:
            fumbled = thrown == 1 and faces[0] == 1
            return sides[0] if fumbled or faces[-1] == sides[0] else 0
        return 0


class Choice(NamedTuple):
    """A request to pick an option. With a default it is a judgement, which a prompt asks for. Without, it is drawn."""

    name: str
    options: tuple[str, ...]
    purpose: str
    default: str = ""
    # These are never drawn. Only the GM can pick one, so a prompt asks whenever there are any.
    otherwise: tuple[str, ...] = ()


class Ruling(NamedTuple):
    """A result that the rules have worked out, and that the GM may replace. It is never asked for."""

    name: str
    value: int | str
    purpose: str
    # A ruling with no options takes a number.
    options: tuple[str, ...] = ()


Ask = Roll | Choice | Ruling


@frozen(slots=False)
class Answer:
    """A total, the faces of the dice or a word. With none of them, a ruling is left as it is."""

    name: str
    total: int | None = None
    faces: tuple[int, ...] = ()
    word: str = ""
    # A total hides the dice, so the GM may give the die after a natural 1, or the die itself, beside it.
    fumble: int = 0
    natural: int = 0
    typed: bool = False
    # A word that switches the roll holds for the roller's later rolls too. A prompt sets this, and a line does not.
    lasts: bool = False
    # These are set once the answer has been used, so that a rerun gives it to the same roll.
    dice: str = ""
    who: str = ""

    @property
    def blank(self) -> bool:
        return self.total is None and not self.faces and not self.word


class Source(Protocol):
    """Whatever answers a rule: the tracker's dice, a line, or a prompt."""

    def answer(self, ask: Ask, place: Place) -> Answer: ...

    def offers(self, name: str, occasion: Occasion) -> bool:
        """Whether an answer of this name was given and is still unused."""
        ...
