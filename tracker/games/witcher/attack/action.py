"""One whole attack, from its costs to its last blow."""

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.attack import distances, missiles, riding
from tracker.games.witcher.attack.exchange import exchange
from tracker.games.witcher.attack.order import blows_in_order, share_targets
from tracker.games.witcher.attack.plan import AttackArguments, Plan, plan_attack
from tracker.games.witcher.harm import acting, conditions, consequences, vitals, weapons
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import checks, sources
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene

_DRAWN_RAM_PENALTY = -10


def attack(scene: WitcherScene, args: AttackArguments) -> None:
    """Make one whole attack for each attacker."""
    for who, own in share_targets(scene.many(args.who), scene.many(args.target)):
        who = scene.now(who)
        plan = plan_attack(scene, who, args)
        with scene.occasion("attack", who):
            _attack(scene, who, own, plan, args)
        if not scene.quiet:
            _remember_choices(scene, who, own[0], plan)


def _remember_choices(scene: WitcherScene, who: Fighter, target: Fighter, plan: Plan) -> None:
    if not plan.strike.weapon and not plan.strike.with_shield:
        scene.remember(who, weapon=plan.weapons[0].id, target=target.id)
    if plan.weapons[0].shoots:
        scene.remember(who, ammo=plan.ammo.id if plan.ammo else "")


def ram(scene: WitcherScene, args: AttackArguments) -> None:
    (who,) = scene.many(args.who)
    targets = scene.many(args.target)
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
    """Make one attacker's attack, and return the blows that landed."""
    for target in targets:
        _check_target(who, target, plan)
    if plan.charge_dice:
        riding.warn_if_it_cannot_run(scene, riding.ridden_by(scene, who))
    if not scene.quiet:
        _warn_of_broken_rules(scene, who, targets, plan)
    distances.note(scene, who, targets, plan.weapons[0], args.distance)
    start_acting(scene, who, plan, args.extra)
    _pay_costs(scene, who, targets[0], plan, args)
    if who.mount and not riding.keeps_control(scene, who, riding.ATTACK_DC, control or []):
        scene.say("attack", f"{who.name} loses the attack", actor=who, told=True)
        return []
    if plan.strike.feint and checks.wins(scene, who, "deceit", targets[0], "awareness", "feinting"):
        plan = plan._replace(won_feint=True)
    # Only what befalls the attacker from here on can cut the attack short. Its last Stamina pays for all the blows.
    who = scene.now(who)
    landed: list[Blow] = []
    for place, blow in enumerate(blows_in_order(scene, plan, targets)):
        is_first, target = place == 0, scene.now(blow.target)
        reason = "" if is_first else reason_to_stop(scene, who, blow.weapon, target)
        with scene.occasion("blow", target):
            if reason:
                scene.say("note", f"{who.name} strikes no more: {reason}", actor=who)
            else:
                landed += exchange(scene, scene.now(who), target, blow.plan, blow.weapon, args, is_first)
    _finish_attack(scene, who, plan)
    return landed


def start_acting(scene: WitcherScene, who: Fighter, plan: Plan, is_extra: bool = False) -> None:
    """End the effects that acting ends, and ready the weapons. A shot keeps its aim until it has been made."""
    deed = "" if scene.quiet else _deed_of(scene, who, plan)
    acting.note_action(scene, who, deed, is_extra, keeping="aiming" if plan.weapons[0].missile else "")
    for weapon in {each.id: each for each in plan.weapons if each.trouble}.values():
        scene.warn(f"{who.name}'s {weapon.title} was {weapon.trouble}; putting that right takes an action", who)
        weapons.change(scene, who, weapon, trouble="")


def _deed_of(scene: WitcherScene, who: Fighter, plan: Plan) -> str:
    """What the attack is noted as. It is empty if it takes no action."""
    if sources.effects_with_flag(scene, who, "free-attack"):
        return ""
    return "attack" if plan.strike.id == "plain" else plan.strike.title


def _check_target(who: Fighter, target: Fighter, plan: Plan) -> None:
    if target.id == who.id:
        raise Refusal(f"{who.name} cannot attack itself; hit lands a blow on anyone.")
    if not plan.strike.needs:
        return
    hold = target.effect(plan.strike.needs)
    if hold is None or (hold.by and who.id not in conditions.holders(hold)):
        raise Refusal(f"A {plan.strike.title} needs {target.name} to be {plan.strike.needs} by {who.name} first.")


def _warn_of_broken_rules(scene: WitcherScene, who: Fighter, targets: list[Fighter], plan: Plan) -> None:
    if plan.strike.heroic and who.side == "foe" and not who.major:
        scene.warn(f"{who.name} should have no {plan.strike.title}: monsters and minor foes make a full attack", who)
    if len(targets) > len(plan.weapons) and not plan.strike.sweeps:
        scene.warn(f"{who.name} strikes at {len(targets)} targets; the rules allow {len(plan.weapons)}", who)
    if plan.strike.whole_turn:
        # The strike that takes the whole turn is a charge, which begins with a run.
        acting.warn_if_held(scene, who)
    weapons.warn_of_too_few_hands(scene, who, plan.weapons[0], plan.one_handed)


def _pay_costs(scene: WitcherScene, who: Fighter, target: Fighter, plan: Plan, args: AttackArguments) -> None:
    vitals.pay_for_extra_action(scene, who, args.extra)
    if plan.strike.sta:
        vitals.spend_stamina(scene, who, plan.strike.sta, plan.strike.title)
    if plan.strike.whole_turn:
        acting.spend_whole_turn(scene, who)
    if plan.adrenaline:
        vitals.spend_adrenaline(scene, who, plan.adrenaline)
    checks.spend_luck(scene, who, args.luck)
    checks.spend_luck(scene, target, args.defense_luck)


def reason_to_stop(scene: WitcherScene, who: Fighter, weapon: Weapon, target: Fighter) -> str:
    """Why a later blow of the attack cannot be struck. It is empty if the blow can be."""
    if target.gone:
        return target.standing
    now = scene.now(who)
    if now.gone:
        return now.standing
    if now.effect("stun") and not who.effect("stun"):
        return f"{who.name} is stunned"
    held = now.weapon(weapon.id)
    if held and (held.broken or held.trouble):
        return f"the {held.title} is {held.trouble or 'broken'}"
    return ""


def _finish_attack(scene: WitcherScene, who: Fighter, plan: Plan) -> None:
    for weapon in plan.weapons:
        missiles.after_use(scene, who, weapon)
    after_attacking(scene, who, plan.threat.situations)


def after_attacking(scene: WitcherScene, who: Fighter, situations: tuple[Situation, ...]) -> None:
    """What follows any attack, whether with a weapon, a bomb or a spell."""
    if scene.now(who).effects:
        conditions.end_effects_with_flag(scene, who, "ends-on-acting")
        conditions.end_effects_with_flag(scene, who, "ends-after-attacking")
    for situation in situations:
        consequences.apply(scene, who, situation.results)
