"""Dice as people write them: `2d6+1`, `d10`, `1d6/2`, `(4d6+4)*2`, `7`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.text import quoted

# Russian and Polish sheets write a die as к, д or k.
_SPELLINGS = str.maketrans({"к": "d", "д": "d", "k": "d", "×": "*", "x": "*", "−": "-", "–": "-"})
_TERM = re.compile(
    r"(?P<sign>[+-])"
    r"(?:(?P<number>\d*)d(?P<sides>\d+|%)(?:(?P<operator>[*/])(?P<operand>\d+))?|(?P<constant>\d+))",
    re.ASCII,
)
_MULTIPLIED = re.compile(r"\((.+)\)(?:\*(\d{1,3}))?", re.ASCII)
_ENDS_IN_A_NUMBER = re.compile(r"(?P<dice>.*?)(?P<number>(?:^|[+-])\d+)", re.ASCII)
_LONGEST = 100


class Term(NamedTuple):
    """`number` dice, summed, multiplied by `times`, divided by `over` and rounded down."""

    number: int
    sides: int
    times: int = 1
    over: int = 1

    def value(self, face_sum: int) -> int:
        size = face_sum * abs(self.times) // self.over
        return size if self.times > 0 else -size


class Dice(NamedTuple):
    text: str
    terms: tuple[Term, ...]
    constant: int
    # The number of sides of each die, in the order in which they are thrown.
    sides: tuple[int, ...]
    # No term is multiplied, divided or subtracted.
    is_plain_sum: bool

    def total(self, faces: Sequence[int]) -> int:
        if self.is_plain_sum:
            return self.constant + sum(faces)
        total, start = self.constant, 0
        for term in self.terms:
            total += term.value(sum(faces[start : start + term.number]))
            start += term.number
        return total

    @property
    def lowest(self) -> int:
        return self.constant + sum(min(_extremes(term)) for term in self.terms)

    @property
    def highest(self) -> int:
        return self.constant + sum(max(_extremes(term)) for term in self.terms)


def _extremes(term: Term) -> tuple[int, int]:
    return term.value(term.number), term.value(term.number * term.sides)


@lru_cache(maxsize=1024)
def dice(written: str) -> Dice:
    """Read a number or dice, or refuse them."""
    # Spaces are ignored, but `2 6` is surely not 26.
    if len(written) > _LONGEST or re.search(r"\d\s+\d", written):
        raise _unreadable(written)
    text = "".join(written.lower().translate(_SPELLINGS).split())
    body, factor = _split_factor(text)
    if not body.startswith(("+", "-")):
        body = f"+{body}"
    parts = list(_TERM.finditer(body))
    is_fully_read = sum(len(part[0]) for part in parts) == len(body)
    if not factor or not is_fully_read:
        raise _unreadable(written)
    terms, constant = [], 0
    for part in parts:
        times = factor if part["sign"] == "+" else -factor
        if part["constant"]:
            constant += times * int(part["constant"])
            continue
        term = _term(part, times)
        # A term rounds once, at its end, so it cannot stand for a division that is multiplied afterwards.
        if 0 in term or (term.over > 1 and factor > 1):
            raise _unreadable(written)
        terms.append(term)
    return _within_limits(text, tuple(terms), constant)


def with_bonus(written: str, bonus: int) -> str:
    """The dice with a bonus added to their number: `4d6+2` and 2 give `4d6+4`."""
    if not bonus:
        return written
    found = _ENDS_IN_A_NUMBER.fullmatch(dice(written).text)
    if found is None:
        return f"{written}{bonus:+}"
    number = int(found["number"]) + bonus
    if not found["dice"]:
        return str(number)
    return f"{found['dice']}{number:+}" if number else found["dice"]


def _unreadable(written: str) -> Refusal:
    return Refusal(f"{quoted(written)} is not a number or dice such as 2d6+1.")


def _split_factor(text: str) -> tuple[str, int]:
    """`(4d6+4)*2` is `4d6+4`, and 2."""
    found = _MULTIPLIED.fullmatch(text)
    return (found[1], int(found[2] or 1)) if found else (text, 1)


def _term(part: re.Match[str], times: int) -> Term:
    number = int(part["number"] or 1)
    sides = 100 if part["sides"] == "%" else int(part["sides"])
    if part["operator"] == "*":
        return Term(number, sides, times * int(part["operand"]))
    if part["operator"] == "/":
        return Term(number, sides, times, over=int(part["operand"]))
    return Term(number, sides, times)


def _within_limits(text: str, terms: tuple[Term, ...], constant: int) -> Dice:
    if sum(term.number for term in terms) > limits.DICE:
        raise Refusal(f"{quoted(text)} is too many dice: the limit is {limits.DICE}.")
    if any(term.sides > limits.DIE_SIDES for term in terms):
        raise Refusal(f"{quoted(text)} has too large a die: the limit is d{limits.DIE_SIDES}.")
    sides = tuple(term.sides for term in terms for _ in range(term.number))
    result = Dice(text, terms, constant, sides, is_plain_sum=all(term.times == term.over == 1 for term in terms))
    if max(result.highest, -result.lowest) > limits.NUMBER:
        raise Refusal(f"{quoted(text)} is too large: the limit is {limits.NUMBER:,}.")
    return result
