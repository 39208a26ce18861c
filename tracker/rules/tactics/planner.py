"""Choosing the best of a combatant's powers, and using it."""

from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.rules.common.mechanisms import castings
from tracker.rules.ruleset import Scene
from tracker.rules.tactics.estimates import Estimates, Judge
from tracker.rules.tactics.powers import Estimate, Moment, Power, caught_in_an_area
from tracker.rules.tactics.worth import Balance, Strength

# The estimates are rough, so a power must look this much better than the weapon, and be worth this much at all.
_CLEARLY_BETTER = 1.35
_LEAST_WORTH = 0.5


class Attack(NamedTuple):
    """The attack that a power must beat. Its key tells it from the same combatant's other attacks."""

    key: str
    outcomes: Estimate


class _Plan(NamedTuple):
    worth: float
    power: Power
    targets: list[Combatant]


class Planner:
    """It serves all the playings of one fight."""

    def __init__(self, start: Scene[Any], judge: Judge) -> None:
        names = (name for who in start.combatants if judge.is_fighting(who) for name in judge.names(start, who))
        self.at_hand = tuple(dict.fromkeys(names))
        self.used: set[str] = set()
        self._judge = judge
        self._estimates = Estimates(start, judge)

    def use_best(
        self, scene: Scene[Any], who: Combatant, moment: Moment, opponent: Combatant, attack: Attack | None = None
    ) -> bool:
        """Use the power that looks best for this moment, if any beats the attack. Say whether one was used."""
        powers = [each for each in self._estimates.powers(scene, who) if each.moment == moment]
        if not powers:
            return False
        who = scene.now(who)
        view = _View(scene, self._judge, self._estimates, who, scene.now(opponent))
        if not (view.foes and view.friends):
            return False
        to_beat = view.worth_of_attack(attack) * _CLEARLY_BETTER if attack else 0.0
        plans = view.plans(powers, max(to_beat, _LEAST_WORTH))
        present = len(scene.combatants)
        for _, power, targets in sorted(plans, key=lambda plan: -plan.worth):
            if power.is_ready(scene, who) and attempt(scene, power.command(tuple(each.id for each in targets))):
                self.used.add(power.title)
                if len(scene.combatants) > present:
                    _pick_opponents_anew(scene, view.foes)
                return True
        return False


def _pick_opponents_anew(scene: Scene[Any], side: list[Combatant]) -> None:
    """What is summoned must not be left to strike unopposed."""
    for who in side:
        scene.opponents.pop(who.id, None)


def attempt(scene: Scene[Any], command: Command) -> bool:
    """Run a command, and say whether it was allowed. One that is refused changes nothing, as at the table."""
    before = scene.fight
    try:
        scene.rules.verbs_by_name[command.verb].run(scene, command.args)
    except Refusal:
        scene.go_back_to(before)
        return False
    castings.settle(scene)
    return True


class _View:
    """The fight as one combatant sees it at one moment."""

    def __init__(
        self, scene: Scene[Any], judge: Judge, estimates: Estimates, who: Combatant, opponent: Combatant
    ) -> None:
        self._scene, self._estimates, self._who, self._opponent = scene, estimates, who, opponent
        fighting = list(filter(judge.is_fighting, scene.combatants))
        self.friends = [each for each in fighting if each.side == who.side]
        # Its own opponent comes first, and so wins any tie.
        self.foes = sorted((each for each in fighting if each.side != who.side), key=lambda each: each is not opponent)
        self._damage = {each.id: self._damage_now(each) for each in fighting}
        self._balance = Balance(self._strength(self.friends), self._strength(self.foes))

    def _damage_now(self, who: Combatant) -> float:
        is_disabled = who.effects and not self._scene.viewer.can_act(self._scene, who)
        return 0.0 if is_disabled else self._estimates.usual_damage(self._scene, who)

    def _strength(self, side: list[Combatant]) -> Strength:
        hp, damage = sum(each.hp for each in side), sum(self._damage[each.id] for each in side)
        return Strength(max(len(side), 1), hp, damage)

    def worth_of_attack(self, attack: Attack) -> float:
        return self._worth_on_foe(attack.key, attack.outcomes, self._opponent)

    def plans(self, powers: list[Power], to_beat: float) -> list[_Plan]:
        """Each power at its best targets, if it is worth more there than `to_beat`."""
        plans = [self._plan(power) for power in powers]
        if any(power.binds for power in powers):
            free = (plan.worth for plan in plans if not plan.power.binds and plan.worth > to_beat)
            forgone = (max(free, default=to_beat) - to_beat) * (self._balance.rounds_left - 1)
            plans = [plan._replace(worth=plan.worth - forgone) if plan.power.binds else plan for plan in plans]
        return [plan for plan in plans if plan.worth > (0 if plan.power.is_effortless else to_beat)]

    def _plan(self, power: Power) -> _Plan:
        if power.aim == "foe":
            foes = [self._opponent] if power.moment == "after-a-hit" else self.foes
            rated = [(self._worth_on_foe(power.key, power.outcomes, foe), foe) for foe in foes]
        else:
            rated = [(self._worth_on_friend(power, friend), friend) for friend in self._friends_for(power)]
        reach = caught_in_an_area(len(rated)) if power.reach is None else power.reach
        best = [each for each in sorted(rated, key=lambda each: -each[0])[:reach] if each[0] > 0]
        worth = sum(worth for worth, _ in best) - power.price * self._balance.worth_of_own_hp
        return _Plan(worth, power, [target for _, target in best])

    def _friends_for(self, power: Power) -> list[Combatant]:
        if power.aim == "self":
            return [self._who]
        dying = [each for each in self._scene.combatants if each.state == "dying" and each.side == self._who.side]
        return dying if power.aim == "dying" else self.friends + dying

    def _worth_on_foe(self, key: str, estimate: Estimate, foe: Combatant) -> float:
        outcomes = self._estimates.outcomes(self._scene, key, estimate, self._who, foe)
        return self._balance.on_foe(outcomes, foe, self._damage.get(foe.id, 0.0))

    def _worth_on_friend(self, power: Power, friend: Combatant) -> float:
        if power.aim == "dying":
            outcomes = tuple(power.outcomes(self._scene, self._who, friend))
        else:
            outcomes = self._estimates.outcomes(self._scene, power.key, power.outcomes, self._who, friend)
        damage = self._damage.get(friend.id)
        if damage is None:
            damage = self._estimates.usual_damage(self._scene, friend)
        return self._balance.on_friend(outcomes, friend, damage)
