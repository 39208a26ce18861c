"""An attack from its roll to its trauma, with the free attacks that it may provoke."""

from dataclasses import replace

from tracker import limits
from tracker.errors import Refusal
from tracker.games.argosa.attack import hands, hitting, mishaps
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.plan import (
    AttackResult,
    Plan,
    attacks_again,
    can_slay,
    charge_check,
    dice_for_attacks,
    is_ranged,
    is_slain_by_default,
    order_of_attacks,
    repeated,
    situations_of,
    uses_action,
    weapons_of_action,
)
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.attack.to_hit import roll_attack
from tracker.games.argosa.harm import acting, conditions, last_harm, vitals
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import checks, gear, questions
from tracker.games.argosa.sheet.fighter import SHOT, ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common import roster
from tracker.rules.common.mechanisms import stock, triggers
from tracker.text import slug

STRAY_CHANCE = 33
TALLIED_AMMUNITION = ("arrow", "bolt")


def attack(scene: ArgosaScene, args: AttackArguments) -> None:
    targets = scene.many(args.target)
    for who in scene.one_by_one(scene.many(args.who)):
        if who.id in args.target:
            raise Refusal(f"{who.name} cannot attack itself.")
        _take_action(scene, scene.now(who), targets, args)


def _take_action(scene: ArgosaScene, who: Fighter, targets: list[Fighter], args: AttackArguments) -> None:
    weapons = weapons_of_action(scene, who, args)
    ranged = is_ranged(weapons[0], args)
    if not scene.quiet:
        _warn_of_situations(scene, who, ranged, args)
    if uses_action(scene, args) and not acting.takes_action(scene, who, to_attack=True):
        return
    if args.charges and not ranged and not _starts_charge(scene, who):
        return
    _ready_weapon(scene, scene.now(who), weapons[0], args)
    gain_from_situations(scene, who, ranged, args)
    _make_attacks(scene, who, targets, _with_rolled_attacks(scene, who, weapons, args), args)
    if args.charges and not ranged:
        _use_up_goring_charge(scene, scene.now(who))
    scene.remember(who, weapon=weapons[0].id, target=targets[-1].id)


def _with_rolled_attacks(
    scene: ArgosaScene, who: Fighter, weapons: list[Weapon], args: AttackArguments
) -> list[Weapon]:
    attacks = []
    for weapon in weapons:
        dice = dice_for_attacks(scene, weapon, args)
        attacks += repeated(weapon, scene.amount(dice, f"{weapon.title} attacks", who=who) if dice else 1)
    return attacks


def gain_from_situations(scene: ArgosaScene, who: Fighter, ranged: bool, args: AttackArguments) -> None:
    """A charger is exposed from the start, so the free attack that its fumble gives has the bonus too."""
    for situation in situations_of(scene, args):
        if situation.gives and not ranged and scene.now(who).state == "up":
            conditions.give(scene, who, situation.gives)


def _warn_of_situations(scene: ArgosaScene, who: Fighter, ranged: bool, args: AttackArguments) -> None:
    for situation in situations_of(scene, args):
        if not situation.applies_to(ranged):
            scene.warn(f"{situation.title} counts only for {situation.only} attacks", who)
    profile = Profile(scene, who)
    if args.is_free_attack:
        if cause := _why_no_free_attack(profile):
            scene.warn(f"{who.name} should make no free attacks ({cause})", who)
    elif not uses_action(scene, args) and profile.why_no_action:
        scene.warn(f"{who.name} should have no action now ({profile.why_no_action})", who)


def _why_no_free_attack(profile: Profile) -> str:
    if profile.who.state != "up":
        return profile.who.state
    return profile.cause_of("helpless") or profile.cause_of("no-free-attacks")


def _starts_charge(scene: ArgosaScene, who: Fighter) -> bool:
    """Say whether the charge goes ahead. An unsteady attacker who fails its check falls Prone instead."""
    profile = Profile(scene, who)
    cause = profile.cause_of("no-charge") or profile.cause_of("cannot-move")
    if cause:
        scene.warn(f"{who.name} should not be able to charge ({cause})", who)
    check = charge_check(Profile(scene, scene.now(who)))
    if check and not checks.roll_check(scene, who, check, profile.cause_of("unsteady")).passed:
        conditions.give(scene, who, "prone")
        return False
    return True


