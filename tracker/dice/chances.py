"""The chance of each total that dice can give.

icepool does this with exact fractions, and the tests hold these against it, but importing it alone would take half
of the time allowed for the first figure.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.text import quoted

Chances = Mapping[int, float]

MOST_TOTALS = 600


def mapped(chances: Chances, change: Callable[[int], int]) -> Chances:
    result: defaultdict[int, float] = defaultdict(float)
    for value, chance in chances.items():
        result[change(value)] += chance
    return dict(result)


def summed(first: Chances, second: Chances) -> Chances:
    result: defaultdict[int, float] = defaultdict(float)
    for value, chance in first.items():
        for other, other_chance in second.items():
            result[value + other] += chance * other_chance
    return dict(result)


def add_into(total: dict[int, float], chances: Chances, weight: float = 1.0) -> None:
    for value, chance in chances.items():
        total[value] = total.get(value, 0.0) + chance * weight


def mean(chances: Chances) -> float:
    return sum(value * chance for value, chance in chances.items())


@lru_cache(maxsize=256)
def thrown(written: str, bonus: int = 0) -> Chances:
    """No dice at all give the bonus."""
    expression = dice(written or "0")
    if max(sum(expression.sides), expression.highest - expression.lowest) > MOST_TOTALS:
        raise Refusal(f"{quoted(written)} is too many dice for exact odds: the limit is {MOST_TOTALS} totals.")
    total: Chances = {expression.constant + bonus: 1.0}
    for term in expression.terms:
        die = dict.fromkeys(range(1, term.sides + 1), 1 / term.sides)
        faces: Chances = {0: 1.0}
        for _ in range(term.number):
            faces = summed(faces, die)
        total = summed(total, mapped(faces, term.value))
    return total
