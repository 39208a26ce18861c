"""A command written out: how it is used, and what one did."""

from typing import Any

from tracker.model.command import Command
from tracker.rules.ruleset import Param, Scene, Verb


def usage(verb: Verb, brief: bool = False) -> str:
    params = [param for param in verb.params if not (brief and param.rare)]
    return " ".join([verb.name, *map(_placeholder, params)])


def _placeholder(param: Param) -> str:
    if param.kind == "fields":
        text = "NAME=VALUE…"
    elif param.kind == "flag":
        text = param.name
    elif param.place == "named":
        text = f"{param.name}={ {'number': 'N', 'amount': 'DICE', 'who': 'WHO'}.get(param.kind, 'WORD') }"
    else:
        text = param.name.upper()
    return text if param.required else f"[{text}]"


def written(scene: Scene[Any], command: Command) -> str:
    """The command as a line, without its rolls: what undo says that it took back."""
    parts = [command.verb]
    for param in scene.rules.verbs_by_name[command.verb].params:
        value = command.args.get(param.name)
        if value is None or value is False:
            continue
        if param.kind == "fields":
            parts += [f"{key}={_in_quotes(str(each))}" for key, each in value.items()]
            continue
        if param.kind == "who":
            value = [who.name if (who := scene.find(id)) else id for id in value]
        text = param.name if value is True else ", ".join(value) if isinstance(value, list) else str(value)
        parts.append(f"{param.name}={_in_quotes(text)}" if param.place == "named" else text)
    line = " ".join(parts)
    return line if len(line) <= 200 else f"{line[:199]}…"


def _in_quotes(text: str) -> str:
    return f'"{text}"' if " " in text else text
