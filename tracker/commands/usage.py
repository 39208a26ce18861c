"""Writing a command out: how its verb is used, or what one command did."""

from typing import Any

from tracker.dice.asks import Answer
from tracker.model.command import Command
from tracker.rules.fields import field_text
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import cut_short

_LONGEST_LINE = 200
_PLACEHOLDERS = {"number": "N", "amount": "DICE", "who": "WHO"}


def usage(verb: Verb, brief: bool = False) -> str:
    """A brief usage leaves out the rare parameters."""
    params = [param for param in verb.params if not (brief and param.rare)]
    return " ".join([verb.name, *map(_placeholder, params)])


def _placeholder(param: Param) -> str:
    if param.kind == "fields":
        text = "NAME=VALUE…"
    elif param.kind == "flag":
        text = param.name
    elif param.place == "named":
        text = f"{param.name}={_PLACEHOLDERS.get(param.kind, 'WORD')}"
    elif param.is_a_sheet:
        text = "MONSTER-OR-CHARACTER"
    else:
        text = param.name.upper()
    return text if param.required else f"[{text}]"


def command_line(scene: Scene[Any], command: Command) -> str:
    """The command as a line, without its rolls. Undo shows it, to say what was taken back."""
    parts = [command.verb]
    for param in scene.rules.verbs_by_name[command.verb].params:
        value = command.args.get(param.name)
        if value is not None and value is not False:
            parts += _argument_words(scene, param, value)
    line = " ".join(parts)
    return cut_short(line, _LONGEST_LINE)


def answer_text(answer: Answer) -> str:
    """An answer as it would be typed on a line."""
    if answer.faces:
        return f"{answer.name}.die={','.join(map(str, answer.faces))}"
    return f"{answer.name}={answer.word or answer.total}"


def _argument_words(scene: Scene[Any], param: Param, value: Any) -> list[str]:
    if param.kind == "fields":
        return [f"{key}={_in_quotes(field_text(each))}" for key, each in value.items()]
    if param.kind == "who":
        text = ", ".join(_name_of(scene, id) for id in value)
    elif param.kind == "flag":
        text = param.name
    elif isinstance(value, list):
        text = ", ".join(value)
    else:
        text = str(value)
    return [f"{param.name}={_in_quotes(text)}" if param.place == "named" else text]


def _name_of(scene: Scene[Any], id: str) -> str:
    who = scene.find(id)
    return who.name if who else id


def _in_quotes(text: str) -> str:
    return f'"{text}"' if " " in text else text
