"""Kinds of value that `plain` checks and tidies as it reads them."""

from collections.abc import Callable
from typing import Annotated, Any

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.text import clean_name, slug

Data = dict[str, Any]


def between(lowest: int, highest: int | None = None) -> Callable[[int], int]:
    def checked(number: int) -> int:
        if number < lowest or (highest is not None and number > highest):
            wanted = f"{lowest} or more" if highest is None else f"{lowest} to {highest}"
            raise Refusal(f"expected {wanted}, found {number}.")
        return number

    return checked


def _dice_text(written: str) -> str:
    return dice(written).text if written else ""


Id = Annotated[str, slug]
Name = Annotated[str, clean_name]
DiceText = Annotated[str, _dice_text]
Count = Annotated[int, between(0)]
Positive = Annotated[int, between(1)]
Percent = Annotated[int, between(0, 100)]
# A number of seconds or rounds, which may be far past the limit on other numbers.
Span = Annotated[int, "a length of time"]
Prose = Annotated[str, "may span lines"]
# Entries of content, by their kind and then by their id.
Definitions = dict[Id, dict[Id, Data]]
