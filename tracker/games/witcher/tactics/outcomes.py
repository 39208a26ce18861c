"""Rough figures for what a roll, a blow, a result or an effect is likely to do. They only guide the choice."""

from collections.abc import Iterable, Iterator
from math import exp, inf, sqrt

from tracker.dice.expression import dice
from tracker.games.witcher.harm import conditions
from tracker.games.witcher.harm.damage import Blow, work_out_damage
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.sheet import save_targets
from tracker.games.witcher.sheet.body import location_named, locations
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.modifiers import TEMPORARY_HP, adjustment
from tracker.rules.common.consequences import setting_holds
from tracker.rules.hooks import Origin
from tracker.rules.shapes import Lasting
from tracker.rules.tactics.powers import Outcome, mean, mean_of, rounds_of_effect, shared_outcomes

# One point of each modifier changes the damage that its bearer deals, or avoids, by about this share.
_TO_ATTACK = dict.fromkeys(("attack", "actions", "physical", "ref"), 0.1) | {"damage": 0.06, "melee-damage": 0.06}
_TO_DEFENSE = dict.fromkeys(("defense", "actions", "physical", "ref", "sp"), 0.1) | {"against": -0.1, "exposed": -0.1}
_DEFENSE_WHEN_HELPLESS = -0.5
_DAMAGE_OF_A_BLOW = 10
# This fits a curve to the difference of two exploding d10s.
_SPREAD_OF_A_CONTEST = 3.5


def chance_to_win(lead: float) -> float:
    """The chance to beat an opposed roll, for one whose base is this much higher."""
    return 1 / (1 + exp(min((0.5 - lead) / _SPREAD_OF_A_CONTEST, 20)))


def chance_to_beat(base: float, dc: float) -> float:
    return min(max((base + 10 - dc) / 10, 0.02), 0.95)


def damage_through(
    victim: Profile, blow: Blow, written: str, bonus: float = 0, times: float = 1, where: str = ""
) -> float:
    """The mean damage after armor and resistance, from a low, a middling and a high roll. It strikes the torso."""
    scene, who = victim.scene, victim.who
    middle = mean_of(written) + bonus
    spread = sqrt(sum(sides * sides - 1 for sides in dice(written or "0").sides) / 8)
    struck = locations(scene, who) if where == "everywhere" else [location_named(scene, who, "torso")]
    amounts = [max(round(roll * times), 0) for roll in (middle - spread, middle, middle + spread)]
    dealt = (work_out_damage(victim, blow._replace(amount=each), at).total for each in amounts for at in struck)
    return sum(dealt) / len(amounts)


def of_results(
    victim: Profile, results: Iterable[Consequence], chance: float, origin: Origin, lasting: Lasting | None = None
) -> Iterator[Outcome]:
    """The outcomes of a row's results, which land with this chance."""
    scene, who = victim.scene, victim.who
    for result in results:
        if result.on or (result.when and not setting_holds(scene, result.when)):
            continue
        likely = chance * _chance_to_befall(victim, result, origin)
        yield from shared_outcomes(scene, result, likely, lasting, origin, who)
        if result.damage:
            written = str(round(mean(scene, result.damage, origin, who)))
            dealt = damage_through(victim, Blow(0), written, where=result.hits) if result.hits else mean_of(written)
            yield Outcome(likely, hp=-dealt)
        if result.effect:
            rounds = rounds_of_effect(scene, result, lasting, origin, who)
            yield from _of_effect(victim, result.effect, likely, _strength(victim, result, origin), rounds)
        if result.clear:
            yield from _of_curing(victim, [result.clear], likely)
        if result.stun_save is not None:
            stays_up = save_targets.save_chance(save_targets.stun_save_target(victim).total + result.stun_save)
            yield from _of_effect(victim, "stun", likely * (1 - stays_up))
        if result.knockout:
            yield Outcome(likely, hp=-who.max_hp)
        if result.loses_turn or result.weapon:
            yield Outcome(likely, attack=-1, rounds=1)


