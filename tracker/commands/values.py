"""Typed text as the value of a parameter or the answer to a roll."""

import re
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.commands import names
from tracker.commands.tokens import Word, tokens
from tracker.dice.asks import Answer
from tracker.dice.expression import dice
from tracker.errors import Refusal, nearest
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene
from tracker.text import inert, listed, quoted, whole_number, yes_or_no


def value_of(scene: Scene[Any], param: Param, text: str, args: Data) -> Any:
    """The whole text as one value."""
    if param.kind == "number":
        return bounded_number(param.name, text, param.lowest, param.highest)
    if param.kind == "amount":
        return dice(text).text
    if param.kind == "text":
        return inert(text).strip()
    if param.kind == "flag":
        if (flag := yes_or_no(text)) is None:
            raise Refusal(f"{param.name} is yes or no, not {quoted(text)}.")
        return flag
    if param.kind == "option" and param.many:
        return [value_of(scene, param._replace(many=False), part, args) for part in text.split(",")]
    words, pairs = tokens(text)
    if not words or pairs:
        raise Refusal(f"{param.name} needs a name, not {quoted(text)}.")
    value, used = leading_value(scene, param, words, args)
    if used < len(words):
        raise Refusal(f"{param.name}: {quoted(words[used].text)} is not understood.")
    return value


def leading_value(scene: Scene[Any], param: Param, words: list[Word], args: Data) -> tuple[Any, int]:
    """The combatants or the option that the words begin with, and how many words that took."""
    if param.kind == "who":
        ids, used = names.combatants(words, scene.combatants, param.fallen)
        return checked_combatants(param, ids), used
    offered = param.options_for(scene, args)
    found = names.best(words, [names.named_option(option, option.id) for option in offered])
    if found is None:
        ids = [option.id for option in offered]
        advice = nearest(words[0].text, ids) or (f" There is {listed(ids)}." if ids else " There is none to choose.")
        raise Refusal(f"{quoted(words[0].text)} is no {param.name} here.{advice}".replace("no what here", "not there"))
    return found


def checked_combatants(param: Param, ids: list[str]) -> list[str]:
    # Targets may repeat: two of a group can go for the same one.
    ids = ids if param.role == "target" else list(dict.fromkeys(ids))
    if len(ids) > 1 and not param.many:
        raise Refusal(f"{param.name} must be one combatant, not {len(ids)}.")
    return ids


def bounded_number(name: str, text: str, lowest: int | None = None, highest: int | None = None) -> int:
    number = whole_number(text) if "," not in text else None
    if number is None:
        raise Refusal(f"{name} takes a whole number, not {quoted(text)}.")
    lowest = -limits.NUMBER if lowest is None else lowest
    highest = limits.NUMBER if highest is None else highest
    if not lowest <= number <= highest:
        raise Refusal(f"{name} must be from {lowest:,} to {highest:,}, not {number:,}.")
    return number


def _parts(key: str, text: str) -> list[str]:
    parts = [part.strip() for part in text.split(",")]
    if not all(parts):
        raise Refusal(f"{key} needs a value, as in {key}=7.")
    return parts


def with_answers(answers: list[Answer], key: str, text: str) -> list[Answer]:
    """Adds `attack=23`, `attack.die=10,7`, `attack.fumble=7` or `limb=left` to a line's answers."""
    name, _, form = key.partition(".")
    if not form:
        return [*answers, *(_total_or_word(name, part) for part in _parts(key, text))]
    numbers = [bounded_number(key, part, lowest=0) for part in _parts(key, text)]
    if form in ("die", "dice"):
        return [*answers, Answer(name, faces=tuple(numbers), typed=True)]
    if form not in ("fumble", "natural"):
        raise Refusal(f"{quoted(key)} is not understood: after {name} comes .die, .fumble or .natural.")
    answers = list(answers)
    totals = [at for at, each in enumerate(answers) if each.name == name and each.total is not None]
    if len(numbers) > len(totals):
        raise Refusal(f"{key} stands beside a total, as in {name}=5 {key}=7. With no total, give {name}.die.")
    for at, number in zip(totals, numbers, strict=False):
        answers[at] = evolve(answers[at], fumble=number) if form == "fumble" else evolve(answers[at], natural=number)
    return answers


def _total_or_word(name: str, text: str) -> Answer:
    if re.fullmatch(r"[-+−]?[\d.]+", text):
        return Answer(name, total=bounded_number(name, text), typed=True)
    return Answer(name, word=inert(text), typed=True)
