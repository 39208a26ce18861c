"""An answer read as the result of its roll, with the sum spelled out."""

from typing import NamedTuple

from tracker.dice.asks import Answer, Roll, sum_of
from tracker.dice.expression import dice


class Result(NamedTuple):
    total: int
    # There are no faces when a total was typed.
    faces: tuple[int, ...] = ()
    # What was rolled after a natural 1.
    fumble: int = 0
    # The die itself, if it was typed beside a total.
    natural: int = 0
    # If the GM named the result, the total means nothing.
    word: str = ""
    word_lasts: bool = False

    @property
    def is_typed_total(self) -> bool:
        """Whether the GM gave only the total, so that there is no sum to show."""
        return not (self.faces or self.word or self.fumble)


def result_of(roll: Roll, answer: Answer) -> Result:
    if answer.word:
        return Result(0, word=answer.word, word_lasts=answer.lasts)
    if answer.total is not None:
        return Result(answer.total, (), answer.fumble, answer.natural)
    return result_of_faces(roll, answer.faces)


def result_of_faces(roll: Roll, faces: tuple[int, ...]) -> Result:
    bonus = sum_of(roll.bonuses)
    if not roll.open_ended:
        return Result(dice(roll.dice).total(faces) + bonus, faces)
    fumble = sum(faces[1:]) if faces[0] == 1 else 0
    total = bonus - fumble if fumble else bonus + sum(faces)
    return Result(max(total, 0), faces, fumble)


def bonuses_text(roll: Roll) -> str:
    """The bonuses as a sum, such as `REF 9 + Swordsmanship 8 - aim 6`."""
    return " ".join(_term(reason, amount) for reason, amount in roll.bonuses if amount).removeprefix("+ ")


def _term(reason: str, amount: int) -> str:
    """The GM's own effect is named for its number, and `+ attack +2 2` would read as a slip."""
    sign = "-" if amount < 0 else "+"
    if reason.endswith(f"{amount:+}"):
        return f"{sign} {abs(amount)} ({reason})"
    return f"{sign} {reason} {abs(amount)}"


def result_text(roll: Roll, result: Result) -> str:
    """The roll as the log shows it."""
    if result.word:
        return f"{roll.purpose}: {result.word} (GM's ruling)"
    if not result.faces:
        fumble = f", fumble {result.fumble}" if result.fumble else ""
        return f"{roll.purpose} {result.total} (typed{fumble})"
    faces = " ".join(map(str, result.faces))
    bonuses = bonuses_text(roll)
    if result.fumble:
        arithmetic = f"{bonuses} - fumble {result.fumble} [{faces}]"
    elif bonuses:
        arithmetic = f"{bonuses} + {roll.dice} [{faces}]"
    else:
        arithmetic = f"{roll.dice} [{faces}]"
    return f"{roll.purpose} {result.total} = {arithmetic}"
