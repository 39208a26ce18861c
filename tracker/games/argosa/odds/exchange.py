"""One attack roll against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.dice.chances import Chances, mapped, summed, thrown
from tracker.games.argosa.attack import plan as attack_plan
from tracker.games.argosa.attack.plan import Plan, Strike
from tracker.games.argosa.harm import conditions, landing
from tracker.games.argosa.odds.aftereffects import NOTHING, Aftereffect, Aftereffects, Traumas, both
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.sandbox import sandbox


class State(NamedTuple):
    """The target, and what the attacks so far have scored."""

    hp: int
    state: str
    conditions: frozenset[str] = frozenset()  # that it has gained
    hit: bool = False
    critical: bool = False
    gored: bool = False  # by this attacker


class Outcome(NamedTuple):
    chance: float
    state: State
    damage: int = 0
    attacks_again: bool = False


class _Blow(NamedTuple):
    chance: float
    strike: Strike
    damages: Chances


class Exchange:
    def __init__(self, scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: Data) -> None:
        self._scene, self._who, self._target, self._weapon, self._args = scene, who, target, weapon, args
        self._victim = Profile(scene, target)
        self._knockout = bool(args.get("knockout"))
        self._blows: dict[frozenset[str], list[_Blow]] = {}
        plan = attack_plan.planned(scene, who, target, weapon, args)
        self._slays = not (plan.ranged or self._knockout or target.is_pc) and bool(self._victim.flagged("helpless"))
        charges = "charge" in args.get("situations", ()) and plan.table and "goring-charge" not in who.spent
        self._gores = bool(charges and Profile(scene, who).flagged("goring-charge"))
        traumas = Traumas(plan, self._victim)
        nat19 = traumas.of_nat19(bool(args.get("instead")))
        goring = traumas.of_the_weapons_table() if self._gores else NOTHING
        self._aftereffects: dict[tuple[bool, bool], Aftereffects] = {
            (False, False): NOTHING,
            (True, False): nat19,
            (False, True): goring,
            (True, True): both(nat19, goring),
        }

    def outcomes(self, before: State) -> Iterator[Outcome]:
        if self._slays and before.state not in ("dead", "fled"):
            yield Outcome(1.0, before._replace(hp=0, state="dead", hit=True))
            return
        for chance, strike, damages in self._blows_given(before.conditions):
            if not strike.hit:
                yield Outcome(chance, before)
                continue
            scored = before._replace(hit=True, critical=before.critical or strike.critical)
            again = strike.special and self._weapon.follow_up == "attack"
            for damage, share in damages.items():
                hurt, lost = self._lose(scored, damage, self._knockout), damage if before.hp else 0
                lives = hurt.state != "dead" and (hurt.hp or not self._knockout)
                gores = self._gores and not hurt.gored and bool(damage and lives)
                if not (damage and lives and (strike.special or gores)):
                    yield Outcome(chance * share, hurt, lost, again and hurt.state == "up")
                    continue
                for each, part in self._aftereffects[strike.special, gores].items():
                    after, more = self._suffer(hurt._replace(gored=hurt.gored or gores), each)
                    yield Outcome(chance * share * part, after, lost + more, again and after.state == "up")

    def _lose(self, state: State, damage: int, knockout: bool = False) -> State:
        if damage < state.hp or not state.hp or state.state == "dead":
            return State(max(state.hp - damage, 0), *state[1:])
        return State(0, "down" if knockout or self._target.is_pc else "dead", frozenset(), *state[3:])

    def _suffer(self, state: State, aftereffect: Aftereffect) -> tuple[State, int]:
        damage = max(aftereffect.damage, state.hp * (aftereffect.fate == "zero")) if state.hp else 0
        state = self._lose(state._replace(conditions=state.conditions | aftereffect.conditions), damage)
        if aftereffect.fate == "dead":
            return state._replace(hp=0, state="dead"), damage
        if state.state == "up" and aftereffect.fate:
            return state._replace(state="down" if aftereffect.fate == "out" else "fled"), damage
        return state, damage

    def _blows_given(self, gained: frozenset[str]) -> list[_Blow]:
        if gained not in self._blows:
            scene = sandbox(self._scene, (self._who, self._target))
            for id in sorted(gained):
                conditions.give(scene, self._target, id)
            plan = attack_plan.planned(scene, self._who, scene.now(self._target), self._weapon, self._args)
            self._blows[gained] = [
                _Blow(chance, each, self._damages(plan, each)) for each, chance in _strikes(plan).items()
            ]
        return self._blows[gained]

    def _damages(self, plan: Plan, strike: Strike) -> Chances:
        if strike.critical:
            amounts: Chances = {attack_plan.critical_damage(plan): 1.0}
        else:
            multiplied = mapped(thrown(plan.damage_roll.dice, plan.damage_roll.bonus), lambda n: n * plan.times)
            single = plan._replace(times=1)
            amounts = mapped(summed(multiplied, thrown(plan.sneak_dice)), lambda n: attack_plan.hit_damage(single, n))
        return mapped(amounts, lambda amount: landing.damage_taken(self._victim, amount, plan.weapon.type))


def _strikes(plan: Plan) -> dict[Strike, float]:
    chances: defaultdict[Strike, float] = defaultdict(float)
    for face in range(1, 21):
        chance, strike = attack_plan.face_chance(face, plan.edge), attack_plan.strike_of(plan, face)
        stands = (100 - plan.miss_chance) / 100 if strike.hit else 0.0
        chances[strike] += chance * stands
        chances[Strike(False)] += chance * (1 - stands)
    return {strike: chance for strike, chance in chances.items() if chance}
