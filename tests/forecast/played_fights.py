"""A few simulated fights, with every command that was run in them."""

from math import sqrt
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from attrs import evolve

from tracker.forecast.playout import Playout
from tracker.forecast.results import Tally
from tracker.forecast.simulator import simulate
from tracker.rules.common import roster
from tracker.rules.ruleset import Verb


class Deed(NamedTuple):
    verb: str
    args: dict
    # The combatants, by id, before the command and after it.
    before: dict
    after: dict

    @property
    def actor(self):
        return self.args["who"][0]


def fights(table, runs=5, casting=True):
    """Each fight as a list of deeds."""
    playout, played, run = Playout(table.session.fight, casting), [], Verb.run

    def recording(verb, scene, args):
        before = {who.id: who for who in scene.combatants}
        run(verb, scene, args)
        played[-1].append(Deed(verb.name, args, before, {who.id: who for who in scene.combatants}))

    with patch.object(Verb, "run", recording):
        for number in range(runs):
            played.append([])
            playout.play(Random(number), Tally())
    return played


def only(verb, fight):
    return [deed for deed in fight if deed.verb == verb]


def deeds(table, verb, runs=5, casting=True):
    return [deed for fight in fights(table, runs, casting) for deed in only(verb, fight)]


def forecast(table, runs=40, **options):
    return simulate(table.session.fight, runs, seed=1, jobs=1, **options)


def assert_wins_half(table, runs, using):
    """A fair fight strays past three standard errors once in 370 seeds."""
    mirrored = forecast(table, runs)

    assert mirrored.tally.used[using] > runs / 2
    assert abs(mirrored.party_wins - 0.5) < 3 * sqrt(0.25 / runs)


def _plays_to_an_end(fight):
    tally = Tally()
    Playout(fight).play(Random(1), tally)
    return tally.runs == 1


def assert_each_can_be_simulated(table, id, changes):
    """Each change is made to one combatant's sheet, for a fight of its own."""
    fight = table.session.fight
    for change in changes:
        changed = tuple(evolve(who, **change) if who.id == id else who for who in fight.combatants)
        assert _plays_to_an_end(evolve(fight, combatants=changed)), change


def assert_each_sheet_can_be_simulated(table):
    playout = Playout(table.session.fight)
    for id in table.session.scene().content.sheets:
        scene = playout.scene(Random(1))
        roster.add(scene, roster.AddArguments(template=id, fields={"side": "foe", "hp": 30}))
        assert _plays_to_an_end(scene.fight), id
