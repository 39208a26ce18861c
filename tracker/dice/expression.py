"""Dice as people write them: `2d6+1`, `d10`, `1d6/2`, `(4d6+4)*2`, `7`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal
from tracker.text import quoted

_SPELLINGS = str.maketrans({"к": "d", "д": "d", "k": "d", "×": "*", "x": "*", "−": "-", "–": "-"})
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%)(?:([*/])(\d+))?|(\d+))", re.ASCII)
_MULTIPLIED = re.compile(r"\((.+)\)(?:\*(\d{1,3}))?", re.ASCII)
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
    sides: tuple[int, ...]  # of each die, in the order thrown

    def total(self, faces: Sequence[int]) -> int:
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
    unreadable = Refusal(f"{quoted(written)} is not a number or dice such as 2d6+1.")
    if len(written) > _LONGEST or re.search(r"\d\s+\d", written):
        raise unreadable
    text = "".join(written.lower().translate(_SPELLINGS).split())
    whole = _MULTIPLIED.fullmatch(text)
    body, factor = (whole[1], int(whole[2] or 1)) if whole else (text, 1)
    body = body if body.startswith(("+", "-")) else f"+{body}"
    parts = list(_TERM.finditer(body))
    if not factor or sum(len(part[0]) for part in parts) != len(body):
        raise unreadable
    terms, constant = [], 0
    for sign, number, sides, operator, operand, plain in (part.groups() for part in parts):
        times = factor if sign == "+" else -factor
        if plain:
            constant += times * int(plain)
            continue
        times *= int(operand) if operator == "*" else 1
        over = int(operand) if operator == "/" else 1
        term = Term(int(number or 1), 100 if sides == "%" else int(sides), times, over)
        if not all(term) or (over > 1 and factor > 1):
            raise unreadable
        terms.append(term)
    return _within_limits(text, tuple(terms), constant)


def _within_limits(text: str, terms: tuple[Term, ...], constant: int) -> Dice:
    if sum(term.number for term in terms) > limits.DICE:
        raise Refusal(f"{quoted(text)} is too many dice: the limit is {limits.DICE}.")
    if any(term.sides > limits.DIE_SIDES for term in terms):
        raise Refusal(f"{quoted(text)} has too large a die: the limit is d{limits.DIE_SIDES}.")
    result = Dice(text, terms, constant, tuple(term.sides for term in terms for _ in range(term.number)))
    if max(result.highest, -result.lowest) > limits.NUMBER:
        raise Refusal(f"{quoted(text)} is too large: the limit is {limits.NUMBER:,}.")
    return result
