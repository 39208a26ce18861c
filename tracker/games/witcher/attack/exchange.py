"""One blow of an attack against one defense: the two rolls, what lands, and the fumbles."""

from tracker.dice.asks import Roll
from tracker.games.witcher.attack import defense, guards, missiles
from tracker.games.witcher.attack.plan import AttackArguments, BlowDice, Plan, attack_roll, build_blow, is_hit
from tracker.games.witcher.harm import conditions, consequences, fumbles, landing, vitals, weapons
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.harm.damage import Blow, behind_human_shield
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet import checks, talents
from tracker.games.witcher.sheet.body import blocking_arm, location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.common.mechanisms import triggers
from tracker.rules.hooks import Origin


def exchange(
    scene: WitcherScene,
    who: Fighter,
    target: Fighter,
    plan: Plan,
    weapon: Weapon,
    args: AttackArguments,
    is_first: bool,
) -> list[Blow]:
    """Play one blow against one defense, and return the blow if it landed.

    After the first blow, a defense that cannot serve becomes a dodge.
    """
    aimed = location_named(scene, target, plan.aim) if plan.aim else None
    attacker, victim = Profile(scene, who), Profile(scene, target)
    has_switched = defense.has_switched(scene, target) and not plan.strike.defenses
    guard = guards.guard_of(victim, guards.USUAL if has_switched else plan.defense, plan.threat, or_plain=not is_first)
    roll = attack_roll(attacker, victim, plan, weapon, aimed)
    attacked = checks.total(scene, roll if guard.roll else roll._replace(hint=f"must beat {guard.dc}"))
    guard, defended = defense.roll_defense(scene, target, guard, plan.threat, attacked.total, plan.strike.defenses)
    margin = attacked.total - defended.total
    ward = conditions.missile_must_beat(scene, target, weapon.missile)
    is_turned = ward is not None and attacked.total <= ward
    hits = is_hit(scene, margin, weapon) and not is_turned
    harms = plan.deals_damage(weapon)
    level = _critical_level(scene, margin) if hits and plan.scores_criticals(weapon) else None
    on_the_arm = not hits and harms and guard.takes_it_on_the_arm
    if not scene.quiet:
        verdict = "turned aside by magic" if is_turned else _verdict(hits, on_the_arm)
        outcome = f"{attacked.total} v {defended.total}, {verdict}"
        if hits:
            outcome += f" by {margin}"
        lead = f"{who.name} {'shoots' if weapon.shoots else 'attacks'} {target.name}"
        text = f"{lead} ({_weapon_and_strike(plan, weapon)}, {guard.title}): {outcome}"
        totals = [attacked.total, defended.total]
        brief = f"{attacked.total} v {defended.total}"
        if not harms:
            brief = f"{plan.strike.title if plan.strike.id != 'plain' else weapon.title} {brief} {verdict}"
        elif not hits:
            brief = f"{brief} {verdict}"
        scene.say("attack", text, actor=who, target=target, told=f"{lead}: {verdict}", totals=totals, brief=brief)
    if args.defense and guard.row and plan.defense == guard.row.id:
        scene.remember(target, defense=plan.defense)
    defense.pay(scene, target, guard)
    for _ in range(plan.strike.hits if weapon.missile else 0):
        missiles.use_one(scene, who, weapon, plan.ammo)
    landed = []
    if on_the_arm:
        landed = _land(attacker, target, plan, weapon, blocking_arm(scene, target), None, args)
    elif not hits:
        defense.after_success(scene, target, who, guard, plan.threat)
        _after_being_stopped(scene, who, target, plan, weapon, guard)
        triggers.after_miss(scene, target, who, (_reach(weapon),))
    elif plan.passes_through(victim):
        scene.say("note", f"{target.name} is not solid: the {plan.strike.title} passes through", target=target)
    else:
        if harms:
            landed = _land(attacker, target, plan, weapon, aimed, level, args)
            for _ in range(plan.hits_at(margin) - 1):
                if not scene.now(target).gone:
                    landed += _land(attacker, scene.now(target), plan, weapon, None, None, args)
        _apply_results(scene, who, target, plan, weapon, attacked.total, margin)
    if attacked.fumble:
        fumbles.fumble(scene, who, fumbles.attack_table(weapon), attacked.fumble, weapon)
    defense.after_fumble(scene, target, guard, defended)
    return landed


