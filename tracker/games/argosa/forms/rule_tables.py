"""The tables that stand under a rule's text, worked out from what the rules themselves use."""

from collections.abc import Callable
from itertools import groupby

from tracker.games.argosa.rows.basics import Build
from tracker.games.argosa.sheet.profile import modifier_of
from tracker.rules.content import Content
from tracker.rules.views import Lines

_USUAL_SCORES = range(3, 23)


def _modifiers(content: Content) -> Lines:
    lines = []
    for modifier, scores in groupby(_USUAL_SCORES, modifier_of):
        lowest, *_, highest = scores
        lines.append((f"{lowest}-{highest}", f"{modifier:+}"))
    return tuple(lines)


def _builds(content: Content) -> Lines:
    builds = sorted(content.all(Build).values(), key=lambda build: build.hd)
    return tuple((f"HD {each.hd}", f"AC {each.ac} · damage {each.damage} · Luck {each.luck}") for each in builds)


RULE_TABLES: dict[str, Callable[[Content], Lines]] = {"modifiers": _modifiers, "builds": _builds}
