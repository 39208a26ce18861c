"""Reading what the GM types for one roll or choice."""

import re

from attrs import evolve

from tracker.commands.values import bounded_number
from tracker.dice.asks import Answer, Ask, Roll
from tracker.dice.sources import FittedAnswer, fit_answer
from tracker.errors import Refusal
from tracker.ui.prompt.latin import as_latin

_TOTAL_WITH_DIE = re.compile(r"(?P<total>\d+)\s*(?P<letter>[fn])\s*(?P<die>\d+)")
_BETWEEN_NUMBERS = re.compile(r"[\s,+]+")


def read_answer(ask: Ask, text: str, as_die: bool) -> Answer:
    """One number is a total, or the die if `as_die` is set. Several numbers are the dice.

    `6f7` is a total with its fumble die, and `23n19` is a total with its natural roll. Anything else is a word.
    """
    text = text.strip().lower()
    # A refusal calls the question what the prompt calls it.
    as_shown = ask._replace(name=ask.purpose)
    try:
        answer, spare_dice = _fitted(as_shown, text, as_die)
    except Refusal:
        if as_latin(text) == text:
            raise
        answer, spare_dice = _fitted(as_shown, as_latin(text), as_die)
    if spare_dice:
        raise Refusal(f"That is more dice than this roll has: {' '.join(map(str, spare_dice))} left over.")
    return evolve(answer, name=ask.name)


def _fitted(ask: Ask, text: str, as_die: bool) -> FittedAnswer:
    return fit_answer(ask, evolve(_parse_answer(ask, text, as_die), typed=True))


def _parse_answer(ask: Ask, text: str, as_die: bool) -> Answer:
    parts = _TOTAL_WITH_DIE.fullmatch(text)
    if parts:
        total = bounded_number(ask.name, parts["total"])
        die = bounded_number(ask.name, parts["die"])
        return Answer(ask.name, total, fumble=die) if parts["letter"] == "f" else Answer(ask.name, total, natural=die)
    if not (text[:1].isdigit() or text.startswith("-")):
        return Answer(ask.name, word=text, lasts=isinstance(ask, Roll) and ask.switches)
    # The text may be half typed, and so end in a separator or a letter whose number has not come yet.
    numbers = tuple(bounded_number(ask.name, each) for each in _BETWEEN_NUMBERS.split(text.rstrip(",+fn ")))
    if isinstance(ask, Roll) and (as_die or len(numbers) > 1):
        return Answer(ask.name, faces=numbers)
    return Answer(ask.name, numbers[0])
