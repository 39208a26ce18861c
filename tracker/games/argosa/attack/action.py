"""An attack from its roll to its trauma, with the free attacks that it may provoke."""

from tracker import limits
from tracker.dice.asks import Choice, Roll
from tracker.errors import Refusal
from tracker.games.argosa.attack import mishaps, trauma
from tracker.games.argosa.attack import plan as attack_plan
from tracker.games.argosa.attack.cause import Cause
from tracker.games.argosa.attack.plan import Plan, Strike, planned
from tracker.games.argosa.harm import conditions, landing, vitals
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks, gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.common import roster
from tracker.text import slug

STRAY_CHANCE = 33


def run(scene: ArgosaScene, args: Data) -> None:
    targets = scene.many(args.get("target", ()))
    for who in scene.many(args.get("who", ())):
        if any(target.id == who.id for target in targets):
            raise Refusal(f"{who.name} cannot attack itself.")
        _action(scene, scene.now(who), targets, args)


def _action(scene: ArgosaScene, who: Fighter, targets: list[Fighter], args: Data) -> None:
    weapons, around = attack_plan.routine(scene, who, args), attack_plan.situations(scene, args)
    # A line that gives its attack rolls makes just so many attacks, so they can be called out one at a time.
    as_given = "attacks" not in args and scene.offers("attack")
    free = "free" in args.get("situations", ())
    ranged = attack_plan.is_ranged(weapons[0], args)
    for each in around:
        if each.only == ("melee" if ranged else "ranged"):
            scene.warn(f"{each.title} counts only for {each.only} attacks", who)
    if free and (cause := Profile(scene, who).flagged("no-free-attacks")):
        scene.warn(f"{who.name} should make no free attacks ({cause})", who)
    if not any(each.single for each in around) and not landing.takes_action(scene, who):
        return
    if "charge" in args.get("situations", ()) and not ranged and not _can_charge(scene, who):
        return
    _ready(scene, scene.now(who), weapons[0], args)
    for place in range(max(len(weapons), len(targets))):
        weapon, now = weapons[place % len(weapons)], scene.now(who)
        turn = place % len(targets)
        standing = [each for each in map(scene.now, targets[turn:] + targets[:turn]) if each.state == "up"]
        if place and (not standing or now.state != "up" or gear.trouble(now, weapon) == "dropped"):
            break
        if as_given and place >= len(targets) and not scene.offers("attack"):
            scene.say("note", f"{who.name} has {len(weapons)} attacks to an action; {place} made here", actor=who)
            break
        _attack(scene, who, standing[0] if place else targets[0], weapon, args, provokes=not free)
    for each in around:
        if each.gives and not ranged and scene.now(who).state == "up":
            conditions.give(scene, who, each.gives)
    scene.remember(who, weapon=weapons[0].id, target=targets[-1].id)


def _can_charge(scene: ArgosaScene, who: Fighter) -> bool:
    profile = Profile(scene, who)
    if cause := profile.flagged("no-charge") or profile.flagged("cannot-move"):
        scene.warn(f"{who.name} should not be able to charge ({cause})", who)
    if (cause := profile.flagged("unsteady")) and not checks.check(scene, who, "dex", cause, ("mobility",)).passed:
        conditions.give(scene, who, "prone")
        return False
    return True


def _ready(scene: ArgosaScene, who: Fighter, weapon: Weapon, args: Data) -> None:
    if trouble := gear.trouble(who, weapon):
        scene.warn(f"{who.name}'s {weapon.title} was {trouble}", who)
        scene.update(who, dropped=tuple(id for id in who.dropped if id != weapon.id))
    if weapon.id in who.unloaded:
        scene.warn(f"{who.name}'s {weapon.title} had not been reloaded, which takes an action", who)
    if (weapon.hands == "two" or args.get("two-handed")) and (cause := Profile(scene, who).flagged("one-handed")):
        scene.warn(f"{who.name} has the use of only one hand ({cause})", who)