def _chance_to_befall(victim: Profile, result: Consequence, origin: Origin) -> float:
    percent = result.chance_per_sta * origin.numbers.get("cost", 0) if result.chance_per_sta else result.chance
    chance = min(percent / 100, 1)
    if result.check and result.dc and not result.against_cast:
        passes = chance_to_beat(victim.base(result.check), result.dc) if result.check != "control" else 0.5
        return chance * (passes if result.if_passed else 1 - passes)
    return chance / 2 if result.check or result.under else chance


def _strength(victim: Profile, result: Consequence, origin: Origin) -> int:
    power = origin.numbers.get("cost", 0)
    by_power = result.amount_per_sta * power + result.amount_per_two_sta * max(power - 1, 0) // 2
    return result.amount + by_power + round(mean(victim.scene, result.strength, origin, victim.who))


def _of_curing(victim: Profile, ids: Iterable[str], chance: float) -> Iterator[Outcome]:
    for id in ids:
        if id in victim.scene.content.all(EffectRule):
            yield from (each.as_cure(chance) for each in _of_effect(victim, id, 1))


def _of_effect(victim: Profile, id: str, chance: float, amount: int = 0, rounds: float = inf) -> Iterator[Outcome]:
    rule, who = victim.scene.content.row(EffectRule, id), victim.who
    if victim.is_immune(*conditions.kinds_of(rule)):
        return
    if rounds == inf and rule.rounds is not None:
        rounds = max(rule.rounds, 1)
    sizes = {target: adjustment(written).size(amount) for target, written in rule.modifiers.items()}
    attack = sum(_TO_ATTACK.get(target, 0) * size for target, size in sizes.items())
    attack += mean_of(rule.weapon_dice) * _TO_ATTACK["damage"]
    defense = sum(_TO_DEFENSE.get(target, 0) * size for target, size in sizes.items())
    if "no-actions" in rule.flags or rule.ending.takes_the_action:
        attack = -1
    if "no-magic" in rule.flags and who.spells and who.vigor:
        attack = -0.7
    if "helpless" in rule.flags:
        defense = _DEFENSE_WHEN_HELPLESS
    if _is_soon_over(rule):
        rounds = min(rounds, 1)
    shield = rule.temporary_hp + sizes.get(TEMPORARY_HP, 0)
    shield += amount * ("absorbs" in rule.flags) + amount * _DAMAGE_OF_A_BLOW * ("wards" in rule.flags)
    # To make a specter solid is half of the battle.
    laid_open = who.max_hp / 2 if "solid" in rule.flags and victim.is_immune("physical") else 0
    hp_a_round = _hp_a_round(victim, rule, sizes)
    yield Outcome(chance, id, False, -laid_open, shield, hp_a_round, max(attack, -1), defense, rounds)
    if rule.tone == "good":
        stopped = [target.removesuffix("-damage") for target, each in rule.modifiers.items() if each == "x0"]
        yield from _of_curing(victim, (each for each in (*rule.immune, *stopped) if _ticks(victim, each)), chance)


def _ticks(victim: Profile, id: str) -> bool:
    rule = victim.scene.content.all(EffectRule).get(id)
    return rule is not None and rule.tone == "bad" and bool(rule.tick)


def _is_soon_over(rule: EffectRule) -> bool:
    ends_by_deed = bool(rule.ending.action) and not rule.ending.passive
    fleeting = ("ends-when-struck", "ends-after-attacking", "ends-on-acting", "until-round-ends")
    return ends_by_deed or rule.ending.stun_save or any(flag in rule.flags for flag in fleeting)


def _hp_a_round(victim: Profile, rule: EffectRule, sizes: dict[str, int]) -> float:
    tick = mean_of(rule.tick) + sizes.get(f"{rule.id}-damage", 0)
    if rule.everywhere:
        tick = damage_through(victim, Blow(0, type=rule.tick_type), rule.tick, where="everywhere")
    if "no-regeneration" in rule.flags:
        tick += victim.who.regeneration
    return mean_of(rule.heal) * (0.5 if rule.heal_unless_struck else 1) + sizes.get("regeneration", 0) - tick