def _use_up_goring_charge(scene: ArgosaScene, who: Fighter) -> None:
    """It is the charge that comes once in a fight, so a miss spends it too."""
    if "goring-charge" not in who.spent and Profile(scene, who).has("goring-charge"):
        scene.update(who, spent=(*who.spent, "goring-charge"))


def _ready_weapon(scene: ArgosaScene, who: Fighter, weapon: Weapon, args: AttackArguments) -> None:
    """Warn if the weapon should not be usable. The attack goes ahead anyway, so a dropped weapon is picked up."""
    trouble = gear.trouble(scene, who, weapon)
    if trouble:
        scene.warn(f"{who.name}'s {weapon.title} was {trouble}", who)
        scene.update(who, dropped=tuple(id for id in who.dropped if id != weapon.id))
    if weapon.id in who.unloaded:
        scene.warn(f"{who.name}'s {weapon.title} had not been reloaded, which takes an action", who)
    if not scene.quiet and (shortage := hands.shortage(Profile(scene, who), weapon, is_ranged(weapon, args), args)):
        scene.warn(shortage, who)


def _make_attacks(
    scene: ArgosaScene, who: Fighter, targets: list[Fighter], weapons: list[Weapon], args: AttackArguments
) -> None:
    # A line that gives its attack rolls makes only that many attacks, so they can be called out one at a time.
    only_given_rolls = not args.attacks and scene.offers("attack")
    provokes = not args.is_free_attack
    usable_at_first = gear.usable_weapons(scene, scene.now(who))
    with scene.occasion("blow", targets[0]):
        _make_attack(scene, who, targets[0], weapons[0], args, provokes)
    later_attacks = order_of_attacks(weapons, len(targets))[1:]
    for made, (weapon, target_index) in enumerate(later_attacks, start=1):
        who = scene.now(who)
        target = _first_standing(scene, targets[target_index:] + targets[:target_index])
        # The free attack that a fumble gives can cost the attacker the weapon, or the hand that holds it.
        has_lost_weapon = weapon in usable_at_first and not gear.is_usable(scene, who, weapon)
        if target is None or who.state != "up" or has_lost_weapon:
            return
        if only_given_rolls and made >= len(targets) and not scene.offers("attack"):
            scene.say("note", f"{who.name} has {len(weapons)} attacks to an action; {made} made here", actor=who)
            return
        # A blow keeps its dice when it has to go to another target than the one that it was meant for.
        with scene.occasion("blow", targets[target_index]):
            _make_attack(scene, who, target, weapon, args, provokes)


def _first_standing(scene: ArgosaScene, targets: list[Fighter]) -> Fighter | None:
    return next((target for target in map(scene.now, targets) if target.state == "up"), None)


def _make_attack(
    scene: ArgosaScene,
    who: Fighter,
    target: Fighter,
    weapon: Weapon,
    args: AttackArguments,
    provokes: bool,
    depth: int = 0,
) -> None:
    """Make one attack. If it `provokes`, a miss can stray or give the target a free attack."""
    who, target = scene.now(who), scene.now(target)
    plan = plan_attack(scene, who, target, weapon, args)
    if target.gone:
        scene.warn(target.standing, target)
    elif _slays(scene, plan):
        return
    attack_result, natural, total = roll_attack(scene, plan)
    use_up(scene, plan)
    if plan.ranged:
        _take_ammunition(scene, who, weapon)
    if not attack_result.hit:
        triggers.after_miss(scene, target, who, (plan.reach, *plan.situations))
        if provokes:
            _follow_miss(scene, plan, attack_result, args)
        return
    if sacrifices_shield(scene, target):
        return
    kinds = (plan.reach, "critical" if attack_result.critical else "")
    with last_harm.noting(scene, target, kinds, total - plan.ac, natural):
        target = hitting.land_hit(scene, plan, attack_result)
    if attacks_again(weapon, attack_result) and target.state == "up" and depth < limits.NESTING:
        with scene.occasion("extra blow", target):
            _make_attack(scene, who, target, weapon, args, provokes, depth=depth + 1)
    if attack_result.special and weapon.follow_up == "ally":
        _raise_another(scene, who)


