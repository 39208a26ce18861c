"""The odds of one action's attacks, roll by roll, from the same plan as the real ones."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker import limits
from tracker.dice.chances import dice_chances
from tracker.errors import Refusal
from tracker.games.argosa.attack import plan
from tracker.games.argosa.attack.action import gain_from_situations, use_up
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.odds.exchange import Exchange, TargetState, slays_by_default, state_of
from tracker.games.argosa.odds.left_out import left_out
from tracker.games.argosa.odds.sampled import left_out_of_sample
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import checks, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.arguments import to_record, to_stored
from tracker.rules.forecasting import NEGLIGIBLE, Budget, GameOdds, Odds, on_any_target
from tracker.rules.sandbox import sandbox

_STEPS_FOR_A_ROLL = 5000
_STEPS_FOR_A_BRANCH = 20
_MOST_ACTIONS = 100

States = dict[TargetState, float]
# Each attack is its weapon's id and the index of its target.
Attacks = tuple[tuple[str, int], ...]


class _Progress(NamedTuple):
    """How things stand after some of an action's attacks."""

    attacker: Fighter
    states: States
    mean_damage: float


def of_attack(scene: ArgosaScene, stored: Data) -> Odds:
    args = to_record(AttackArguments, stored)
    targets = {target.id: target for target in scene.many(args.target)}
    budget = Budget()
    each_target = [_TargetOdds(scene, target, args, budget).odds() for target in targets.values()]
    return on_any_target(each_target, left_out(scene, args))


class _TargetOdds:
    """Follows the chance of each state of one target through every attacker's action."""

    def __init__(self, scene: ArgosaScene, target: Fighter, args: AttackArguments, budget: Budget) -> None:
        self._scene = scene
        self._target = target
        self._args = args
        self._budget = budget
        self._mean_damage = 0.0

    def odds(self) -> Odds:
        states = {state_of(self._scene, self._target): 1.0}
        for who in self._scene.many(self._args.who):
            states = self._after_attacker(who, states)
        was_dead = self._target.state == "dead"
        return Odds(
            hit=sum(chance for each, chance in states.items() if each.hit),
            critical=sum(chance for each, chance in states.items() if each.critical),
            kill=sum(chance for each, chance in states.items() if each.state == "dead" and not was_dead),
            mean_damage=self._mean_damage,
            down=sum(chance for each, chance in states.items() if each.state not in ("up", "fled")),
        )

    def _after_attacker(self, who: Fighter, before: States) -> States:
        acts = _chance_to_act(self._scene, who, self._args)
        after: States = defaultdict(float)
        if acts < 1:
            after.update({state: chance * (1 - acts) for state, chance in before.items()})
        # Actions that differ only in how many attacks were rolled begin alike, and that part is followed once.
        followed: dict[Attacks, _Progress] = {}
        for share, weapons in _possible_actions(self._scene, who, self._args):
            done = self._after_action(who, weapons, before, followed)
            self._mean_damage += acts * share * done.mean_damage
            for state, chance in done.states.items():
                after[state._replace(gored=False)] += acts * share * chance
        return after

    def _after_action(
        self, who: Fighter, weapons: list[Weapon], before: States, followed: dict[Attacks, _Progress]
    ) -> _Progress:
        scene = sandbox(self._scene, [who])
        gain_from_situations(scene, who, plan.is_ranged(weapons[0], self._args), self._args)
        progress = _Progress(scene.now(who), before, 0.0)
        made: Attacks = ()
        for weapon, target_index in plan.order_of_attacks(weapons, len(self._args.target)):
            made = (*made, (weapon.id, target_index))
            if made not in followed:
                followed[made] = self._after_next_attack(progress, weapon, target_index, is_first=len(made) == 1)
            progress = followed[made]
        return progress

    def _after_next_attack(self, so_far: _Progress, weapon: Weapon, target_index: int, is_first: bool) -> _Progress:
        (target,) = self._scene.many([self._args.target[target_index]])
        later = _after_a_roll(self._scene, so_far.attacker, target, weapon, self._args)
        if target.id != self._target.id:
            return so_far._replace(attacker=later)
        states, damage = self._after_attack(so_far.attacker, later, weapon, so_far.states, is_first)
        return _Progress(later, states, so_far.mean_damage + damage)

    def _after_attack(
        self, who: Fighter, later: Fighter, weapon: Weapon, before: States, is_first: bool
    ) -> tuple[States, float]:
        """Follow one attack, and any more that it earns, which the attacker makes as `later`.

        It gives their mean damage too. Only an action's first attack is made on a target who is not up.
        """
        self._budget.spend(_STEPS_FOR_A_ROLL)
        exchange = Exchange(self._scene, who, self._target, weapon, self._args)
        due = {state: chance for state, chance in before.items() if is_first or state.state == "up"}
        after: States = defaultdict(float, {state: chance for state, chance in before.items() if state not in due})
        due, damage = self._follow_roll(exchange, due, after, may_repeat=True)
        if due:
            exchange = Exchange(self._scene, later, self._target, weapon, self._args)
            for depth in range(1, limits.NESTING + 1):
                due, more = self._follow_roll(exchange, due, after, may_repeat=depth < limits.NESTING)
                damage += more
        return after, damage

    def _follow_roll(self, exchange: Exchange, due: States, finished: States, may_repeat: bool) -> tuple[States, float]:
        """Add the branches of one roll to `finished`. Return those that earn another attack, and the mean damage."""
        damage = 0.0
        again: States = defaultdict(float)
        for state, state_chance in due.items():
            for branch in exchange.branches(state):
                self._budget.spend(_STEPS_FOR_A_BRANCH)
                chance = state_chance * branch.chance
                damage += chance * branch.damage
                if branch.attacks_again and may_repeat and chance > NEGLIGIBLE:
                    again[branch.after] += chance
                else:
                    finished[branch.after] += chance
        return again, damage


