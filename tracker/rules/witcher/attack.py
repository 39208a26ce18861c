"""One whole attack, from its costs to its fumbles."""

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.witcher import armor, arms, blows, checks, conditions, consequences, defense, fumbles, mounts, vitals
from tracker.rules.witcher.attack_plan import Plan, Rolled, attack_roll, blow_of, is_hit, plan_attack
from tracker.rules.witcher.body import location_named, location_of
from tracker.rules.witcher.consequences import Cause
from tracker.rules.witcher.criticals import level_for
from tracker.rules.witcher.damage import Blow
from tracker.rules.witcher.fighter import Battle, Fighter
from tracker.rules.witcher.profile import Profile
from tracker.rules.witcher.rows.basics import Location
from tracker.rules.witcher.rows.gear import Weapon
from tracker.rules.witcher.rows.injuries import Level

_DRAWN_RAM_PENALTY = -10


def attack(scene: Battle, args: Data) -> None:
    """Several attackers take the targets in turn; one attacker spreads its blows over them."""
    attackers, targets = scene.many(args), scene.many(args, "target")
    for place, who in enumerate(attackers):
        own = targets if len(attackers) == 1 else [targets[place % len(targets)]]
        plan = plan_attack(scene, scene.now(who), args)
        _attack(scene, scene.now(who), own, plan, args)
        if not plan.strike.weapon and not plan.strike.with_shield:
            scene.remember(who, weapon=plan.weapons[0].id, target=own[0].id)


def ram(scene: Battle, args: Data) -> None:
    (who,), targets = scene.many(args), scene.many(args, "target")
    mount = mounts.ridden_by(scene, who)
    weapon = Weapon(
        id="ram",
        name=f"ram with {mount.name}",
        skill=checks.riding_skill(mount),
        damage=mount.ram,
        types=("bludgeoning",),
        hands=0,
        traits=("no-bonus",),
    )
    control = [Bonus("drawn by animals", _DRAWN_RAM_PENALTY)] if mount.vehicle == "drawn" else []
    for blow in _attack(scene, who, targets, plan_attack(scene, who, args, weapon), args, control):
        if mount.vehicle:
            vitals.lose_hp(scene, mount, blow.amount, cause="ramming")


def _attack(
    scene: Battle, who: Fighter, targets: list[Fighter], plan: Plan, args: Data, control: list[Bonus] | None = None
) -> list[Blow]:
    """Returns the blows that landed."""
    for target in targets:
        _check_target(who, target, plan)
    if plan.charge_dice:
        mounts.ridden_by(scene, who)
    _warn_of_liberties(scene, who, targets, plan)
    conditions.note_action(scene, who, keeping="aiming" if plan.weapons[0].missile else "")
    _pay(scene, who, targets[0], plan, args)
    if who.mount and not mounts.keeps_control(scene, who, mounts.ATTACK_DC, control or []):
        scene.say("attack", f"{who.name} loses the attack", actor=who, told=True)
        return []
    if plan.strike.feint and checks.wins(scene, who, "deceit", targets[0], "awareness", "feinting"):
        plan = plan._replace(bonuses=(*plan.bonuses, Bonus("feint", plan.strike.feint)))
    landed: list[Blow] = []
    for place in range(max(len(plan.weapons), len(targets))):
        weapon, target = plan.weapons[place % len(plan.weapons)], scene.now(targets[place % len(targets)])
        if place and (reason := _cut_short(scene, who, weapon, target)):
            scene.say("note", f"{who.name} strikes no more: {reason}", actor=who)
            continue
        busy = _item_against_the_first_weapon(scene, target, plan) if len(targets) == 1 and not place else ""
        landed += _blow(scene, scene.now(who), target, plan, weapon, args, first=not place)
        plan = _after_the_first_blow(plan._replace(threat=plan.threat._replace(busy=busy)) if busy else plan)
    _afterwards(scene, who, plan)
    return landed


