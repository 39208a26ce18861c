"""One whole attack, from its costs to its last blow."""

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.attack import defense, riding
from tracker.games.witcher.attack.exchange import exchange
from tracker.games.witcher.attack.plan import AttackArguments, Plan, plan_attack
from tracker.games.witcher.harm import conditions, consequences, vitals, weapons
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene

_DRAWN_RAM_PENALTY = -10


def attack(scene: WitcherScene, args: AttackArguments) -> None:
    """Several attackers take the targets in turn; one attacker spreads its blows over them."""
    attackers, targets = scene.many(args.who), scene.many(args.target)
    for place, who in enumerate(attackers):
        own = targets if len(attackers) == 1 else [targets[place % len(targets)]]
        plan = plan_attack(scene, scene.now(who), args)
        _attack(scene, scene.now(who), own, plan, args)
        if not plan.strike.weapon and not plan.strike.with_shield:
            scene.remember(who, weapon=plan.weapons[0].id, target=own[0].id)


def ram(scene: WitcherScene, args: AttackArguments) -> None:
    (who,), targets = scene.many(args.who), scene.many(args.target)
    mount = riding.ridden_by(scene, who)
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
    scene: WitcherScene,
    who: Fighter,
    targets: list[Fighter],
    plan: Plan,
    args: AttackArguments,
    control: list[Bonus] | None = None,
) -> list[Blow]:
    """Returns the blows that landed."""
    for target in targets:
        _check_target(who, target, plan)
    if plan.charge_dice:
        riding.ridden_by(scene, who)
    _warn_of_liberties(scene, who, targets, plan)
    conditions.note_action(scene, who, keeping="aiming" if plan.weapons[0].missile else "")
    _pay(scene, who, targets[0], plan, args)
    if who.mount and not riding.keeps_control(scene, who, riding.ATTACK_DC, control or []):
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
        landed += exchange(scene, scene.now(who), target, plan, weapon, args, first=not place)
        plan = after_the_first_blow(plan._replace(threat=plan.threat._replace(busy=busy)) if busy else plan)
    _afterwards(scene, who, plan)
    return landed


def _check_target(who: Fighter, target: Fighter, plan: Plan) -> None:
    if target.id == who.id:
        raise Refusal(f"{who.name} cannot attack itself; hit lands a blow on anyone.")
    hold = target.effect(plan.strike.needs)
    if plan.strike.needs and (hold is None or hold.by not in ("", who.id)):
        raise Refusal(f"A {plan.strike.title} needs {target.name} to be {plan.strike.needs} by {who.name} first.")


def _warn_of_liberties(scene: WitcherScene, who: Fighter, targets: list[Fighter], plan: Plan) -> None:
    if plan.strike.heroic and who.side == "foe" and not who.major:
        scene.warn(f"{who.name} should have no {plan.strike.title}: monsters and minor foes make a full attack", who)
    if len(targets) > len(plan.weapons):
        scene.warn(f"{who.name} strikes at {len(targets)} targets; the rules allow {len(plan.weapons)}", who)


def _item_against_the_first_weapon(scene: WitcherScene, target: Fighter, plan: Plan) -> str:
    item = defense.guard(scene, target, plan.defense, plan.threat).item if plan.strike.two_weapons else None
    return item.id if item else ""


def _pay(scene: WitcherScene, who: Fighter, target: Fighter, plan: Plan, args: AttackArguments) -> None:
    for weapon in {each.id: each for each in plan.weapons if each.trouble}.values():
        scene.warn(f"{who.name}'s {weapon.title} was {weapon.trouble}; putting that right takes an action", who)
        weapons.change(scene, who, weapon, trouble="")
    vitals.pay_for_extra_action(scene, who, args.extra)
    if plan.strike.whole_turn:
        scene.update(who, no_extra_in=scene.round)
    if plan.adrenaline:
        vitals.spend_adrenaline(scene, who, plan.adrenaline)
    checks.spend_luck(scene, who, args.luck)
    checks.spend_luck(scene, target, args.defense_luck)


def after_the_first_blow(plan: Plan) -> Plan:
    """LUCK and adrenaline are spent on one roll."""
    if not plan.adrenaline and not any(
        each.reason == "LUCK" and each.amount for each in plan.bonuses + plan.threat.bonuses
    ):
        return plan
    threat = plan.threat._replace(bonuses=tuple(each for each in plan.threat.bonuses if each.reason != "LUCK"))
    return plan._replace(
        adrenaline=0, threat=threat, bonuses=tuple(each for each in plan.bonuses if each.reason != "LUCK")
    )


def _cut_short(scene: WitcherScene, who: Fighter, weapon: Weapon, target: Fighter) -> str:
    held = scene.now(who).weapon(weapon.id)
    if target.gone or scene.now(who).gone:
        return f"{target.name if target.gone else who.name} is dead"
    return f"the {held.title} is {held.trouble or 'broken'}" if held and (held.broken or held.trouble) else ""


def _afterwards(scene: WitcherScene, who: Fighter, plan: Plan) -> None:
    weapon = plan.weapons[0]
    if weapon.missile:
        conditions.end(scene, who, "aiming", "")
    conditions.end_flagged(scene, who, "ends-after-attacking")
    held = scene.now(who).weapon(weapon.id)
    if held and not held.trouble and ("slow-reload" in held.traits or weapon.missile != held.missile):
        weapons.change(scene, who, held, trouble="unloaded" if held.missile else "dropped")
    for situation in plan.threat.situations:
        consequences.apply(scene, who, situation.results)
