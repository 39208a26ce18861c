"""From a blow's damage to the states that its target can be left in: dying, dead, knocked out, stunned."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tracker.dice.asks import Bonus
from tracker.dice.chances import Chances
from tracker.games.witcher.harm import vitals
from tracker.games.witcher.odds.blow_odds import Aftereffects, BlowOdds
from tracker.games.witcher.odds.target_state import TargetState
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet import save_targets
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.sheet.save_targets import save_chance

Branches = Iterator[tuple[float, TargetState]]


class _Hurt(NamedTuple):
    """One way that damage can leave the target, with the chance of each number of hit points."""

    state: TargetState
    dealt: bool
    felled: bool
    hps: Chances


class Transitions:
    """What one dose of damage does, whether it is a blow's own or that of a result which follows the blow."""

    def __init__(
        self,
        blow_odds: BlowOdds,
        profile_of: Callable[[TargetState], Profile],
        *,
        is_last: bool,
        nonlethal: bool,
        chances: Mapping[str, int],
    ) -> None:
        self._blow_odds, self._is_last, self._profile_of = blow_odds, is_last, profile_of
        scene, target = blow_odds.scene, blow_odds.target
        self._mortal_hp = vitals.highest_mortal_hp(scene)
        self._unhurt = Profile(scene, target)
        self._nonlethal_pool = scene.setting("nonlethal") if nonlethal else ""
        rules = ((scene.content.row(EffectRule, id), percent) for id, percent in chances.items())
        self._effect_chances = [(rule.id, percent / 100) for rule, percent in rules if _can_change_a_blow(rule)]

    def states(
        self, state: TargetState, hps: Chances, aftereffects: Aftereffects, damages: Chances
    ) -> Iterator[tuple[float, TargetState, Chances]]:
        """Each state that the blow can leave the target in, with its chance and the hit points that go with it."""
        state = self._with_aftereffects(state, aftereffects)
        for hurt, dealt, felled, left in self._after_damage(state, hps, damages):
            for chance, fallen in self._after_falling(hurt) if felled else [(1.0, hurt)]:
                for share, wounded in self._after_the_wound(fallen, aftereffects):
                    if self._is_last or wounded.fallen == "dead":
                        yield chance * share, wounded.outcome(), {0: sum(left.values())}
                        continue
                    for part, after in self._with_effects(wounded, aftereffects, dealt):
                        yield chance * share * part, after, left

    def _with_aftereffects(self, state: TargetState, aftereffects: Aftereffects) -> TargetState:
        state = state._replace(critical=True) if aftereffects.critical else state
        if self._is_last:
            return state
        content = self._blow_odds.scene.content
        lasting = (id for id in state.effects if "ends-when-struck" not in content.row(EffectRule, id).flags)
        return state._replace(
            struck=state.struck or (aftereffects.struck and bool(self._blow_odds.target.effects)),
            effects=tuple(lasting) if aftereffects.struck else state.effects,
            wounds=state.wounds + aftereffects.wounds,
            wear=state.wear.plus(aftereffects.wear),
        )

    def _after_damage(self, state: TargetState, hps: Chances, damages: Chances) -> Iterator[_Hurt]:
        if damages.get(0):
            yield _Hurt(state, False, False, _scaled(hps, damages[0]))
        dealt = {damage: chance for damage, chance in damages.items() if damage}
        if self._nonlethal_pool == "stamina":
            yield from self._after_losing_stamina(state, hps, dealt)
            return
        standing, fallen = self._after_losing_hp(hps, dealt)
        if any(standing.values()):
            yield _Hurt(state, True, False, standing)
        if any(fallen.values()):
            yield _Hurt(state, True, True, fallen)

    def _after_losing_stamina(self, state: TargetState, hps: Chances, dealt: Chances) -> Iterator[_Hurt]:
        target = self._blow_odds.target
        chances: defaultdict[tuple[int, bool], float] = defaultdict(float)
        for damage, chance in dealt.items():
            lost = 0 if target.tireless else min(state.stamina_lost + damage, target.sta)
            felled = lost == target.sta and not target.tireless
            # The amount that is lost matters only to a further blow.
            chances[0 if self._is_last else lost, felled] += chance
        for (lost, felled), chance in chances.items():
            yield _Hurt(state._replace(stamina_lost=lost), True, felled, _scaled(hps, chance))

    def _after_losing_hp(self, hps: Chances, dealt: Chances) -> tuple[Chances, Chances]:
        """The hit points of a target that still stands, and of one that falls."""
        standing: defaultdict[int, float] = defaultdict(float)
        fallen: defaultdict[int, float] = defaultdict(float)
        for hp, share in hps.items():
            for damage, chance in dealt.items():
                if self._nonlethal_pool:
                    left, falls = vitals.after_nonlethal(hp, damage)
                else:
                    falls = hp - damage <= self._mortal_hp
                    left = min(hp, self._mortal_hp) if falls else hp - damage
                outcomes = fallen if falls else standing
                outcomes[left] += share * chance
        return standing, fallen

    def _after_falling(self, state: TargetState) -> Branches:
        target = self._blow_odds.target
        if self._nonlethal_pool:
            yield 1.0, state._replace(knocked_out=True)
        elif vitals.state_on_falling(target) == "dying":
            yield from self._after_a_death_save(state._replace(fallen="dying"))
        else:
            # A wrecked vehicle counts as a kill.
            yield 1.0, state._replace(fallen="dead")

    def _after_the_wound(self, state: TargetState, aftereffects: Aftereffects) -> Branches:
        if aftereffects.kills:
            yield 1.0, state._replace(fallen="dead")
        elif aftereffects.death_save and state.fallen != "dead":
            yield from self._after_a_death_save(state)
        else:
            yield 1.0, state

    def _after_a_death_save(self, state: TargetState) -> Branches:
        earlier_saves = self._blow_odds.target.death_saves + state.death_saves
        passes = save_chance(save_targets.death_save_target(self._unhurt, earlier_saves).total)
        is_dying = "dying" in (state.fallen, self._blow_odds.target.state)
        yield 1 - passes, state._replace(fallen="dead")
        if passes and is_dying:
            yield passes, state._replace(death_saves=state.death_saves + 1)
        elif passes:
            yield passes, state

    def _with_effects(
        self, state: TargetState, aftereffects: Aftereffects, dealt: bool
    ) -> list[tuple[float, TargetState]]:
        chances = list(self._effect_chances) if dealt else []
        if aftereffects.stun_save is not None and not self._blow_odds.target.vehicle:
            victim = self._profile_of(TargetState(wounds=state.wounds))
            target = save_targets.stun_save_target(victim, [Bonus("weapon", aftereffects.stun_save)]).total
            chances.append(("stun", 1 - save_chance(target)))
        branches = [(1.0, state)]
        for id, chance in chances:
            gained = [(share * chance, each.with_effect(id)) for share, each in branches]
            branches = [(share * (1 - chance), each) for share, each in branches] + gained
        return [(share, self._without_idle_wounds(each)) for share, each in branches if share]

    def _without_idle_wounds(self, state: TargetState) -> TargetState:
        """Forget a stunned target's wounds, unless they help the attacker.

        It rolls no defense, so they change nothing else, and this halves the work.
        """
        if "stun" not in state.effects or not state.wounds or self._profile_of(TargetState()).is_immune("stun"):
            return state
        helps = self._profile_of(TargetState(wounds=state.wounds)).on("head-hits", "against", "melee-against")
        return state if helps else state._replace(wounds=())


def _can_change_a_blow(rule: EffectRule) -> bool:
    return bool(rule.modifiers or rule.flags or rule.immune or rule.struck_bonus)


def _scaled(hps: Chances, chance: float) -> Chances:
    return {hp: share * chance for hp, share in hps.items()}
