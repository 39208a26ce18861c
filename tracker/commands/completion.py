"""What could come next on a half-typed line."""

import re
from typing import Any, NamedTuple

from tracker.commands import names
from tracker.commands.parser import read_positions, verb_named
from tracker.commands.tokens import tokens
from tracker.commands.usage import usage
from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import folded, slug


class Completions(NamedTuple):
    start: int  # where the word being completed begins
    candidates: list[str]
    usage: str = ""


def completions(scene: Scene[Any], line: str) -> Completions:
    start = len(line) - len(re.split(r"[\s,=]", line)[-1])
    before, stub = line[:start], folded(line[start:])
    verb = None
    try:
        if before.strip():
            verb = verb_named(scene, before.split()[0].removeprefix(":"))
        found = _candidates(scene, verb, before) if verb else list(scene.rules.verbs_by_name)
    except Refusal:
        found = []
    matching = [each for each in dict.fromkeys(found) if folded(each).startswith(stub)]
    return Completions(start, matching, f"{usage(verb, brief=True)}: {verb.summary}" if verb else "")


def _candidates(scene: Scene[Any], verb: Verb, before: str) -> list[str]:
    args: Data = {}
    words, pairs = tokens(before.removesuffix(","))
    read_positions(scene, verb, words[1:], args)
    if pairs and re.search(r"=(\S*,)?$", before):
        return _values(scene, verb, pairs[-1].key, args)
    positions = [param for param in verb.params if param.place == "position"]
    if before.endswith(","):
        return _offered(scene, Param("who", "who", many=True), args)
    given = max((place for place, param in enumerate(positions) if param.name in args), default=-1)
    found: list[str] = []
    for param in positions[given + 1 :]:
        found += _offered(scene, param, args)
        if param.required:
            return found
    for param in verb.params:
        if param.kind == "fields":
            return [f"{name}=" for name in _fields(scene, verb, args)]
        if param.place != "position":
            found += _offered(scene, param, args) if param.place == "word" else [f"{param.name}="]
    return found + [f"{name}=" for name in scene.rules.rolls]


def _offered(scene: Scene[Any], param: Param, args: Data) -> list[str]:
    if param.kind != "who":
        return [option.id for option in param.options_for(scene, args)]
    sides = names.groups(scene.combatants, param.fallen) if param.many else []
    return [slug(name) for name in (*(who.name for who in scene.combatants), *(side.label for side in sides))]


def _fields(scene: Scene[Any], verb: Verb, args: Data) -> dict[str, tuple[str, ...]]:
    if verb.name == "rule":
        return {setting.id: tuple(setting.values) for setting in scene.rules.settings}
    return {
        field.id: field.options
        for field in scene.rules.fields(scene, scene.one(args.get("who", ())) or scene.rules.blank())
    }


def _values(scene: Scene[Any], verb: Verb, key: str, args: Data) -> list[str]:
    if verb.param("fields"):
        return list(_fields(scene, verb, args).get(key, ()))
    param = verb.param(key)
    return _offered(scene, param, args) if param else []
