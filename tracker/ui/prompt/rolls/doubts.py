"""Typed totals that a roll could hardly have given. They are only questioned: the GM's word stands."""

from tracker.dice.asks import Answer, Ask, Roll
from tracker.dice.expression import dice


def lowest_total(roll: Roll) -> int:
    """The least that the roll gives without a fumble."""
    return roll.bonus + (2 if roll.open_ended else dice(roll.dice).lowest)


def _bare_total(ask: Ask, answer: Answer) -> int | None:
    """The total, if it was typed with nothing beside it to explain it."""
    is_bare = isinstance(ask, Roll) and answer.typed and not answer.fumble and not answer.natural
    return answer.total if is_bare else None


def may_be_the_die(ask: Ask, answer: Answer) -> bool:
    """Whether the number is too low for the total, and is a face of the roll's one die."""
    total = _bare_total(ask, answer)
    if total is None or not isinstance(ask, Roll):
        return False
    sides = dice(ask.dice).sides
    return len(sides) == 1 and 1 <= total <= sides[0] and total < lowest_total(ask)


def warning_about(ask: Ask, answer: Answer) -> str:
    """It is empty if the roll can give this answer."""
    total = _bare_total(ask, answer)
    if total is None or not isinstance(ask, Roll) or not dice(ask.dice).sides:
        return ""
    lowest, highest = max(lowest_total(ask), 0), max(dice(ask.dice).highest + ask.bonus, 0)
    if ask.open_ended:
        if total >= lowest:
            return ""
        return f"{ask.purpose} is under {lowest} only on a fumble. For example, {total}f7 says that its die showed 7."
    if lowest <= total <= highest:
        return ""
    return f"{ask.purpose} cannot total {total}; it gives {lowest} to {highest}."
