"""Reading typed text as the value of a parameter."""

from typing import Any

from tracker import limits
from tracker.commands import names
from tracker.commands.tokens import Word, tokens
from tracker.dice.expression import dice
from tracker.errors import Refusal, nearest
from tracker.matching import plurals_of
from tracker.model.types import Data
from tracker.rules.ruleset import Option, Param, Scene
from tracker.text import inert, listed, quoted, split_list, whole_number, yes_or_no


class UnknownOption(Refusal):
    """The words name none of a parameter's options."""

    def __init__(self, param: Param, words: list[Word], offered: list[Option]) -> None:
        self.param = param
        self.words = words
        ids = [option.id for option in offered]
        advice = nearest(words[0].text, ids) or (f" There is {listed(ids)}." if ids else " There is none to choose.")
        problem = "not there" if param.name == "what" else f"no {param.name} here"
        super().__init__(f"{quoted(words[0].text)} is {problem}.{advice}")


def value_of(scene: Scene[Any], param: Param, text: str, args: Data) -> Any:
    """Read the whole text as the parameter's value."""
    if param.kind == "number":
        return bounded_number(param.name, text, param.lowest, param.highest)
    if param.kind == "amount":
        return dice(text).text
    if param.kind == "text":
        return inert(text).strip()
    if param.kind == "flag":
        flag = yes_or_no(text)
        if flag is None:
            raise Refusal(f"{param.name} is yes or no, not {quoted(text)}.")
        return flag
    if param.kind == "option" and param.many:
        return [value_of(scene, param._replace(many=False), part, args) for part in split_list(text) or [text]]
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
        ids, used = names.combatant_list(words, scene.combatants, param.fallen)
        return checked_combatants(param, ids), used
    offered = param.options_for(scene, args)
    found = names.by_name_or_start(words, [names.named_option(option, option.id) for option in offered])
    if found is None and param.is_a_sheet:
        # Plurals are tried last, so that one can never take a word from another option.
        in_plural = [names.Named(each.id, each.label, tuple(plurals_of(each.label))) for each in offered]
        found = names.by_whole_name(words, in_plural)
    if found is None:
        raise UnknownOption(param, words, offered)
    return found


def checked_combatants(param: Param, ids: list[str]) -> list[str]:
    """The ids with nobody twice, except among targets: two of a group can go for the same one."""
    if param.role != "target":
        ids = list(dict.fromkeys(ids))
    if len(ids) > 1 and not param.many:
        raise Refusal(f"{param.name} must be one combatant, not {len(ids)}.")
    return ids


def bounded_number(name: str, text: str, lowest: int | None = None, highest: int | None = None) -> int:
    # On a line a comma parts a list, so `1,0` is not a spreadsheet's way to write 1.
    number = None if "," in text else whole_number(text)
    if number is None:
        raise Refusal(f"{name} takes a whole number, not {quoted(text)}.")
    lowest = -limits.NUMBER if lowest is None else lowest
    highest = limits.NUMBER if highest is None else highest
    if not lowest <= number <= highest:
        raise Refusal(f"{name} must be from {lowest:,} to {highest:,}, not {number:,}.")
    return number