def _check_target(who: Fighter, target: Fighter, plan: Plan) -> None:
    if target.id == who.id:
        raise Refusal(f"{who.name} cannot attack itself; hit lands a blow on anyone.")
    hold = target.effect(plan.strike.needs)
    if plan.strike.needs and (hold is None or hold.by not in ("", who.id)):
        raise Refusal(f"A {plan.strike.title} needs {target.name} to be {plan.strike.needs} by {who.name} first.")


def _warn_of_liberties(scene: Battle, who: Fighter, targets: list[Fighter], plan: Plan) -> None:
    if plan.strike.heroic and who.side == "foe" and not who.major:
        scene.warn(f"{who.name} should have no {plan.strike.title}: monsters and minor foes make a full attack", who)
    if len(targets) > len(plan.weapons):
        scene.warn(f"{who.name} strikes at {len(targets)} targets; the rules allow {len(plan.weapons)}", who)


def _item_against_the_first_weapon(scene: Battle, target: Fighter, plan: Plan) -> str:
    item = defense.guard(scene, target, plan.defense, plan.threat).item if plan.strike.two_weapons else None
    return item.id if item else ""


def _pay(scene: Battle, who: Fighter, target: Fighter, plan: Plan, args: Data) -> None:
    for weapon in {each.id: each for each in plan.weapons if each.trouble}.values():
        scene.warn(f"{who.name}'s {weapon.title} was {weapon.trouble}; putting that right takes an action", who)
        arms.change(scene, who, weapon, trouble="")
    vitals.pay_for_extra_action(scene, who, args)
    if plan.strike.whole_turn:
        scene.update(who, no_extra_in=scene.round)
    if plan.adrenaline:
        vitals.spend_adrenaline(scene, who, plan.adrenaline)
    checks.spend_luck(scene, who, args.get("luck", 0))
    checks.spend_luck(scene, target, args.get("defense-luck", 0))


def _after_the_first_blow(plan: Plan) -> Plan:
    """LUCK and adrenaline are spent on one roll."""
    if not plan.adrenaline and not any(
        each.reason == "LUCK" and each.amount for each in plan.bonuses + plan.threat.bonuses
    ):
        return plan
    threat = plan.threat._replace(bonuses=tuple(each for each in plan.threat.bonuses if each.reason != "LUCK"))
    return plan._replace(
        adrenaline=0, threat=threat, bonuses=tuple(each for each in plan.bonuses if each.reason != "LUCK")
    )


def _cut_short(scene: Battle, who: Fighter, weapon: Weapon, target: Fighter) -> str:
    held = scene.now(who).weapon(weapon.id)
    if target.gone or scene.now(who).gone:
        return f"{target.name if target.gone else who.name} is dead"
    return f"the {held.title} is {held.trouble or 'broken'}" if held and (held.broken or held.trouble) else ""


def _afterwards(scene: Battle, who: Fighter, plan: Plan) -> None:
    weapon = plan.weapons[0]
    if weapon.missile:
        conditions.end(scene, who, "aiming", "")
    conditions.end_flagged(scene, who, "ends-after-attacking")
    held = scene.now(who).weapon(weapon.id)
    if held and not held.trouble and ("slow-reload" in held.traits or weapon.missile != held.missile):
        arms.change(scene, who, held, trouble="unloaded" if held.missile else "dropped")
    for situation in plan.threat.situations:
        consequences.apply(scene, who, situation.results)