def _possible_actions(scene: ArgosaScene, who: Fighter, args: AttackArguments) -> list[tuple[float, list[Weapon]]]:
    """The weapons of the action's attacks, with their chance. There is one list, unless dice give the number."""
    actions: list[tuple[float, list[Weapon]]] = [(1.0, [])]
    for weapon in plan.weapons_of_action(scene, who, args):
        counts = dice_chances(plan.dice_for_attacks(scene, weapon, args) or "1")
        if len(actions) * len(counts) > _MOST_ACTIONS:
            raise Refusal("Too many attacks are rolled for to give exact odds.")
        actions = [
            (share * chance, weapons + plan.repeated(weapon, count))
            for share, weapons in actions
            for count, chance in counts.items()
        ]
    return actions


def _chance_to_act(scene: ArgosaScene, who: Fighter, args: AttackArguments) -> float:
    """The chance that the attacker passes the checks that come first, as one who is burning must."""
    attacker = Profile(scene, who)
    chance = 1.0
    if plan.uses_action(scene, args):
        for influence in attacker.influences:
            if influence.when_acting and not influence.when_acting.damage:
                chance *= checks.chance_to_pass(attacker, influence.when_acting)
    ranged = plan.is_ranged(plan.chosen_weapon(scene, who, args), args)
    charge_check = plan.charge_check(attacker)
    if args.charges and not ranged and charge_check:
        chance *= charge_check.chance
    return chance


def _after_a_roll(scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: AttackArguments) -> Fighter:
    """The attacker without whatever its roll against this target uses up, such as a sneak attack."""
    scene = sandbox(scene, [who, target])
    planned = plan_attack(scene, who, target, weapon, args)
    if not slays_by_default(planned, Profile(scene, target)):
        use_up(scene, planned)
    return scene.now(who)


def options(scene: ArgosaScene, stored: Data) -> Iterator[tuple[str, Data]]:
    for label, args in _alternatives(scene, to_record(AttackArguments, stored)):
        yield label, to_stored(args)


def _alternatives(scene: ArgosaScene, args: AttackArguments) -> Iterator[tuple[str, AttackArguments]]:
    """The attack as it was chosen, then with each word that can change it, then with each other weapon."""
    who = scene.many(args.who)[0]
    weapon = plan.chosen_weapon(scene, who, args)
    yield weapon.title, args
    if args.adv or args.disadv:
        yield "no advantage", replace(args, adv=False, disadv=False)
    if not args.adv:
        yield "adv", replace(args, adv=True, disadv=False)
    if not args.disadv:
        yield "disadv", replace(args, adv=False, disadv=True)
    if weapon.hands == "either" and not args.two_handed:
        yield "two-handed", replace(args, two_handed=True)
    if weapon.instead and not args.instead:
        yield "instead", replace(args, instead=True)
    if weapon.thrown and not weapon.ranged and not args.thrown:
        yield "thrown", replace(args, thrown=True)
    if not weapon.ranged and not args.thrown and not args.charges:
        yield "charge", replace(args, situations=(*args.situations, "charge"))
    for other in gear.usable_weapons(scene, who):
        if other.id != weapon.id and not (other.together and weapon.together):
            yield (
                other.title,
                replace(args, weapon=other.id, two_handed=False, instead=False, thrown=False, melee=False),
            )


ODDS = GameOdds(of_attack, options, left_out_of_sample, mishap_name="mishap")
