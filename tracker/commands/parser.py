"""A line of the command language read as a command."""

import re
from typing import Any

from tracker.commands import names, other_games
from tracker.commands.tokens import Pair, Word, joined, tokens
from tracker.commands.usage import usage
from tracker.commands.values import leading_value, value_of, with_answers
from tracker.dice.asks import Answer
from tracker.errors import Refusal, nearest
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import folded, quoted

# Meanings of a bare word: a parameter's name and its value.
Meaning = names.Named[tuple[str, Any]]


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def parse(scene: Scene[Any], line: str) -> Command:
    words, pairs = tokens(line.strip().removeprefix(":"))
    if not words:
        raise Refusal("A line starts with a command, such as add, attack or next.")
    verb = verb_named(scene, words[0].text)
    args: Data = {}
    rest = read_positions(scene, verb, words[1:], args)
    answers = _read_pairs(scene, verb, pairs, args)
    answers += read_words(scene, verb, rest, args)
    if missing := next((param for param in verb.params if param.required and param.name not in args), None):
        what = "A field=value" if missing.kind == "fields" else f"The {missing.name}".replace("The who", "A name")
        raise Refusal(f"{what} is missing: {usage(verb, brief=True)}")
    return Command(verb.name, args, tuple(answers))


def verb_named(scene: Scene[Any], word: str) -> Verb:
    verbs = scene.rules.verbs_by_name
    verb = next((verb for name, verb in verbs.items() if folded(name) == folded(word)), None)
    if verb is None:
        other_games.refuse_their_verb(scene.rules.id, word)
        raise Refusal(f"{quoted(word)} is not a command.{nearest(word, verbs)}")
    return verb


def read_positions(scene: Scene[Any], verb: Verb, words: list[Word], args: Data) -> list[Word]:
    """Fills the positional parameters, and returns the words that are left."""
    for param in (param for param in verb.params if param.place == "position"):
        if not words:
            break
        if not param.required and not _is_meant(scene, verb, param, words, args):
            continue
        if param.kind in ("who", "option"):
            args[param.name], used = leading_value(scene, param, words, args)
        else:
            used = (
                _text_length(words) if param.kind == "text" else _amount_length(words) if param.kind == "amount" else 1
            )
            args[param.name] = value_of(scene, param, joined(words[:used]), args)
        words = words[used:]
    return words


def _is_meant(scene: Scene[Any], verb: Verb, param: Param, words: list[Word], args: Data) -> bool:
    """Whether the next words are this optional parameter's, or belong to something after it."""
    if param.kind in ("number", "amount"):
        return bool(re.fullmatch(r"[-+]?\d+" if param.kind == "number" else r"[-+(]?d?\d.*", words[0].text.lower()))
    if param.kind == "who" and names.exact(
        words, (names.Named(0, c.name, (folded(c.name),)) for c in scene.combatants)
    ):
        return True
    return names.exact(words, meanings(scene, verb, args)) is None


def _text_length(words: list[Word]) -> int:
    """In `create Wren notes=very tall`, `tall` is no part of the name."""
    return next((at for at, word in enumerate(words) if at and word.after_pair), len(words))


def _amount_length(words: list[Word]) -> int:
    """`2d6 + 1` is one amount."""
    used = 1
    while used < len(words) and (words[used].text[:1] in ("+", "-") or words[used - 1].text[-1:] in ("+", "-")):
        used += 1
    return used


def meanings(scene: Scene[Any], verb: Verb, args: Data) -> list[Meaning]:
    found: list[Meaning] = [
        names.named_option(option, (param.name, True if param.kind == "flag" else option.id))
        for param in verb.params
        if param.place == "word"
        for option in param.options_for(scene, args)
    ]
    return found + [names.Named(("", word), word, (folded(word),)) for word in scene.rules.answer_words]


def read_words(scene: Scene[Any], verb: Verb, words: list[Word], args: Data) -> list[Answer]:
    answers: list[Answer] = []
    known = meanings(scene, verb, args) if words else []
    while words := words[words[0].is_comma :] if words else words:
        found = names.best(words, known)
        if found is None:
            advice = nearest(words[0].text, (each.label for each in known)) or f" It is: {usage(verb, brief=True)}"
            if words[0].after_pair and verb.param("fields"):
                advice = ' A value with spaces goes in quotes, as in notes="very tall".'
            raise Refusal(f"{quoted(words[0].text)} means nothing in {verb.name}.{advice}")
        (name, value), used = found
        param = verb.param(name)
        if param is None:
            answers.append(Answer(value, word=scene.rules.answer_words[value], typed=True))
        elif param.many:
            args[name] = list(dict.fromkeys([*args.get(name, []), value]))
        elif args.setdefault(name, value) != value:
            raise Refusal(f"{args[name]} and {value} cannot both be the {name}.")
        words = words[used:]
    return answers


def _read_pairs(scene: Scene[Any], verb: Verb, pairs: list[Pair], args: Data) -> list[Answer]:
    answers: list[Answer] = []
    rolls, takes_fields = scene.rules.rolls, verb.param("fields") is not None
    # A fumble or a natural roll stands beside its total, wherever on the line it was typed.
    for key, text in sorted(pairs, key=lambda pair: pair.key.endswith((".fumble", ".natural"))):
        name, _, form = key.partition(".")
        param = verb.param(key)
        if takes_fields and not (name in rolls and form in ("die", "dice", "fumble", "natural")):
            if key in args.setdefault("fields", {}):
                raise Refusal(f"{quoted(key)} is given twice.")
            args["fields"][key] = text
        elif param and (param.place == "named" or name not in rolls):
            if key in args:
                raise Refusal(f"{key} is given twice.")
            args[key] = value_of(scene, param, text, args)
        elif name in rolls:
            answers = with_answers(answers, key, text)
        else:
            known = [*rolls, *(param.name for param in verb.params if param.place == "named")]
            raise Refusal(f"{quoted(key)} is not a roll or an option of {verb.name}.{nearest(name, known)}")
    return answers
