"""Many real attacks, to hold the computed odds against."""

import re
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from tracker.commands.parser import parse
from tracker.dice.sources import TrackerDice
from tracker.forecast.odds import attack_odds
from tracker.model.log import CRITICAL_ATTACK
from tracker.rules.ruleset import Scene

FIGURES = ("hit", "critical", "kill", "mean_damage", "down")
# The odds leave out what a defender's fumble does to it.
FUMBLES = 0.01
_USUAL_BLOW = 10
_ATTACKS = ("attack", CRITICAL_ATTACK)


class Watched(Scene):
    """It notes the hits and criticals on the living, and the damage that each takes."""

    def __init__(self, *args):
        super().__init__(*args)
        self.said = []
        self._last_amount = 0

    def say(self, kind, text, *steps, actor=None, target=None, by=None, amount=0, **_):
        actor = actor or by
        # The log gives no more non-lethal damage than the target had left to lose, and the odds count all of it.
        if ", non-lethal: " in text:
            kind, amount = "damage", self._last_amount
        if not (target and target.state == "dead"):
            self.said.append((kind, text, actor and actor.id, target and target.id, amount))

    def amount(self, *args, **named):
        self._last_amount = super().amount(*args, **named)
        return self._last_amount

    def overrule_number(self, name, value, purpose):
        self._last_amount = value
        return value

    def _ask(self, ask):
        return self._source.complete(ask, None)


def args_of(table, words):
    return parse(table.session.scene(), f"attack {words}").args


def odds_of(table, words):
    return attack_odds(table.session.scene(), args_of(table, words))


def real_attacks(start, args, seed) -> Iterator[tuple]:
    """The figures of one real attack after another, each made from the same start."""
    dice, fight = TrackerDice(Random(seed)), start.fight
    while True:
        scene = Watched(start.rulebook, fight, start.content, dice)
        start.rules.attack.run(scene, args)
        at_targets = [each for each in scene.said if each[3] in args["target"]]
        own = [(kind, text) for kind, text, actor, *_ in at_targets if actor in args["who"]]
        states = {who.state for who in scene.many(args["target"])}
        yield (
            any(kind in _ATTACKS and re.search(", (critical )?hit|finishes off", text) for kind, text in own),
            any(re.search("critical (hit|on)", text) for _, text in own),
            "dead" in states,
            sum(amount for kind, *_, amount in at_targets if kind == "damage"),
            bool(states - {"up", "fled"}),
        )


def tolerances(odds, attacks):
    """Four standard errors of each figure, and room for a rare hit or miss to have come a few times more."""
    found = {}
    for name, seen in zip(FIGURES, zip(*attacks, strict=True), strict=True):
        computed = getattr(odds, name)
        spread = pstdev(seen) if name == "mean_damage" else sqrt(max(computed * (1 - computed), 0))
        one_attack = _USUAL_BLOW if name == "mean_damage" else 1
        found[name] = 4 * spread / sqrt(len(attacks)) + 3 * one_attack / len(attacks)
    return found


def assert_odds_match(odds, attacks, slack=0.0):
    for (name, tolerance), seen in zip(tolerances(odds, attacks).items(), zip(*attacks, strict=True), strict=True):
        assert fmean(seen) == pytest.approx(getattr(odds, name), abs=tolerance + slack), name


def assert_odds_hold(table, words, attacks=800):
    seen = list(islice(real_attacks(table.session.scene(), args_of(table, words), words), attacks))
    assert_odds_match(odds_of(table, words), seen, FUMBLES)
