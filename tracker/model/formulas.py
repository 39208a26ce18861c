"""Dice that depend on a rank, a level or the like, such as `{level}d6`, `1d6+{rank/2}` or `{2*rank}`."""

import re
from collections.abc import Callable
from typing import Annotated

from tracker.dice.expression import dice

_PLACEHOLDER = r"\{(?:(?P<times>\d{1,3})\*)?(?P<name>[a-z][a-z-]*)(?:/(?P<over>[1-9]\d?))?\}"
_NO_DICE = r"(?<!\d)0d\d+"


def names_in(formula: str) -> list[str]:
    return [found["name"] for found in re.finditer(_PLACEHOLDER, formula)]


def filled_in(formula: str, value_of: Callable[[str], int]) -> str:
    """The formula as plain dice. A division comes before a multiplication, and rounds down."""
    if "{" not in formula:
        return formula

    def number(found: re.Match[str]) -> str:
        return str(value_of(found["name"]) // int(found["over"] or 1) * int(found["times"] or 1))

    text = re.sub(_PLACEHOLDER, number, formula).replace("+-", "-").replace("--", "+")
    return re.sub(_NO_DICE, "0", text)


def _read_formula(written: str) -> str:
    if "{" not in written:
        return dice(written).text if written else ""
    formula = "".join(written.lower().split())
    dice(filled_in(formula, lambda name: 1))
    return formula


Formula = Annotated[str, _read_formula]
