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
    is_slain_by_default,
    plan_attack,
    strike_chances,
)
from tracker.games.argosa.harm import conditions, landing, vitals
from tracker.games.argosa.odds.aftereffects import NOTHING, Aftereffect, Aftereffects, Fate, TraumaOdds, both
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.sandbox import sandbox


class TargetState(NamedTuple):
    """How the target stands, and what the attacks so far have scored."""

    hp: int
    state: str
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
    strike: AttackResult
    damages: Chances


class Exchange:
    """One attacker's roll with one weapon against one target."""

    def __init__(
        self, scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: AttackArguments
    ) -> None:
        self._scene = scene
        self._args = args
        self._plan = plan_attack(scene, who, target, weapon, args)
        self._victim = Profile(scene, target)
        self._slays = can_slay(self._plan, self._victim) and is_slain_by_default(target)
        self._can_gore = can_gore(self._plan, Profile(scene, who))
        self._blows: dict[frozenset[str], list[_Blow]] = {}
        traumas = TraumaOdds(self._plan, self._victim)
        self._nat19 = traumas.of_nat19()
        self._goring = traumas.of_weapon_table() if self._can_gore else NOTHING
        self._nat19_and_goring = both(self._nat19, self._goring)

    def branches(self, before: TargetState) -> Iterator[Branch]:
        if self._slays and before.state not in ("dead", "fled"):
            yield Branch(1.0, before._replace(hp=0, state="dead", hit=True))
            return
        for blow in self._blows_given(before.conditions):
            if blow.strike.hit:
                yield from self._branches_of_hit(before, blow)
            else:
                yield Branch(blow.chance, before)

    def _branches_of_hit(self, before: TargetState, blow: _Blow) -> Iterator[Branch]:
        plan, strike = self._plan, blow.strike
        scored = before._replace(hit=True, critical=before.critical or strike.critical)
        again = attacks_again(plan.weapon, strike)
        gores = self._can_gore and not before.gored
        for damage, share in blow.damages.items():
            chance = blow.chance * share
            hurt = self._after_damage(scored, damage, plan.knockout)
            dealt = damage if before.hp else 0
            if not (damage and (strike.special or gores) and self._can_suffer_trauma(hurt)):
                yield Branch(chance, hurt, dealt, again and hurt.state == "up")
                continue
            hurt = hurt._replace(gored=hurt.gored or gores)
            for aftereffect, part in self._aftereffects(strike.special, gores).items():
                after, more = self._after_trauma(hurt, aftereffect)
                yield Branch(chance * part, after, dealt + more, again and after.state == "up")

    def _can_suffer_trauma(self, hurt: TargetState) -> bool:
        """The dead and the knocked out suffer none, but a PC who awaits the Death save does."""
        is_knocked_out = self._plan.knockout and hurt.hp == 0
        return hurt.state != "dead" and not is_knocked_out

    def _aftereffects(self, is_nat19: bool, gores: bool) -> Aftereffects:
        if is_nat19 and gores:
            return self._nat19_and_goring
        return self._nat19 if is_nat19 else self._goring

    def _after_damage(self, before: TargetState, damage: int, knockout: bool = False) -> TargetState:
        if damage < before.hp or not before.hp or before.state == "dead":
            return before._replace(hp=max(before.hp - damage, 0))
        state = "dead" if vitals.dies_at_zero(self._plan.target, knockout) else "down"
        return before._replace(hp=0, state=state, conditions=frozenset())

    def _after_trauma(self, before: TargetState, aftereffect: Aftereffect) -> tuple[TargetState, int]:
        """The target after a trauma, and the damage that the trauma dealt."""
        damage = aftereffect.damage if before.hp else 0
        if aftereffect.fate is Fate.ZERO:
            damage = max(damage, before.hp)
        after = self._after_damage(before._replace(conditions=before.conditions | aftereffect.conditions), damage)
        if aftereffect.fate is Fate.DEAD:
            after = after._replace(hp=0, state="dead")
        elif after.state == "up" and aftereffect.fate is not Fate.NONE:
            after = after._replace(state="down" if aftereffect.fate is Fate.OUT else "fled")
        return after, damage

    def _blows_given(self, gained: frozenset[str]) -> list[_Blow]:
        """How the roll can fall once the target has gained these conditions, which may make it easier to hit."""
        if gained not in self._blows:
            who, target = self._plan.who, self._plan.target
            scene = sandbox(self._scene, (who, target))
            for id in sorted(gained):
                conditions.give(scene, target, id)
            plan = plan_attack(scene, who, scene.now(target), self._plan.weapon, self._args)
            self._blows[gained] = [
                _Blow(chance, strike, self._damages(plan, strike)) for strike, chance in strike_chances(plan).items()
            ]
        return self._blows[gained]

    def _damages(self, plan: Plan, strike: AttackResult) -> Chances:
        amounts: defaultdict[int, float] = defaultdict(float)
        if strike.critical:
            amounts[critical_damage(plan)] = 1.0
        else:
            for rolled, chance in dice_chances(plan.damage_roll.dice, plan.damage_roll.bonus).items():
                for sneak, sneak_chance in dice_chances(plan.sneak_dice).items():
                    amounts[hit_damage(plan, rolled, sneak)] += chance * sneak_chance
        return map_totals(amounts, lambda amount: landing.damage_taken(self._victim, amount, plan.weapon.type))
