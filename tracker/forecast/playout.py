"""One fight played to its end through the real rules, and many of them tallied."""

from collections.abc import Iterable
from contextlib import suppress
from math import ceil
from random import Random
from typing import Any, NamedTuple

from tracker.dice.sources import TrackerDice
from tracker.errors import Refusal
from tracker.forecast.results import MOST_ROUNDS, Tally
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.rules.arguments import Arguments, Who
from tracker.rules.common import turn_order, turns
from tracker.rules.common.mechanisms import castings
from tracker.rules.ruleset import Scene
from tracker.storage.library.shipped import layered_content

_NO_ARGUMENTS = Arguments()


class Batch(NamedTuple):
    """Some of the runs of one simulation, by their numbers."""

    fight: Fight[Any]
    seed: int
    runs: range
    casting: bool = True


class BatchPlayer:
    """It keeps the last batch's playout, with all that has been worked out there, for the next of the same fight."""

    def __init__(self) -> None:
        self._playout: Playout | None = None

    def play(self, batch: Batch) -> Tally:
        """Each run has its own dice, so it does not matter which process plays it, or when."""
        if self._playout is None or (self._playout.fight, self._playout.casting) != (batch.fight, batch.casting):
            self._playout = Playout(batch.fight, batch.casting)
        tally = Tally()
        for run in batch.runs:
            self._playout.play(Random(f"{batch.seed}/{run}"), tally)
        return tally


class Playout:
    def __init__(self, fight: Fight[Any], casting: bool = True) -> None:
        self.fight, self.casting = fight, casting
        self._rulebook = registry.rulebook(fight.ruleset)
        self._content = layered_content(fight.ruleset, fight.house)
        self._start = self._last = Scene(self._rulebook, fight, self._content, TrackerDice(Random(0)), quiet=True)
        for who in fight.combatants:
            self._rulebook.viewer.influences(self._start, who)
        self.tactics = registry.tactics(self.scene(Random(0)), casting)
        present = (who for who in fight.combatants if who.side == "party" and not who.gone)
        self.party = list(filter(self.tactics.takes_part, present))

    def scene(self, random: Random) -> Scene[Any]:
        """The fight at its start, with what earlier playings have worked out about its combatants."""
        dice = TrackerDice(random)
        scene = Scene(self._rulebook, self.fight, self._content, dice, quiet=True)
        scene.throw = dice.throw
        scene.learn_from(self._last)
        scene.learn_from(self._start)
        self._last = scene
        return scene

    def sides_standing(self, scene: Scene[Any]) -> set[str]:
        is_fighting = self.tactics.is_fighting
        return {who.side for who in scene.combatants if is_fighting(who)}

    def play(self, random: Random, tally: Tally) -> None:
        """Play the fight to its end once, and add how it went to the tally."""
        scene = self.scene(random)
        scene.opponents = {who.id: who.habits.get("target", "") for who in scene.combatants}
        if not scene.head.running:
            turns.start(scene, _NO_ARGUMENTS)
        first_round = scene.round
        while self._both_sides_stand(scene) and scene.round - first_round < MOST_ROUNDS:
            self._play_turn(scene)
        tally.endings[self._ending(scene)] += 1
        tally.rounds[min(scene.round - first_round + 1, MOST_ROUNDS)] += 1
        tally.hp_left[self._percent_of_hp_left(scene)] += 1
        if not self._both_sides_stand(scene):
            self._run(scene, self.tactics.aftermath(scene))
        tally.used.update(self.tactics.used)
        self.tactics.used.clear()
        for before in self.party:
            who = scene.now(before)
            if who.state == "dead":
                tally.deaths[who.id] += 1
            elif self._has_new_wound(scene, before, who):
                tally.wounds[who.id] += 1

    def _both_sides_stand(self, scene: Scene[Any]) -> bool:
        is_fighting, first_side = self.tactics.is_fighting, None
        for who in scene.combatants:
            if who.side != first_side and is_fighting(who):
                if first_side:
                    return True
                first_side = who.side
        return False

    def _play_turn(self, scene: Scene[Any]) -> None:
        if who := scene.acting:
            self._run(scene, self.tactics.turn(scene, who))
        self._run(scene, self.tactics.before_next(scene))
        if self._both_sides_stand(scene):
            self._pass_the_turn(scene)
            castings.settle(scene)

    def _ending(self, scene: Scene[Any]) -> str:
        if self._both_sides_stand(scene):
            return "unfinished"
        return "won" if "party" in self.sides_standing(scene) else "lost"

    def _has_new_wound(self, scene: Scene[Any], before: Combatant, after: Combatant) -> bool:
        has = self.tactics.lasting_wounds(scene, after)
        had = self.tactics.lasting_wounds(scene, before) if has else []
        return any(has.count(wound) > had.count(wound) for wound in has)

    def _percent_of_hp_left(self, scene: Scene[Any]) -> int:
        party = [scene.now(who) for who in self.party]
        left = sum(min(max(who.hp, 0), who.max_hp) for who in party if who.state != "dead")
        return ceil(100 * left / sum(who.max_hp for who in party))

    @staticmethod
    def _pass_the_turn(scene: Scene[Any]) -> None:
        """One who had delayed when the fight was copied acts at the first chance."""
        for who in scene.combatants:
            if who.delayed and turn_order.is_waiting(scene, who):
                turns.act(scene, Who(who=(who.id,)))
                return
        turns.next_turn(scene, _NO_ARGUMENTS)

    def _run(self, scene: Scene[Any], commands: Iterable[Command]) -> None:
        for command in commands:
            # What the rules refuse, such as a blow with an arm maimed a moment ago, is an action lost.
            with suppress(Refusal):
                scene.rules.verbs_by_name[command.verb].run(scene, command.args)
            castings.settle(scene)
