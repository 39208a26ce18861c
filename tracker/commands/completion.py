"""What could come next on a half-typed line."""

import re
from typing import Any, NamedTuple

from tracker.commands import names
from tracker.commands.parser import read_positions, verb_named
from tracker.commands.tokens import tokens
from tracker.commands.usage import usage
from tracker.errors import Refusal
from tracker.matching import without_accents
from tracker.model.types import Data
from tracker.rules.arguments import Who, to_record
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import slug

_ENDS_A_WORD = re.compile(r"[\s,=]")
_INSIDE_A_VALUE = re.compile(r"=(\S*,)?$")


class Completions(NamedTuple):
    # The place on the line where the word that is being completed begins.
    start: int
    candidates: list[str]
    usage: str = ""


def completions(scene: Scene[Any], line: str) -> Completions:
    last_word = _ENDS_A_WORD.split(line)[-1]
    before = line.removesuffix(last_word)
    verb = None
    try:
        if before.strip():
            verb = verb_named(scene, before.split()[0].removeprefix(":"))
        possible = _words_after(scene, verb, before) if verb else list(scene.rules.verbs_by_name)
    except Refusal:
        possible = []
    typed = without_accents(last_word)
    candidates = [word for word in dict.fromkeys(possible) if without_accents(word).startswith(typed)]
    return Completions(len(before), candidates, f"{usage(verb, brief=True)}: {verb.summary}" if verb else "")


def _words_after(scene: Scene[Any], verb: Verb, before: str) -> list[str]:
    """Every word that could follow the finished part of the line."""
    args: Data = {}
    words, pairs = tokens(before.removesuffix(","))
    read_positions(scene, verb, words[1:], args)
    if pairs and _INSIDE_A_VALUE.search(before):
        return _values_for_key(scene, verb, pairs[-1].key, args)
    if before.endswith(","):
        return _values(scene, Param("who", "who", many=True), args)
    found: list[str] = []
    for param in _positions_left(verb, args):
        found += _values(scene, param, args)
        if param.required:
            return found
    if verb.form:
        return [f"{name}=" for name in _fields(scene, verb, args)]
    for param in verb.params:
        if param.place == "word":
            found += _values(scene, param, args)
        elif param.place == "named":
            found.append(f"{param.name}=")
    return found + [f"{name}=" for name in scene.rules.rolls]


def _positions_left(verb: Verb, args: Data) -> list[Param]:
    """The positional parameters after the last one that has been given."""
    left: list[Param] = []
    for param in verb.params:
        if param.place == "position":
            left = [] if param.name in args else [*left, param]
    return left


def _values(scene: Scene[Any], param: Param, args: Data) -> list[str]:
    if param.kind != "who":
        return [option.id for option in param.options_for(scene, args)]
    groups = names.groups(scene.combatants, param.fallen) if param.many else []
    return [slug(who.name) for who in scene.combatants] + [slug(group.label) for group in groups]


def _fields(scene: Scene[Any], verb: Verb, args: Data) -> dict[str, tuple[str, ...]]:
    """The keys that the verb takes as `key=value`, each with the values that it is known to take."""
    if verb.form == "settings":
        return {setting.id: tuple(setting.values) for setting in scene.viewer.settings}
    who = scene.one(to_record(Who, args).who) or scene.rules.blank()
    return {field.id: field.options for field in scene.rules.fields(scene, who)}


def _values_for_key(scene: Scene[Any], verb: Verb, key: str, args: Data) -> list[str]:
    if verb.form:
        return list(_fields(scene, verb, args).get(key, ()))
    param = verb.param(key)
    return _values(scene, param, args) if param else []