def _reach(weapon: Weapon) -> str:
    return "ranged" if weapon.missile else "melee"


def _verdict(hits: bool, on_the_arm: bool) -> str:
    if hits:
        return "hit"
    return "taken on the arm" if on_the_arm else "miss"


def _weapon_and_strike(plan: Plan, weapon: Weapon) -> str:
    title = f"{weapon.title}, {plan.ammo.title}" if plan.ammo else weapon.title
    if plan.strike.id == "plain":
        return title
    return plan.strike.title if plan.strike.weapon else f"{title}, {plan.strike.title}"


def _apply_results(
    scene: WitcherScene, who: Fighter, target: Fighter, plan: Plan, weapon: Weapon, total: int, margin: int
) -> None:
    """Apply what a hit brings besides damage. A weapon that deals damage rolls its chances as the damage lands."""
    if not weapon.damage:
        landing.roll_chances(scene, target, weapon.chances)
    if results := (*plan.strike.results, *weapon.results):
        rank = talents.ranks_of(scene, who).get(plan.strike.talent, 0)
        origin = Origin(who, numbers={"rank": rank, "total": total, "margin": margin})
        consequences.apply(scene, target, results, Cause(user=who, origin=origin))


def _after_being_stopped(
    scene: WitcherScene, who: Fighter, target: Fighter, plan: Plan, weapon: Weapon, guard: guards.Guard
) -> None:
    if guard.row and guard.row.wears:
        consequences.apply(scene, target, plan.strike.if_blocked, Cause(user=who))
    elif weapon.severed_for and guard.item and "slashing" in guard.item.types:
        weapons.change(scene, who, weapon, reliability=0)
        vitals.lose_hp(scene, who, weapon.severed_for, by=target, cause=f"{weapon.title} cut off")


def _critical_level(scene: WitcherScene, margin: int) -> Level | None:
    """The level of critical that the margin earns, unless the GM overrules it."""
    earned = level_for(scene.content, margin)
    if scene.quiet:
        return earned
    levels = scene.content.all(Level)
    ruled = scene.overrule_word("critical", earned.id if earned else "none", "critical", ("none", *levels))
    return levels.get(ruled)


def _land(
    attacker: Profile,
    target: Fighter,
    plan: Plan,
    weapon: Weapon,
    aimed: Location | None,
    level: Level | None,
    args: AttackArguments,
) -> list[Blow]:
    scene, who, landed = attacker.scene, attacker.who, []

    def roll_blow() -> Blow:
        silver = weapons.silver_dice(scene, weapon, target)
        rolled = BlowDice(
            scene.roll(weapons.damage_roll(attacker, weapon)).total,
            scene.roll(Roll("silver", silver, "silver", who.id)).total if silver else 0,
            scene.roll(Roll("charge", f"{plan.charge_dice}d6", "charge", who.id)).total if plan.charge_dice else 0,
            scene.amount(f"{plan.adrenaline}d6", "adrenaline", who=who) if plan.adrenaline else 0,
        )
        landed.append(build_blow(scene, plan, weapon, target, rolled))
        return _past_a_human_shield(scene, landed[0], scene.one(args.behind), who)

    if plan.strikes_everywhere:
        if landing.land_everywhere(scene, target, roll_blow(), who):
            landing.roll_chances(scene, target, weapon.chances)
        return landed
    balanced = "balanced" in weapon.traits
    stun, chances = weapon.stun, weapon.chances
    landing.land(
        scene,
        target,
        roll_blow,
        aimed=aimed,
        level=level,
        by=who,
        balanced=balanced,
        stun=stun,
        chances=chances,
        reach=_reach(weapon),
    )
    return landed


def _past_a_human_shield(scene: WitcherScene, blow: Blow, shield: Fighter | None, by: Fighter) -> Blow:
    """Land the blow on the human shield, if there is one, and return it as it reaches the target."""
    if shield is None:
        return blow
    landing.land(scene, shield, blow, aimed=location_named(scene, shield, "torso"), by=by)
    # The cover is that of the shield as it stood before this blow.
    return behind_human_shield(scene, blow, shield)