def _attack(
    scene: ArgosaScene, who: Fighter, target: Fighter, weapon: Weapon, args: Data, provokes: bool, depth: int = 0
) -> None:
    who, target = scene.now(who), scene.now(target)
    plan = planned(scene, who, target, weapon, args)
    if target.gone:
        scene.warn(target.standing, target)
    elif not plan.ranged and not args.get("knockout") and _slays(scene, who, target):
        return
    strike = _roll(scene, plan)
    if weapon.reloads and weapon.id not in who.unloaded:
        scene.update(who, unloaded=(*who.unloaded, weapon.id), reloaded_in=0)
    if plan.sneak_dice:
        scene.update(who, spent=(*who.spent, "sneak"))
    if who.effects:
        conditions.end_those(scene, who, "attack", "used")
    if strike.hit:
        if not _shield_takes_it(scene, target):
            _land(scene, plan, strike, args, depth)
    elif provokes and plan.ranged and "into-melee" in args.get("situations", ()):
        strays = strike.fumble or scene.chance(STRAY_CHANCE, "the shot strays")
        if strays and (ally := mishaps.random_ally(scene, who, "the ally in that melee")):
            _attack(scene, who, ally, weapon, args | {"situations": [], "instead": False}, provokes=False)
    elif provokes and strike.fumble:
        _strike_back(scene, scene.now(target), who, plan.ranged)


def _slays(scene: ArgosaScene, who: Fighter, target: Fighter) -> bool:
    if not Profile(scene, target).flagged("helpless"):
        return False
    if not questions.agreed(scene, "slay", f"{target.name} is Helpless. Kill outright?", not target.is_pc):
        return False
    scene.say("attack", f"{who.name} finishes off {target.name}", actor=who, target=target, told=True)
    vitals.die(scene, target, by=who)
    return True


def _roll(scene: ArgosaScene, plan: Plan) -> Strike:
    who, target = plan.who, plan.target
    roll = Roll("attack", "1d20", f"{who.name}'s attack", who.id, plan.bonuses, hint="" if scene.quiet else plan.hint)
    natural, total = _thrown(scene, plan, roll)
    if who.rank == "boss" and total < plan.ac and natural != 20 and checks.spends_reroll(scene, who):
        natural, total = _thrown(scene, plan._replace(edge=0), roll)
    strike = attack_plan.strike_of(plan, natural, total)
    spoiled = strike.hit and scene.chance(plan.miss_chance, "miss chance")
    strike = Strike(False) if spoiled else strike
    if not scene.quiet:
        marks = {"critical hit": strike.critical, "hit": strike.hit, "fumble": strike.fumble, "miss": True}
        result = next(word for word, holds in marks.items() if holds)
        result += " by the miss chance" * spoiled + ", with the Nat 19 effect" * strike.special
        opening = f"{who.name} {'shoots at' if plan.ranged else 'attacks'} {target.name} ({plan.weapon.title})"
        edge = f"{checks.edge_text(plan.edge).strip() or 'no advantage'}: {', '.join(plan.edge_reasons)}"
        text, step = f"{opening}: {total} v AC {plan.ac}, {result}", edge * bool(plan.edge_reasons)
        scene.say("attack", text, step, actor=who, target=target, told=f"{opening}: {result.partition(',')[0]}")
    return strike


def _thrown(scene: ArgosaScene, plan: Plan, roll: Roll) -> tuple[int, int]:
    """The die kept and the total. A typed total is final, so it needs no second die."""
    results = [scene.roll(roll)]
    if plan.edge and results[0].faces:
        results.append(scene.roll(roll._replace(purpose=f"{roll.purpose}, second die")))
    kept = (max if plan.edge > 0 else min)(results, key=lambda result: result.total)
    if kept.natural > 20:
        raise Refusal(f"attack.natural: a d20 has no face {kept.natural}.")
    natural = kept.natural or kept.total - plan.bonus
    if not 1 <= natural <= 20:
        scene.warn(
            f"No d20 gives {kept.total} at {plan.bonus:+}, so it counts as no Nat 1, 19 or 20 unless the die is given"
        )
        natural = 0
    return natural, kept.total


