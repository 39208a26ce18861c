"""Reading a line of the command language as a command."""

import re
from typing import Any

from tracker.commands import names, other_games
from tracker.commands.answers import BESIDE_A_TOTAL, ROLL_FORMS, with_answers
from tracker.commands.tokens import Pair, Word, as_typed, tokens
from tracker.commands.usage import usage
from tracker.commands.values import leading_value, value_of
from tracker.dice.asks import Answer
from tracker.errors import Refusal, nearest
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import folded, looks_like_a_number, quoted

_AMOUNT = re.compile(r"[-+(]?d?\d.*", re.IGNORECASE)

# A bare word stands for a parameter and its value or, with no parameter, for the answer to a choice.
Meaning = names.Named[tuple[Param | None, Any]]


def is_blank(line: str) -> bool:
    """Whether the line is empty, or only a comment."""
    return line.lstrip()[:1] in ("", "#")


def parse(scene: Scene[Any], line: str) -> Command:
    words, pairs = tokens(line.strip().removeprefix(":"))
    if not words:
        raise Refusal("A line starts with a command, such as add, attack or next.")
    verb = verb_named(scene, words[0].text)
    args: Data = {}
    rest = read_positions(scene, verb, words[1:], args)
    answers = _read_pairs(scene, verb, pairs, args)
    answers += _read_bare_words(scene, verb, rest, args)
    for param in verb.params:
        if param.required and param.name not in args:
            raise Refusal(f"{_as_missing(param)} is missing: {usage(verb, brief=True)}")
    return Command(verb.name, args, tuple(answers))


def verb_named(scene: Scene[Any], word: str) -> Verb:
    """A verb is never shortened, so that a new one cannot change what an old script means."""
    for verb in scene.rules.verbs:
        if folded(verb.name) == folded(word):
            return verb
    other_games.refuse_their_verb(scene.viewer.id, word)
    raise Refusal(f"{quoted(word)} is not a command.{nearest(word, scene.rules.verbs_by_name)}")


def _as_missing(param: Param) -> str:
    if param.kind == "fields":
        return "A field=value"
    return "A name" if param.name == "who" else f"The {param.name}"


def read_positions(scene: Scene[Any], verb: Verb, words: list[Word], args: Data) -> list[Word]:
    """Put the positional parameters into `args`, and return the words that are left."""
    for param in verb.params:
        if not words:
            break
        if param.place != "position":
            continue
        if not param.required and not _is_meant(scene, verb, param, words, args):
            continue
        if param.kind in ("who", "option"):
            args[param.name], used = leading_value(scene, param, words, args)
        else:
            used = _words_in_value(param, words)
            args[param.name] = value_of(scene, param, as_typed(words[:used]), args)
        words = words[used:]
    return words


def _is_meant(scene: Scene[Any], verb: Verb, param: Param, words: list[Word], args: Data) -> bool:
    """Whether the next words are this optional parameter's, or belong to something after it."""
    if param.kind == "number":
        return looks_like_a_number(words[0].text)
    if param.kind == "amount":
        return bool(_AMOUNT.fullmatch(words[0].text))
    if param.kind == "who" and names.by_whole_name(words, names.named_combatants(scene.combatants)):
        return True
    return names.by_whole_name(words, _meanings(scene, verb, args)) is None


def _words_in_value(param: Param, words: list[Word]) -> int:
    used = 1
    if param.kind == "text":
        # In `create Wren notes=very tall`, `tall` is no part of the name.
        while used < len(words) and not words[used].after_pair:
            used += 1
    elif param.kind == "amount":
        # `2d6 + 1` is three words, and one amount.
        signs = ("+", "-")
        while used < len(words) and (words[used].text.startswith(signs) or words[used - 1].text.endswith(signs)):
            used += 1
    return used


def _meanings(scene: Scene[Any], verb: Verb, args: Data) -> list[Meaning]:
    """Everything that a bare word could stand for on this line."""
    meanings: list[Meaning] = []
    for param in verb.params:
        if param.place == "word":
            for option in param.options_for(scene, args):
                meanings.append(names.named_option(option, (param, True if param.kind == "flag" else option.id)))
    meanings += [names.Named((None, word), word, (word,)) for word in scene.rules.answer_words]
    return meanings


def _read_bare_words(scene: Scene[Any], verb: Verb, words: list[Word], args: Data) -> list[Answer]:
    """Put the words that may come in any order into `args`, and return those among them that answer a choice."""
    answers: list[Answer] = []
    meanings = _meanings(scene, verb, args) if words else []
    while words:
        if words[0].is_comma:
            words = words[1:]
            if not words:
                break
        found = names.by_name_or_start(words, meanings)
        if found is None:
            raise _unknown_word(verb, words[0], meanings)
        param, value = found.value
        if param is None:
            answers.append(Answer(value, word=scene.rules.answer_words[value], typed=True))
        elif param.many:
            args[param.name] = list(dict.fromkeys([*args.get(param.name, []), value]))
        elif args.setdefault(param.name, value) != value:
            raise Refusal(f"{args[param.name]} and {value} cannot both be the {param.name}.")
        words = words[found.words_used :]
    return answers


def _unknown_word(verb: Verb, word: Word, meanings: list[Meaning]) -> Refusal:
    if word.after_pair and verb.form:
        advice = ' A value with spaces goes in quotes, as in notes="very tall".'
    else:
        advice = nearest(word.text, (each.label for each in meanings)) or f" It is: {usage(verb, brief=True)}"
    return Refusal(f"{quoted(word.text)} means nothing in {verb.name}.{advice}")


def _read_pairs(scene: Scene[Any], verb: Verb, pairs: list[Pair], args: Data) -> list[Answer]:
    """Put the `key=value` pairs into `args`, and return those among them that answer a roll."""
    answers: list[Answer] = []
    rolls = scene.rules.rolls
    gatherer = next((each for each in verb.params if each.gathers), None)
    gathered: list[str] = []
    # What stands beside a total is read last, so that it may be typed before that total.
    for key, text in sorted(pairs, key=lambda pair: pair.key.partition(".")[2] in BESIDE_A_TOTAL):
        name, _, form = key.partition(".")
        param = verb.param(key)
        is_surely_a_roll = name in rolls and form in ROLL_FORMS
        if verb.form and not is_surely_a_roll:
            if key in args.setdefault("fields", {}):
                raise Refusal(f"{quoted(key)} is given twice.")
            args["fields"][key] = text
        elif param and (param.place == "named" or name not in rolls):
            if key in args:
                raise Refusal(f"{key} is given twice.")
            args[key] = value_of(scene, param, text, args)
        elif gatherer and not is_surely_a_roll:
            gathered.append(f"{key}={text}")
        elif name in rolls:
            answers = with_answers(answers, key, text)
        else:
            known = [*rolls, *(param.name for param in verb.params if param.place == "named")]
            raise Refusal(f"{quoted(key)} is not a roll or an option of {verb.name}.{nearest(name, known)}")
    if gatherer and gathered:
        args[gatherer.name] = " ".join([args.get(gatherer.name, ""), *gathered]).strip()
    return answers
