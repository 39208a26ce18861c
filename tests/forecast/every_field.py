"""Holding the odds to every field that is declared, so that a new one cannot be forgotten.

A game lists each field as `Moves`, `Said` or `Idle`. A setup is a dict of the parts of an attack, such as its weapon
or its words, and the game's `stage` turns one into a scene and a line.
"""

from itertools import islice
from typing import get_args

from attrs import fields

from tests.forecast.real_attacks import FIGURES, assert_odds_match, real_attacks, tolerances
from tracker.commands.parser import parse
from tracker.forecast.odds import attack_odds
from tracker.rules.content import Content, Row

_SAMPLE_SIZES = (100, 150, 250, 400, 650, 1000, 1600, 2500)
_ADVICE = """The odds have not been held against these: {}.
Add each to FIELDS in this folder's fields.py, in one of three ways.
- If it can change a blow, make the odds follow it by calling the real rule, and add a Moves.
- If the odds cannot follow it, name it in the game's odds/left_out.py, and add a Said.
- If it cannot change a blow, add an Idle that says why."""


class Moves:
    """With this value in this setup, the field moves a figure, and real attacks agree with the odds."""

    def __init__(self, value=True, **setup):
        self.value, self.setup = value, setup


class Said:
    """The odds leave the field out. With this value in this setup, they say so in these words."""

    def __init__(self, words, value=True, **setup):
        self.words, self.value, self.setup = words, value, setup


class Idle:
    """The field cannot change a blow, for this reason."""

    def __init__(self, reason):
        self.reason = reason


def idle(reason, part, names):
    return {f"{part}.{name}": Idle(reason) for name in names.split()}


def of_kind(listed, kind):
    """The names of the listed fields that are of this kind."""
    return [name for name, each in listed.items() if isinstance(each, kind)]


def field_names(part, declared):
    """A row's id, name and text are only words."""
    wording = {each.name for each in fields(Row)}
    return {f"{part}.{each.name}" for each in fields(declared) if each.name not in wording}


def value_names(part, literal):
    return {f"{part}.{value}" for value in get_args(literal) if value}


def assert_all_listed(listed, declared):
    """A name may go on after a comma, to tell a second case of the same field from the first."""
    names = {name.partition(",")[0] for name in listed}
    assert not declared - names, _ADVICE.format(", ".join(sorted(declared - names)))
    assert not names - declared, "These are listed, but no longer declared."


def with_rows(content, rows):
    """The content with these rows added, or put in place of those with the same ids."""
    return Content(lambda kind: {**content.all(kind), **{row.id: row for row in rows if type(row) is kind}}, dict)


def with_field(setup, part, field, value):
    """The setup with one more field set. A tuple, a dict or some words are added to those that it has."""
    if part == "attack" and field in ("who", "target"):
        return setup | {"line": value}
    if part == "attack":
        return setup | {"words": f"{setup.get('words', '')} {value}"}
    present = setup.get(part, {})
    if isinstance(value, tuple) and field in present:
        value = present[field] + value
    elif isinstance(value, dict) and field in present:
        value = present[field] | value
    return setup | {part: present | {field: value}}


def _odds(stage, setup):
    scene, line = stage(setup)
    args = parse(scene, f"attack {line}").args
    return scene, args, attack_odds(scene, args)


def assert_moves(stage, without, given, seed):
    """Sample until the field's effect is twice the tolerance, so that odds which ignored it could not pass."""
    *_, plain = _odds(stage, without)
    scene, args, odds = _odds(stage, given)
    attacks, seen = real_attacks(scene, args, seed), []
    for size in _SAMPLE_SIZES:
        seen += islice(attacks, size - len(seen))
        allowed = tolerances(odds, seen)
        if any(abs(getattr(odds, name) - getattr(plain, name)) > 2 * allowed[name] for name in FIGURES):
            assert_odds_match(odds, seen)
            return
    assert_odds_match(odds, seen)
    raise AssertionError(f"The field hardly moves a figure in this case: {plain} without it, and {odds} with it.")


def assert_said(stage, without, given, words):
    assert words not in _odds(stage, without)[-1].left_out
    assert words in _odds(stage, given)[-1].left_out
