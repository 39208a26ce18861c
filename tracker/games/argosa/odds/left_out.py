"""What could change an attack's figures and is not in them, in words for the GM."""

from collections.abc import Iterator

from tracker.dice.expression import dice
from tracker.games.argosa.attack import plan
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.odds.riders import HitOdds, is_followed
from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common.mechanisms import triggers


def left_out(scene: ArgosaScene, args: AttackArguments) -> Iterator[str]:
    """A phrase may come more than once."""
    attackers, targets = scene.many(args.who), scene.many(args.target)
    for who in attackers:
        yield from _of_attacker(scene, who, args)
        for target in targets:
            yield from _of_traumas(scene, who, target, args)
            has_later_blow = len(attackers) > 1 or len(plan.weapons_of_action(scene, who, args)) > 1
            yield from triggers.left_out_of_odds(scene, who, target, has_later_blow)
            if has_later_blow and Profile(scene, who).has("finisher"):
                yield "a finisher that an earlier attack allows or uses"
    for target in targets:
        if any(isinstance(each, Ability) and each.reaction for each in Profile(scene, target).influences):
            yield f"{target.name}'s reactions"
        if target.is_pc and Profile(scene, target).has_shield_up and not target.shield_sacrificed:
            yield "a sacrificed shield"
    if len(targets) > 1:
        yield "attacks that move on from a fallen target"


def _of_attacker(scene: ArgosaScene, who: Fighter, args: AttackArguments) -> Iterator[str]:
    if plan.uses_action(scene, args):
        for each in Profile(scene, who).influences:
            if each.when_acting and dice(each.when_acting.damage or "0").highest >= who.hp > 0:
                yield f"{who.name} falling to {each.title}"
    if who.rank == "boss" and who.rerolls:
        yield "Rerolls"
    if len(plan.weapons_of_action(scene, who, args)) > 1:
        yield "the free attack after a fumble"


def _may_change_later_attacks(rule: Trauma) -> bool:
    """The odds follow the conditions that a row gives into the next attack, but not the wound that it leaves."""
    changes_numbers = rule.modifier_targets() or rule.caps or rule.cover or rule.immune or rule.loss
    return bool(changes_numbers or rule.item or rule.strikes or set(rule.flags) - {"out"})


def _may_cost_a_shield(rule: Trauma) -> bool:
    deeds = {deed for result in (rule.always, rule.success, rule.failure) for deed in result.does}
    return not deeds.isdisjoint(("drop-shield", "destroy-item", "destroy-all"))


def _of_riders(weapon: Weapon, victim: Profile, has_later_attack: bool) -> Iterator[str]:
    for result in weapon.results_of_hit(is_nat19=True):
        if not is_followed(result) and (has_later_attack or (result.changes_hp and not result.on)):
            yield f"some of what the {weapon.title} brings"
        if result.save and victim.who.rerolls:
            yield "Rerolls"
        if has_later_attack and (result.loss or result.luck or result.drains_level or result.save):
            yield "points lost between attacks"
        if result.loss and min(map(victim.score, result.loss.of)) in range(1, dice(result.loss.dice).highest + 1):
            yield "an attribute falling to 0"
        if result.drains_level:
            yield "a last level drained"


def _of_traumas(scene: ArgosaScene, who: Fighter, target: Fighter, args: AttackArguments) -> Iterator[str]:
    weapons = plan.weapons_of_action(scene, who, args)
    has_later_attack = len(weapons) > 1 or len(args.who) > 1
    victim = Profile(scene, target)
    for weapon in {each.id: each for each in weapons}.values():
        yield from _of_riders(weapon, victim, has_later_attack or bool(weapon.rolled_attacks))
        traumas = HitOdds(plan_attack(scene, who, target, weapon, args), victim)
        for rule in traumas.possible_rows():
            if rule.save and target.rerolls:
                yield "Rerolls"
            if has_later_attack and _may_change_later_attacks(rule):
                yield "injuries between attacks"
            if has_later_attack and victim.has_shield_up and _may_cost_a_shield(rule):
                yield "a shield lost between attacks"
            if rule.loss and min(map(victim.score, rule.loss.of)) in range(1, dice(rule.loss.dice).highest + 1):
                yield "an attribute falling to 0"
