"""Short ways to declare the parameters that many verbs have."""

from collections.abc import Iterable
from typing import Any

from tracker.rules.content import Row
from tracker.rules.ruleset import Option, Options, Param, Suggest, Suits, When


def actor(many: bool = False, suits: Suits | None = None) -> Param:
    return Param("who", "who", hint="who acts", required=True, many=many, role="actor", suits=suits)


def subject(many: bool = True, fallen: bool = False, suits: Suits | None = None) -> Param:
    return Param(
        "who", "who", hint="whom it applies to", required=True, many=many, role="subject", fallen=fallen, suits=suits
    )


def target(many: bool = True, required: bool = True) -> Param:
    return Param("target", "who", hint="whom it is aimed at", required=required, many=many, role="target")


def helper() -> Param:
    return Param("by", "who", "named", "the helper, if it is someone else")


def flag(name: str, hint: str, rare: bool = False, when: When | None = None) -> Param:
    return Param(name, "flag", "word", hint, rare=rare, when=when)


def number(name: str, hint: str, lowest: int | None = 0, highest: int | None = None, rare: bool = False) -> Param:
    return Param(name, "number", "named", hint, lowest=lowest, highest=highest, rare=rare)


def fixed(*ids: str, **hints: str) -> Options:
    """Options that never vary. A keyword gives an option with a hint, and its underscores stand for hyphens."""
    hinted = dict.fromkeys(ids, "") | {id.replace("_", "-"): hint for id, hint in hints.items()}
    options = [Option(id, id, hint) for id, hint in hinted.items()]
    return lambda scene, args: options


def options_of(rows: Iterable[Row]) -> list[Option]:
    return [Option(row.id, row.title, row.text) for row in rows]


def rows(kind: type[Row]) -> Options:
    return lambda scene, args: options_of(scene.content.all(kind).values())


def always(value: Any) -> Suggest:
    return lambda scene, args: value
