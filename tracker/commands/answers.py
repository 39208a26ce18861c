"""Reading the rolls that a line gives: `attack=23`, `attack.die=10,7`, `attack.fumble=7` or `limb=left`."""

from attrs import evolve

from tracker.commands.values import bounded_number
from tracker.dice.asks import Answer
from tracker.errors import Refusal
from tracker.text import inert, looks_like_a_number, quoted, split_list

# These may follow a roll's name, after a dot.
FACES = ("die", "dice")
BESIDE_A_TOTAL = ("fumble", "natural")
ROLL_FORMS = (*FACES, *BESIDE_A_TOTAL)


def with_answers(answers: list[Answer], key: str, text: str) -> list[Answer]:
    """The line's answers so far, and what this `key=text` adds to them."""
    name, _, form = key.partition(".")
    entries = split_list(text)
    # An empty entry would shift the later ones to the wrong blows.
    if len(entries) <= text.count(","):
        raise Refusal(f"{key} needs a value, as in {key}=7.")
    if not form:
        return [*answers, *(_total_or_word(name, entry) for entry in entries)]
    numbers = [bounded_number(key, entry, lowest=0) for entry in entries]
    if form in FACES:
        return [*answers, Answer(name, faces=tuple(numbers), typed=True)]
    if form in BESIDE_A_TOTAL:
        return _with_dice_beside_totals(answers, name, form, numbers)
    raise Refusal(f"{quoted(key)} is not understood: after {name} comes .die, .fumble or .natural.")


def _total_or_word(name: str, text: str) -> Answer:
    if looks_like_a_number(text):
        return Answer(name, total=bounded_number(name, text), typed=True)
    return Answer(name, word=inert(text), typed=True)


def _with_dice_beside_totals(answers: list[Answer], name: str, form: str, dice: list[int]) -> list[Answer]:
    places = [place for place, each in enumerate(answers) if each.name == name and each.total is not None]
    if len(dice) > len(places):
        key = f"{name}.{form}"
        raise Refusal(f"{key} stands beside a total, as in {name}=5 {key}=7. With no total, give {name}.die.")
    answers = list(answers)
    for place, die in zip(places, dice, strict=False):
        answers[place] = evolve(answers[place], fumble=die) if form == "fumble" else evolve(answers[place], natural=die)
    return answers
