"""Rough figures for what an attack, a result or a condition is likely to do. They only guide the choice."""

from collections.abc import Iterable, Iterator
from math import inf

from tracker.games.argosa.attack import consequences, sparing
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.plan import hit_chance, weapons_of_action
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.harm import landing
from tracker.games.argosa.rows.basics import Condition, Consequence
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.modifiers import TEMPORARY_HP, adjustment
from tracker.rules.common.consequences import setting_holds
from tracker.rules.hooks import Origin
from tracker.rules.shapes import Lasting
from tracker.rules.tactics.powers import Outcome, mean, mean_of, rounds_of_effect, shared_outcomes

# One point of each modifier changes the damage that its bearer deals, or avoids, by about this share.
_TO_ATTACK = {"attack": 0.08, "melee-attack": 0.08, "damage": 0.12, "melee-damage": 0.12, "extra-attacks": 0.7}
_TO_DEFENSE = {"ac": 0.08, "attacked": -0.08, "melee-attacked": -0.08, "damage-taken": -0.12}
_ATTACK_OF_A_FLAG = {"top-melee-damage": 0.5, "top-ranged-damage": 0.5, "no-action": -1.0, "helpless": -1.0}
_POINTS_OF_ADVANTAGE = 4
_SHARE_OF_TERRIBLE_FAILURES = 0.3


def of_attack(scene: ArgosaScene, who: Fighter, target: Fighter, weapon: str = "") -> Iterator[Outcome]:
    """What an action of attacks is likely to do."""
    args, victim = AttackArguments(weapon=weapon), Profile(scene, target)
    attacks = weapons_of_action(scene, who, args)
    for each in {each.id: each for each in attacks}.values():
        plan = plan_attack(scene, who, target, each, args)
        chance, number = hit_chance(plan), attacks.count(each) * (mean_of(each.rolled_attacks) or 1)
        rolled = max(round(mean_of(plan.damage_roll.dice) + plan.damage_roll.bonus), 1) if each.deals_damage else 0
        damage = landing.damage_taken(victim, rolled, each.type, plan.materials)
        yield Outcome(chance, hp=-damage * (number / 2 if each.reloads else number))
        yield from of_results(victim, each.results, chance, Origin(who))


def of_results(
    victim: Profile, results: Iterable[Consequence], chance: float, origin: Origin, lasting: Lasting | None = None
) -> Iterator[Outcome]:
    """The outcomes of a row's results after a plain success, which comes with this chance."""
    scene, who = victim.scene, victim.who
    last_save: dict[str, float] = {}
    for result in results:
        is_due = result.if_roll != "great" and (not result.when or setting_holds(scene, result.when))
        if result.on or not is_due or sparing.is_spared(scene, who, result, origin):
            continue
        likely = chance * result.chance / 100 * (last_save.get(result.if_save, 0) if result.if_save else 1)
        saved = _chance_to_save(victim, result, origin)
        if saved is not None:
            last_save = {"passed": saved, "failed": 1 - saved, "terrible": (1 - saved) * _SHARE_OF_TERRIBLE_FAILURES}
        if result.damage:
            damage = landing.damage_taken(victim, round(mean(scene, result.damage, origin, who)), result.type)
            despite_a_save = damage / 2 if result.half else 0
            if despite_a_save:
                yield Outcome(likely, hp=-despite_a_save)
            yield Outcome(likely * (1 - (saved or 0)), hp=despite_a_save - damage)
        yield from _of_a_failed_save(victim, result, likely * (1 - (saved or 0)), origin, lasting)


def _chance_to_save(victim: Profile, result: Consequence, origin: Origin) -> float | None:
    """It is None if the result allows no save."""
    if result.save:
        return consequences.luck_save_against(victim, result, origin.is_magic).chance
    if result.check:
        return 1 if result.check in victim.who.lacks else checks.attribute_check(victim, result.check).chance
    return 0.5 if result.contest else None


def _of_a_failed_save(
    victim: Profile, result: Consequence, chance: float, origin: Origin, lasting: Lasting | None
) -> Iterator[Outcome]:
    scene, who = victim.scene, victim.who
    yield from shared_outcomes(scene, result, chance, lasting, origin, who)
    if result.fate:
        yield Outcome(chance, hp=-who.max_hp)
    if result.loses:
        yield Outcome(chance, attack=-1, rounds=1)
    if result.loss or result.trauma or result.table or result.drains_level:
        # These vary too much to be worked out, and count as a lasting hindrance.
        yield Outcome(chance, attack=-0.1, rounds=inf)
    if result.effect:
        rounds = rounds_of_effect(scene, result, lasting, origin, who)
        yield from _of_condition(
            victim, result.effect, chance, round(mean(scene, result.strength, origin, who)), rounds
        )
    if result.clear and not result.if_roll:
        yield from (each.as_cure(chance) for each in _of_condition(victim, result.clear, 1, 0, inf))


def _of_condition(victim: Profile, id: str, chance: float, amount: int, rounds: float) -> Iterator[Outcome]:
    rule = victim.scene.content.row(Condition, id)
    if victim.ignores(rule):
        return
    sizes = {target: adjustment(written).size(amount) for target, written in rule.modifiers.items()}
    for targets, points in ((rule.adv, _POINTS_OF_ADVANTAGE), (rule.disadv, -_POINTS_OF_ADVANTAGE)):
        sizes |= {target.removesuffix("-by-sighted"): points for target in targets}
    attack = sum(_TO_ATTACK.get(target, 0) * size for target, size in sizes.items()) - rule.miss_chance / 100
    attack += sum(_ATTACK_OF_A_FLAG.get(flag, 0) for flag in rule.flags)
    attack += (20 - rule.melee_crit) * _TO_ATTACK["attack"]
    if victim.who.spells and {"mute", "no-spells"} & set(rule.flags):
        attack -= 0.5
    if rule.tick and rule.ending and rule.ending.action:
        attack = -1
    defense = sum(_TO_DEFENSE.get(target, 0) * size for target, size in sizes.items()) - ("helpless" in rule.flags)
    if _is_soon_over(rule):
        rounds = min(rounds, 1)
    # One action slays the Helpless, so they are half dead already.
    lost = victim.who.max_hp * (1 if "out" in rule.flags else 0.5 if "helpless" in rule.flags else 0)
    shield = rule.temporary_hp + sizes.get(TEMPORARY_HP, 0)
    yield Outcome(chance, id, False, -lost, shield, -mean_of(rule.tick), max(attack, -1), defense, rounds)


def _is_soon_over(rule: Condition) -> bool:
    ends_itself = any(result.clear == rule.id for trigger in rule.triggers for result in trigger.results)
    is_shaken_off = rule.ending is not None and "helpless" not in rule.flags
    return ends_itself or is_shaken_off or rule.ends_with in ("turn", "attack", "roll") or rule.rounds == 0