def _blow(
    scene: Battle, who: Fighter, target: Fighter, plan: Plan, weapon: Weapon, args: Data, first: bool
) -> list[Blow]:
    aimed = location_named(scene, target, plan.aim) if plan.aim else None
    guard = (defense.guard if first else defense.guard_or_dodge)(scene, target, plan.defense, plan.threat)
    roll = attack_roll(Profile(scene, who), Profile(scene, target), plan, weapon, aimed)
    attacked = checks.total(scene, roll if guard.roll else roll._replace(hint=f"must beat {guard.dc}"))
    defended = defense.roll_defense(scene, guard, attacked.total)
    margin = attacked.total - defended.total
    hits = is_hit(scene, margin, weapon)
    harms = bool(weapon.damage) and not plan.strike.harmless
    level = _level(scene, margin) if hits and harms and plan.strike.criticals else None
    if not scene.quiet:
        lead = f"{who.name} {'shoots' if weapon.missile in ('bow', 'crossbow') else 'attacks'} {target.name}"
        manner = ", ".join(
            filter(None, (weapon.title, "" if plan.strike.id == "plain" else plan.strike.title, guard.title))
        )
        verdict = f"hit by {margin}" if hits else "miss"
        text = f"{lead} ({manner}): {attacked.total} v {defended.total}, {verdict}"
        scene.say("attack", text, actor=who, target=target, told=f"{lead}: {'hit' if hits else 'miss'}")
    if "defense" in args and guard.row and plan.defense != defense.USUAL:
        scene.remember(target, defense=plan.defense)
    defense.pay(scene, target, guard)
    landed = []
    if not hits and harms and guard.row and guard.row.takes_it_on_the_arm:
        side = "left" if target.hand == "right" else "right"
        landed = _land(scene, who, target, plan, weapon, location_of(scene, target, "arm", side), None, args)
    elif not hits:
        defense.after_success(scene, target, who, guard, plan.threat)
        if guard.row and guard.row.wears:
            consequences.apply(scene, target, plan.strike.if_blocked, Cause(user=who))
    elif plan.strike.results and Profile(scene, target).is_immune("physical"):
        scene.say("note", f"{target.name} is not solid: the {plan.strike.title} passes through", target=target)
    else:
        landed = _land(scene, who, target, plan, weapon, aimed, level, args) if harms else []
        if not weapon.damage:
            blows.roll_chances(scene, target, weapon.chances)
        consequences.apply(scene, target, (*plan.strike.results, *weapon.results), Cause(user=who))
    if attacked.fumble:
        fumbles.fumble(scene, who, fumbles.attack_table(weapon), attacked.fumble, weapon)
    defense.after_fumble(scene, target, guard, defended)
    return landed


def _level(scene: Battle, margin: int) -> Level | None:
    levels, level = scene.content.all(Level), level_for(scene.content, margin)
    return levels.get(scene.overrule_word("critical", level.id if level else "none", "critical", ("none", *levels)))


def _land(
    scene: Battle,
    who: Fighter,
    target: Fighter,
    plan: Plan,
    weapon: Weapon,
    aimed: Location | None,
    level: Level | None,
    args: Data,
) -> list[Blow]:
    landed = []

    def rolled_blow() -> Blow:
        silver = arms.silver_dice(scene, weapon, target)
        rolled = Rolled(
            scene.roll(arms.damage_roll(Profile(scene, who), weapon)).total,
            scene.roll(Roll("silver", silver, "silver", who.id)).total if silver else 0,
            scene.roll(Roll("charge", f"{plan.charge_dice}d6", "charge", who.id)).total if plan.charge_dice else 0,
            scene.amount(f"{plan.adrenaline}d6", "adrenaline", who=who) if plan.adrenaline else 0,
        )
        landed.append(blow_of(scene, plan, weapon, target, rolled))
        return _past_a_human_shield(scene, landed[0], scene.one(args, "behind"), who)

    balanced = "balanced" in weapon.traits
    stun, chances = weapon.stun, weapon.chances
    blows.land(
        scene, target, rolled_blow, aimed=aimed, level=level, by=who, balanced=balanced, stun=stun, chances=chances
    )
    return landed


def _past_a_human_shield(scene: Battle, blow: Blow, shield: Fighter | None, by: Fighter) -> Blow:
    if shield is None:
        return blow
    torso = location_named(scene, shield, "torso")
    cover = Profile(scene, shield)["body"] + armor.stopping_power(shield, torso)
    blows.land(scene, shield, blow, aimed=torso, by=by)
    return blow._replace(cover=blow.cover + cover)
