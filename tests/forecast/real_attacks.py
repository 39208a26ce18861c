"""Many real attacks, to hold the computed odds against."""

import re
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from tracker.commands.parser import parse
from tracker.dice.sources import TrackerDice
from tracker.forecast.odds import attack_odds
from tracker.rules.ruleset import Scene

# The odds leave out what a defender's fumble does to it.
FUMBLES = 0.01


class Watched(Scene):
    """It keeps only what is said of the living."""

    def __init__(self, *args):
        super().__init__(*args)
        self.said = []

    def say(self, kind, text, *steps, actor=None, target=None, by=None, amount=0, **_):
        actor = actor or by
        if not (target and target.state == "dead"):
            self.said.append((kind, text, actor and actor.id, target and target.id, amount))

    def _ask(self, ask):
        return self._source.complete(ask, None)


def args_of(table, words):
    return parse(table.session.scene(), f"attack {words}").args


def odds_of(table, words):
    return attack_odds(table.session.scene(), args_of(table, words))


def sampled(table, words, attacks):
    """Hit, critical, kill and damage, for each attack."""
    session, args, dice = table.session, args_of(table, words), TrackerDice(Random(words))
    for _ in range(attacks):
        scene = Watched(session.rules, session.fight, session.content, dice)
        session.rules.verbs_by_name["attack"].run(scene, args)
        own = [each for each in scene.said if each[2] in args["who"] and each[3] in args["target"]]
        yield (
            any(kind == "attack" and re.search(", (critical )?hit|finishes off", text) for kind, text, *_ in own),
            any(re.search("critical (hit|on)", text) for _, text, *_ in own),
            any(who.state == "dead" for who in scene.many(args.get("target", ()))),
            sum(amount for kind, *_, amount in own if kind == "damage"),
        )


def assert_odds_hold(table, words, attacks=800):
    """Within four standard errors."""
    odds = odds_of(table, words)
    figures = zip(odds._fields, odds, zip(*sampled(table, words, attacks), strict=True), strict=False)
    for name, computed, seen in figures:
        spread = pstdev(seen) if name == "mean_damage" else sqrt(max(computed * (1 - computed), 0))
        assert fmean(seen) == pytest.approx(computed, abs=4 * spread / sqrt(attacks) + FUMBLES), name
