"""A modifier as content writes it, and as it bears on a combatant."""

import re
from functools import cache
from typing import Annotated, NamedTuple

from tracker.errors import Refusal
from tracker.model.types import Id
from tracker.text import quoted, with_plain_minus

# An effect changes these once, as it is gained, and gives them back as it ends. Both games have them.
MAX_HP = "max-hp"
TEMPORARY_HP = "temp-hp"

_FRACTIONS = {(1, 2): "½", (1, 4): "¼", (3, 4): "¾"}
_BY_STRENGTH = r"(?P<sign>[+-])(?:(?P<times>\d{1,3})\*)?(?:amount|rank)(?:/(?P<over>[1-9]\d?))?"


class Factor(NamedTuple):
    """A multiplier that rounds down."""

    times: int = 1
    over: int = 1

    def of(self, value: int) -> int:
        return value * self.times // self.over

    def __str__(self) -> str:
        if self in _FRACTIONS:
            return _FRACTIONS[self]
        return f"×{self.times}" if self.over == 1 else f"×{self.times}/{self.over}"


class Adjustment(NamedTuple):
    """What a written modifier means."""

    add: int = 0
    # This is added for each whole `step` of the effect's strength, or of the ability's rank.
    per_amount: int = 0
    step: int = 1
    factor: Factor | None = None

    def size(self, amount: int) -> int:
        return self.add + self.per_amount * (amount // self.step)


class Modifier(NamedTuple):
    """One change to one number, with its reason."""

    reason: str
    add: int = 0
    factor: Factor | None = None
    limb: str = ""
    # This is the id of the combatant who caused it.
    by: str = ""


@cache
def factor(written: str) -> Factor:
    """Read a multiplier as content writes it, such as `x2` or `x1/2`."""
    found = re.fullmatch(r"[x×*]?\s*(\d{1,3})(?:/([1-9]\d?))?", written.strip().lower())
    if not found:
        raise Refusal(f'expected a multiplier such as "x2" or "x1/2", found {quoted(written)}.')
    return Factor(int(found[1]), int(found[2] or 1))


@cache
def adjustment(written: str | int) -> Adjustment:
    """Read a modifier as content writes it: a number, a multiplier, or a form such as `-amount` or `+2*rank/3`."""
    text = with_plain_minus(str(written)).strip().lower()
    if isinstance(written, int) or re.fullmatch(r"[+-]?\d{1,4}(\.0)?", text):
        return Adjustment(add=int(text.removesuffix(".0")))
    if found := re.fullmatch(_BY_STRENGTH, text.replace(" ", "")):
        return Adjustment(per_amount=int(found["sign"] + (found["times"] or "1")), step=int(found["over"] or 1))
    if text[:1] in ("x", "×", "*"):
        return Adjustment(factor=factor(text))
    raise Refusal(f'expected a modifier such as -2 or "x1/2", found {quoted(written)}.')


def _check_factor(written: str) -> str:
    factor(written)
    return written


def _check_adjustment(written: str) -> str:
    adjustment(written)
    return written


def _check_addition(written: str | int) -> str | int:
    if adjustment(written).factor:
        raise Refusal(f"expected a modifier such as -2, found {quoted(written)}. This game has no multipliers.")
    return written


FactorText = Annotated[str, _check_factor]
Modifiers = dict[Id, Annotated[str, _check_adjustment]]
# These are the modifiers of a game that only adds and subtracts.
Additions = dict[Id, Annotated[int | str, _check_addition]]
