"""The simulator skips the log and keeps what it has worked out. Neither may change how a fight goes."""

from random import Random

import attrs
import pytest

from tracker.dice.sources import TrackerDice
from tracker.forecast.playout import Playout
from tracker.forecast.results import Tally
from tracker.play.examples import example_start, examples
from tracker.rules.ruleset import Scene

# These fields serve only prompts, warnings and Rescues, which a simulated fight does not have.
FOR_THE_TABLE = {"habits", "acted_in", "action", "extra_action", "defenses", "last_harm", "spent"}


class Simulated(Playout):
    def scene(self, random):
        self.played = super().scene(random)
        return self.played


class Logged(Playout):
    """It plays on a scene like the table's, which keeps a log and starts with nothing worked out."""

    def scene(self, random):
        quiet = super().scene(random)
        self.played = Scene(quiet.rulebook, self.fight, quiet.content, TrackerDice(random))
        return self.played


def how_it_ended(playout, seed):
    """The tally, and the sheet of everyone left alive."""
    tally = Tally()
    playout.play(Random(seed), tally)
    living = [who for who in playout.played.combatants if who.state != "dead"]
    return tally, [attrs.asdict(who, filter=attrs.filters.exclude(*FOR_THE_TABLE)) for who in living]


@pytest.mark.parametrize("casting", [False, True], ids=["weapons only", "casting"])
@pytest.mark.parametrize("example", examples(), ids=lambda example: example.game)
def test_a_simulated_fight_ends_as_a_logged_one_with_the_same_dice(example, casting):
    fight = example_start(example)
    simulated, logged = Simulated(fight, casting), Logged(fight, casting)

    for seed in range(15):
        assert how_it_ended(simulated, seed) == how_it_ended(logged, seed), seed
        assert logged.played.log