def _shield_takes_it(scene: ArgosaScene, target: Fighter) -> bool:
    if not (target.is_pc and target.shield) or target.shield_sacrificed:
        return False
    if not scene.volunteered("sacrifice", f"{target.name} sacrifices the shield"):
        return False
    scene.update(target, shield_sacrificed=True)
    gear.destroy(scene, target, "shield")
    return True


def _land(scene: ArgosaScene, plan: Plan, strike: Strike, args: Data, depth: int) -> None:
    who, target, weapon = plan.who, plan.target, plan.weapon
    if strike.critical:
        amount = attack_plan.critical_damage(plan)
        step = f"critical: the most of {plan.damage_text}" + f" and {plan.sneak_dice}" * bool(plan.sneak_dice)
        step += f" + half level {plan.crit_bonus}" * bool(plan.crit_bonus)
    else:
        rolled = scene.roll(plan.damage_roll).total
        sneak = scene.amount(plan.sneak_dice, "sneak attack", who=who) if plan.sneak_dice else 0
        amount, step = attack_plan.hit_damage(plan, rolled, sneak), "a hit deals at least 1" * (rolled < 1)
    charge = f"charge ×{plan.times}" * (plan.times > 1)
    dealt = landing.land(
        scene, target, amount, weapon.type, "", step, charge, by=who, knockout=bool(args.get("knockout"))
    )
    target, cause = scene.now(target), Cause(who, plan.damage_text, weapon.type)
    if dealt and (target.hp or vitals.awaits_death_save(scene, target)):
        if strike.special:
            _nat19(scene, plan, bool(args.get("instead")), cause)
        if "charge" in args.get("situations", ()) and plan.table and _gores(scene, scene.now(who)):
            trauma.roll_on(scene, target, plan.table, weapon.die, cause)
    if strike.special and weapon.follow_up == "attack" and target.state == "up" and depth < limits.NESTING:
        _attack(scene, who, target, weapon, args, provokes=True, depth=depth + 1)
    if strike.special and weapon.follow_up == "ally":
        _raise_another(scene, who)


def _gores(scene: ArgosaScene, who: Fighter) -> bool:
    if "goring-charge" in who.spent or not Profile(scene, who).flagged("goring-charge"):
        return False
    scene.update(who, spent=(*who.spent, "goring-charge"))
    return True


def _nat19(scene: ArgosaScene, plan: Plan, instead: bool, cause: Cause) -> None:
    weapon, purpose = plan.weapon, "Nat 19 effect"
    row = weapon.special
    if weapon.instead and (instead or not (plan.table or row)):
        row = scene.choose(Choice("option", weapon.instead, purpose, weapon.instead[0]))
    elif weapon.instead:
        picked = scene.overrule_word("option", "trauma", purpose, ("trauma", *weapon.instead))
        row = row if picked == "trauma" else picked
    elif instead:
        scene.warn(f"The {weapon.title} has no alternative to its Nat 19 effect", plan.who)
    if row:
        trauma.apply(scene, plan.target, scene.content.row(Trauma, row), cause, chosen=True)
    elif plan.table:
        trauma.roll_on(scene, plan.target, plan.table, weapon.die, cause)


def _raise_another(scene: ArgosaScene, who: Fighter) -> None:
    if slug(who.kind) in scene.content.sheets and len(scene.combatants) < limits.COMBATANTS:
        roster.add(scene, roster.AddArguments(template=slug(who.kind), fields={"side": who.side}))
    else:
        scene.remind(f"One more like {who.name} rises, and is yours to add", who)


def _strike_back(scene: ArgosaScene, who: Fighter, fumbler: Fighter, ranged: bool) -> None:
    profile = Profile(scene, who)
    weapon = gear.in_hand(scene, who) if ranged else gear.melee_weapon(scene, who)
    if ranged and (not weapon.ranged or weapon.id in who.unloaded):
        return
    unable = who.state if who.state != "up" else profile.flagged("helpless") or profile.flagged("no-free-attacks")
    scene.say("note", f"{who.name} gets {f'no free attack ({unable})' if unable else 'a free attack'}", actor=who)
    if not unable:
        _attack(scene, who, fumbler, weapon, {"melee": not ranged}, provokes=False)