def ammunition_of(scene: ArgosaScene, weapon: Weapon) -> str:
    """A sheet's copy of a weapon may name no ammunition, and then uses that of the listed weapon."""
    return weapon.id if weapon.thrown else weapon.ammo or scene.content.all(Weapon).get(weapon.id, weapon).ammo


def _take_ammunition(scene: ArgosaScene, who: Fighter, weapon: Weapon) -> None:
    item = ammunition_of(scene, weapon)
    if stock.left(who, item) is not None:
        stock.take(scene, who, item)
    elif who.is_pc and item in TALLIED_AMMUNITION and not scene.quiet:
        if who.ammo == "out":
            scene.warn(f"{who.name} is out of ammunition", who)
        if SHOT not in who.spent:
            scene.update(who, spent=(*scene.now(who).spent, SHOT))


def _slays(scene: ArgosaScene, plan: Plan) -> bool:
    who, target = plan.who, plan.target
    if not can_slay(plan, Profile(scene, target)):
        return False
    question = f"{target.name} is Helpless. Kill outright?"
    if not questions.ask_yes_or_no(scene, "slay", question, is_slain_by_default(target)):
        return False
    scene.say("attack", f"{who.name} finishes off {target.name}", actor=who, target=target, told=True)
    with last_harm.noting(scene, target):
        vitals.die(scene, target, by=who)
    return True


def use_up(scene: ArgosaScene, plan: Plan) -> None:
    """Spend what serves for one attack roll: a loaded bolt, a sneak attack, an ambusher's advantage."""
    who, weapon = plan.who, plan.weapon
    if weapon.reloads and weapon.id not in who.unloaded:
        scene.update(who, unloaded=(*who.unloaded, weapon.id), reloaded_in=0)
    if plan.sneak_dice and not plan.is_finisher:
        scene.update(who, spent=(*who.spent, "sneak"))
    conditions.end_at(scene, who, "attack", "used")
    checks.use_up_effects(scene, who, ["attack"])


def _follow_miss(scene: ArgosaScene, plan: Plan, attack_result: AttackResult, args: AttackArguments) -> None:
    if plan.ranged and "into-melee" in args.situations:
        if plan.never_strays:
            return
        if attack_result.fumble or scene.chance(STRAY_CHANCE, "the shot strays"):
            ally = mishaps.random_ally(scene, plan.who, "the ally in that melee")
            if ally:
                stray = replace(args, situations=(), instead=False)
                with scene.occasion("stray shot", plan.who):
                    _make_attack(scene, plan.who, ally, plan.weapon, stray, provokes=False)
    elif attack_result.fumble:
        _strike_back(scene, scene.now(plan.target), plan.who, plan.ranged)


def sacrifices_shield(scene: ArgosaScene, target: Fighter) -> bool:
    if not (target.is_pc and Profile(scene, target).has_shield_up) or target.shield_sacrificed:
        return False
    if not scene.volunteered("sacrifice", f"{target.name} sacrifices the shield"):
        return False
    scene.update(target, shield_sacrificed=True)
    gear.destroy(scene, target, gear.SHIELD)
    return True


def _raise_another(scene: ArgosaScene, who: Fighter) -> None:
    if slug(who.kind) in scene.content.sheets and len(scene.combatants) < limits.COMBATANTS:
        roster.add(scene, roster.AddArguments(template=slug(who.kind), fields={"side": who.side}))
    else:
        scene.remind(f"One more like {who.name} rises, and is yours to add", who)


def _strike_back(scene: ArgosaScene, who: Fighter, fumbler: Fighter, ranged: bool) -> None:
    """Make the free attack that a fumble gives its target. Only a loaded ranged weapon can answer a shot."""
    weapon = gear.in_hand(scene, who) if ranged else gear.melee_weapon(scene, who)
    if ranged and (not weapon.ranged or weapon.id in who.unloaded):
        return
    why_not = _why_no_free_attack(Profile(scene, who))
    if why_not:
        scene.say("note", f"{who.name} gets no free attack ({why_not})", actor=who)
        return
    scene.say("note", f"{who.name} gets a free attack", actor=who, brief="gets a free attack")
    with scene.occasion("free attack", who):
        _make_attack(scene, who, fumbler, weapon, AttackArguments(melee=not ranged), provokes=False)
