"""An answer read as the result of its roll, with the sum spelled out."""

from typing import NamedTuple

from tracker.dice.asks import Answer, Roll
from tracker.dice.expression import dice


class Result(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()  # empty when a total was typed
    fumble: int = 0
    natural: int = 0  # as typed beside a total
    word: str = ""  # the GM named the result; the total means nothing


def result_of(roll: Roll, answer: Answer) -> Result:
    if answer.word:
        return Result(0, word=answer.word)
    if answer.total is not None:
        return Result(answer.total, (), answer.fumble, answer.natural)
    faces = answer.faces
    if not roll.open_ended:
        return Result(dice(roll.dice).total(faces) + roll.bonus, faces)
    fumble = sum(faces[1:]) if faces[0] == 1 else 0
    return Result(max(roll.bonus + (-fumble if fumble else sum(faces)), 0), faces, fumble)


def spelled_bonuses(roll: Roll) -> str:
    """`REF 9 + Swordsmanship 8 - aim 6`."""
    parts = [f"{'-' if amount < 0 else '+'} {reason} {abs(amount)}" for reason, amount in roll.bonuses if amount]
    return " ".join(parts).removeprefix("+ ")


def spelled(roll: Roll, result: Result) -> str:
    if result.word:
        return f"{roll.purpose}: {result.word} (GM's ruling)"
    if not result.faces:
        fumble = f", fumble {result.fumble}" if result.fumble else ""
        return f"{roll.purpose} {result.total} (typed{fumble})"
    thrown = f"{roll.dice} [{' '.join(map(str, result.faces))}]"
    if result.fumble:
        thrown = f"fumble {result.fumble} [{' '.join(map(str, result.faces))}]"
    bonuses = spelled_bonuses(roll)
    joint = " - " if result.fumble else " + " if bonuses else ""
    return f"{roll.purpose} {result.total} = {bonuses}{joint}{thrown}"
