"""An attack that has hit: its damage, its Nat 19 effect, and whatever else the weapon brings."""

from tracker.dice.asks import Choice
from tracker.games.argosa.attack import consequences, trauma
from tracker.games.argosa.attack.cause import Cause
from tracker.games.argosa.attack.plan import (
    AttackResult,
    Plan,
    can_gore,
    critical_damage,
    hit_damage,
    is_felled,
)
from tracker.games.argosa.harm import landing, vitals
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import limits as option_limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common.mechanisms import triggers
from tracker.rules.hooks import Origin


def land_hit(scene: ArgosaScene, plan: Plan, attack_result: AttackResult) -> Fighter:
    """Deal the hit's damage and any trauma. It returns the target as the damage left it, before the trauma."""
    who, weapon = plan.who, plan.weapon
    dealt = _deal_damage(scene, plan, attack_result) if weapon.deals_damage else 0
    target = scene.now(plan.target)
    connects = bool(dealt) or not weapon.deals_damage
    suffers = connects and vitals.can_suffer_trauma(scene, target)
    if suffers and attack_result.special:
        _apply_nat19(scene, plan)
    if suffers:
        _gore(scene, plan)
    if results := [each for each in weapon.results_of_hit(attack_result.special) if suffers or each.on == "user"]:
        consequences.apply(scene, target, results, Origin(who, weapon.title))
    kinds = (
        weapon.type,
        plan.reach,
        "critical" if attack_result.critical else "",
        "nat19" if attack_result.special else "",
        *plan.situations,
    )
    triggers.after_hit(scene, target, who, dealt, kinds)
    return target


def _deal_damage(scene: ArgosaScene, plan: Plan, attack_result: AttackResult) -> int:
    amount, step = _damage_of(scene, plan, attack_result)
    steps = (step, f"charge ×{plan.times}" if plan.times > 1 else "")
    kind, materials = plan.weapon.type, plan.materials
    dealt = landing.land(
        scene, plan.target, amount, kind, "", *steps, by=plan.who, knockout=plan.knockout, materials=materials
    )
    if plan.is_finisher:
        option_limits.count(scene, plan.who, "target", f"finisher-{plan.target.id}")
    left = scene.now(plan.target).hp
    if is_felled(plan, dealt, left):
        vitals.lose_hp(
            scene, plan.target, left, f"left with {plan.fells_at} or less", by=plan.who, knockout=plan.knockout
        )
    return dealt


def _damage_of(scene: ArgosaScene, plan: Plan, attack_result: AttackResult) -> tuple[int, str]:
    """The hit's damage, and a step for the log if the dice alone do not explain it."""
    if attack_result.critical or plan.top_damage:
        step = f"critical: the most of {plan.damage_text}"
        if plan.sneak_dice:
            step += f" and {plan.sneak_dice}"
        if plan.crit_bonus:
            step += f" + half level {plan.crit_bonus}"
        return critical_damage(plan), step
    first = landing.throw(scene, plan.damage_roll, plan.weapon.explodes)
    rolled = first.total
    if plan.better_damage and first.faces:
        again = plan.damage_roll._replace(purpose=f"{plan.damage_roll.purpose}, second throw")
        rolled = max(rolled, landing.throw(scene, again, plan.weapon.explodes).total)
    sneak = (
        scene.amount(plan.sneak_dice, "finisher" if plan.is_finisher else "sneak attack", who=plan.who)
        if plan.sneak_dice
        else 0
    )
    step = "a hit deals at least 1" if rolled < 1 else ""
    return hit_damage(plan, rolled, sneak), step


def _cause_of_trauma(plan: Plan) -> Cause:
    return Cause(plan.who, plan.damage_text, plan.weapon.type)


def _gore(scene: ArgosaScene, plan: Plan) -> None:
    who = scene.now(plan.who)
    if can_gore(plan, Profile(scene, who)):
        scene.update(who, spent=(*who.spent, "goring-charge"))
        trauma.roll_on(scene, scene.now(plan.target), plan.table, plan.weapon.die, _cause_of_trauma(plan))


def _apply_nat19(scene: ArgosaScene, plan: Plan) -> None:
    weapon, row, cause = plan.weapon, plan.nat19_row, _cause_of_trauma(plan)
    purpose = "Nat 19 effect"
    if plan.takes_alternative:
        row = scene.choose(Choice("option", weapon.instead, purpose, row))
    elif weapon.instead:
        picked = scene.overrule_word("option", "trauma", purpose, ("trauma", *weapon.instead))
        if picked != "trauma":
            row = picked
    elif plan.instead:
        scene.warn(f"The {weapon.title} has no alternative to its Nat 19 effect", plan.who)
    if row:
        trauma.apply(scene, plan.target, scene.content.row(Trauma, row), cause, chosen=True)
    elif plan.table:
        trauma.roll_on(scene, plan.target, plan.table, weapon.die, cause)
