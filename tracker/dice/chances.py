"""The chance of each total that dice can give.

The icepool library does this with exact fractions, and the tests hold these functions against it. Importing it would
take half of the time that a prompt has to show its first odds.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.text import quoted

Chances = Mapping[int, float]

MOST_TOTALS = 600


def map_totals(chances: Chances, change: Callable[[int], int]) -> Chances:
    """The chances after each total has gone through `change`."""
    result: defaultdict[int, float] = defaultdict(float)
    for value, chance in chances.items():
        result[change(value)] += chance
    return dict(result)


def sum_chances(first: Chances, second: Chances) -> Chances:
    """The chances of the sum of two separate rolls."""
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
def dice_chances(written: str, bonus: int = 0) -> Chances:
    """The chance of each total of these dice plus the bonus. Empty text stands for no dice."""
    expression = dice(written or "0")
    if max(sum(expression.sides), expression.highest - expression.lowest) > MOST_TOTALS:
        raise Refusal(f"{quoted(written)} is too many dice for exact odds: the limit is {MOST_TOTALS} totals.")
    total: Chances = {expression.constant + bonus: 1.0}
    for term in expression.terms:
        die = dict.fromkeys(range(1, term.sides + 1), 1 / term.sides)
        faces: Chances = {0: 1.0}
        for _ in range(term.number):
            faces = sum_chances(faces, die)
        total = sum_chances(total, map_totals(faces, term.value))
    return total
