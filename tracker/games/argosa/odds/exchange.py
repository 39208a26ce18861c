"""One attack roll against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.dice.chances import Chances, dice_chances, map_totals
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.plan import (
    AttackResult,
    Plan,
    attacks_again,
    can_gore,
    can_slay,
    critical_damage,
    hit_damage,
    is_felled,
    is_slain_by_default,
    result_chances,
)
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.harm import conditions, landing, vitals
from tracker.games.argosa.odds.aftereffects import NOTHING, Aftereffect, Fate, both
from tracker.games.argosa.odds.damage_dice import damage_chances
from tracker.games.argosa.odds.riders import HitOdds
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.sandbox import sandbox


class TargetState(NamedTuple):
    """How the target stands, and what the attacks so far have scored."""

    hp: int
    state: str
    can_suffer_trauma: bool
    conditions: frozenset[str] = frozenset()  # The target has gained these from the attacks.
    hit: bool = False
    critical: bool = False
    gored: bool = False  # The present attacker has gored it.


class Branch(NamedTuple):
    """One way that an attack roll can go."""

    chance: float
    after: TargetState
    damage: int = 0
    attacks_again: bool = False


class _Blow(NamedTuple):
    chance: float
    attack_result: AttackResult
    damages: Chances


class _Roll(NamedTuple):
    """The attack roll against the target with some conditions. A roll that `slays` is never made."""

    slays: bool
    blows: list[_Blow]


class Exchange:
    """One attacker's roll with one weapon against one target."""

    def __init__(
        self, scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: AttackArguments
    ) -> None:
        self._scene = scene
        self._args = args
        self._plan = plan_attack(scene, who, target, weapon, args)
        self._victim = Profile(scene, target)
        self._can_gore = can_gore(self._plan, Profile(scene, who))
        self._rolls: dict[frozenset[str], _Roll] = {}
        self._fallen = {knockout: _after_falling(scene, target, knockout) for knockout in (False, True)}
        hits = HitOdds(self._plan, self._victim)
        goring = hits.of_weapon_table() if self._can_gore else NOTHING
        # Each of these is by whether the hit is a Nat 19.
        self._of_hit = {is_nat19: hits.of_hit(is_nat19) for is_nat19 in (False, True)}
        self._of_goring_hit = {is_nat19: both(each, goring) for is_nat19, each in self._of_hit.items()}

    def branches(self, before: TargetState) -> Iterator[Branch]:
        roll = self._roll_given(before.conditions)
        if roll.slays and before.state not in ("dead", "fled"):
            yield Branch(1.0, before._replace(hp=0, state="dead", can_suffer_trauma=False, hit=True))
            return
        for blow in roll.blows:
            if blow.attack_result.hit:
                yield from self._branches_of_hit(before, blow)
            else:
                yield Branch(blow.chance, before)

    def _branches_of_hit(self, before: TargetState, blow: _Blow) -> Iterator[Branch]:
        plan, attack_result = self._plan, blow.attack_result
        scored = before._replace(hit=True, critical=before.critical or attack_result.critical)
        again = attacks_again(plan.weapon, attack_result)
        gores = self._can_gore and not before.gored
        for rolled, share in blow.damages.items():
            damage = before.hp if is_felled(plan, rolled, before.hp - rolled) else rolled
            chance = blow.chance * share
            hurt = self._after_damage(scored, damage, plan.knockout)
            dealt = damage if before.hp else 0
            connects = damage or not plan.weapon.deals_damage
            brings_more = attack_result.special or gores or plan.weapon.results
            if not (connects and brings_more and hurt.can_suffer_trauma):
                yield Branch(chance, hurt, dealt, again and hurt.state == "up")
                continue
            hurt = hurt._replace(gored=hurt.gored or gores)
            aftereffects = self._of_goring_hit if gores else self._of_hit
            for aftereffect, part in aftereffects[attack_result.special].items():
                after, more = self._after_trauma(hurt, aftereffect)
                yield Branch(chance * part, after, dealt + more, again and hurt.state == "up")

    def _after_damage(self, before: TargetState, damage: int, knockout: bool = False) -> TargetState:
        if damage < before.hp or not before.hp or before.state == "dead":
            return before._replace(hp=max(before.hp - damage, 0))
        fallen = self._fallen[knockout]
        return fallen._replace(hit=before.hit, critical=before.critical, gored=before.gored)

    def _after_trauma(self, before: TargetState, aftereffect: Aftereffect) -> tuple[TargetState, int]:
        """The target after a trauma, and the damage that the trauma dealt."""
        damage = aftereffect.damage if before.hp else 0
        if aftereffect.fate is Fate.ZERO:
            damage = max(damage, before.hp)
        after = self._after_damage(before._replace(conditions=before.conditions | aftereffect.conditions), damage)
        if aftereffect.fate is Fate.DEAD:
            after = after._replace(hp=0, state="dead", can_suffer_trauma=False)
        elif after.state == "up" and aftereffect.fate is not Fate.NONE:
            after = after._replace(state="down" if aftereffect.fate is Fate.OUT else "fled")
        return after, damage

    def _roll_given(self, gained: frozenset[str]) -> _Roll:
        """How the roll can fall once the target has gained these conditions, which may make it easier to hit."""
        if gained not in self._rolls:
            who, target = self._plan.who, self._plan.target
            scene = sandbox(self._scene, (who, target))
            for id in sorted(gained):
                conditions.give(scene, target, id)
            plan = plan_attack(scene, who, scene.now(target), self._plan.weapon, self._args)
            victim = Profile(scene, scene.now(target))
            strikes = result_chances(plan).items()
            blows = [
                _Blow(chance, attack_result, self._damages(plan, victim, attack_result))
                for attack_result, chance in strikes
            ]
            self._rolls[gained] = _Roll(slays_by_default(plan, victim), blows)
        return self._rolls[gained]

    def _damages(self, plan: Plan, victim: Profile, attack_result: AttackResult) -> Chances:
        if not plan.weapon.deals_damage:
            return {0: 1.0}
        amounts: defaultdict[int, float] = defaultdict(float)
        if attack_result.critical or plan.top_damage:
            amounts[critical_damage(plan)] = 1.0
        else:
            for rolled, chance in damage_chances(plan).items():
                for sneak, sneak_chance in dice_chances(plan.sneak_dice).items():
                    amounts[hit_damage(plan, rolled, sneak)] += chance * sneak_chance
        return map_totals(
            amounts, lambda amount: landing.damage_taken(victim, amount, plan.weapon.type, plan.materials)
        )


def slays_by_default(plan: Plan, victim: Profile) -> bool:
    return can_slay(plan, victim) and is_slain_by_default(victim.who)


def state_of(scene: ArgosaScene, target: Fighter) -> TargetState:
    return TargetState(target.hp, target.state, vitals.can_suffer_trauma(scene, target))


def _after_falling(scene: ArgosaScene, target: Fighter, knockout: bool) -> TargetState:
    """How the real rules leave the target once its hit points have run out."""
    scene = sandbox(scene, [target])
    vitals.fall(scene, target, knockout=knockout)
    return state_of(scene, scene.now(target))
