"""An attack's words read into a plan, and the rolls and the blow that follow. Nothing here changes the fight."""

from typing import NamedTuple

from attrs import evolve

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.games.witcher.attack.defense import Threat
from tracker.games.witcher.harm import weapons as arms
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.basics import Location, Weight, factor
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.moves import Situation, Strike
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.types import Data

MOST_CHARGE_DICE = 5


class Plan(NamedTuple):
    strike: Strike
    weapons: tuple[Weapon, ...]  # one for each blow
    aim: str
    defense: str
    threat: Threat
    bonuses: tuple[Bonus, ...]  # on the attack roll, whoever the target
    type: str
    nonlethal: bool
    cover: int
    charge_dice: int
    adrenaline: int


class Rolled(NamedTuple):
    """The dice of one blow."""

    damage: int
    silver: int = 0
    charge: int = 0
    adrenaline: int = 0


def plan_attack(scene: WitcherScene, who: Fighter, args: Data, weapon: Weapon | None = None) -> Plan:
    strike = scene.content.row(Strike, args.get("strike", "plain"))
    if strike.monsters_use and (own := who.weapon(strike.monsters_use)):
        strike, weapon = evolve(scene.content.row(Strike, "plain"), whole_turn=strike.whole_turn), own
    weapon = weapon or _weapon(scene, who, strike, args)
    situations = tuple(scene.content.row(Situation, id) for id in args.get("situations", ()))
    _check(scene, who, strike, weapon, situations, args)
    defense = args.get("defense", strike.defenses[0] if strike.defenses else "dodge")
    defense_bonuses = (
        Bonus("mod", args.get("defense-mod", 0)),
        Bonus("LUCK", args.get("defense-luck", 0)),
        Bonus("outnumbered", 0 if weapon.missile else 1 - args.get("attackers", 1)),
    )
    threat = Threat(
        weapon.missile, "crushing" in weapon.traits, False, situations, defense_bonuses, args.get("with", ""), who.id
    )
    bonuses = (
        Bonus(strike.title, strike.to_hit),
        checks.for_extra_action(args),
        *(Bonus(each.title, each.attack) for each in situations),
        Bonus("mod", args.get("mod", 0)),
        Bonus("LUCK", args.get("luck", 0)),
    )
    meters = 2 * MOST_CHARGE_DICE if args.get("gallop") else args.get("meters", 0)
    return Plan(
        strike,
        _blows(who, strike, weapon),
        aim=strike.location or args.get("aim", ""),
        defense=defense,
        threat=threat,
        bonuses=tuple(bonus for bonus in bonuses if bonus.amount),
        type=args.get("type", ""),
        nonlethal=strike.nonlethal or args.get("nonlethal", False),
        cover=args.get("cover", 0) + sum(each.cover for each in situations),
        charge_dice=min(meters // 2, MOST_CHARGE_DICE),
        adrenaline=args.get("adrenaline", 0),
    )


def _weapon(scene: WitcherScene, who: Fighter, strike: Strike, args: Data) -> Weapon:
    if strike.weapon:
        return arms.weapon_named(scene, who, strike.weapon)
    if strike.with_shield:
        shield = next((each for each in arms.in_hand(who) if each.shield), None)
        if shield is None:
            raise Refusal(f"{who.name} has no shield in hand.")
        return shield
    weapon = arms.weapon_named(scene, who, args["weapon"]) if "weapon" in args else arms.attack_weapon(scene, who)
    if args.get("thrown") and not weapon.missile:
        if weapon.is_body:
            raise Refusal(f"{weapon.title.capitalize()} cannot be thrown.")
        return evolve(weapon, missile="thrown", skill="athletics", hands=1)
    return weapon


def _check(
    scene: WitcherScene, who: Fighter, strike: Strike, weapon: Weapon, situations: tuple[Situation, ...], args: Data
) -> None:
    if weapon.broken:
        raise Refusal(f"{who.name}'s {weapon.title} is broken: at reliability 0 it cannot attack.")
    if weapon.missile and {weapon.missile, "missile"} & set(strike.not_with):
        raise Refusal(f"There is no {strike.title} with the {weapon.title}.")
    if strike.whole_turn and args.get("extra"):
        raise Refusal(f"A {strike.title} takes the whole turn, and cannot be an extra action.")
    if strike.defenses and args.get("defense", "usual") not in (*strike.defenses, "usual"):
        raise Refusal(f"A {strike.title} is met only by {' or '.join(strike.defenses)}.")
    if args.get("aim") and (any(each.no_aiming for each in situations) or "no-aiming" in Profile(scene, who).flags):
        raise Refusal(f"{who.name} cannot aim: not on a fast draw, nor at a target out of view.")
    if args.get("type") and weapon.types and args["type"] not in weapon.types:
        raise Refusal(f"The {weapon.title} deals {' or '.join(weapon.types)} damage, not {args['type']}.")
    if args.get("nonlethal") and not {"nonlethal", "unarmed"} & set(weapon.traits):
        raise Refusal(f"The {weapon.title} is not a non-lethal weapon; a pommel strike is the way.")
    if (args.get("meters") or args.get("gallop")) and (not who.mount or weapon.missile):
        lacks = "a melee weapon" if who.mount else "a mount or a vehicle; on foot, the word is charge"
        raise Refusal(f"Charging for extra dice needs {lacks}.")


def _blows(who: Fighter, strike: Strike, weapon: Weapon) -> tuple[Weapon, ...]:
    if strike.two_weapons:
        others = (each for each in arms.in_hand(who) if each.id != weapon.id and each.hands == 1 and not each.missile)
        second = next(others, None)
        if second is None or weapon.hands != 1:
            raise Refusal(f"{who.name} needs two one-handed weapons for that.")
        return weapon, second
    if weapon.missile == "bow" and strike.bow_blows:
        return (weapon,) * strike.bow_blows
    return (weapon,) * (min(weapon.attacks, 20) if strike.all_attacks else strike.blows)


def attack_roll(attacker: Profile, target: Profile, plan: Plan, weapon: Weapon, aimed: Location | None) -> Roll:
    off_hand = bool(weapon.shield) or weapon.id != plan.weapons[0].id
    bonuses = [
        *attacker.skill_bonuses(weapon.skill),
        Bonus("accuracy", weapon.accuracy),
        *arms.grip(attacker, weapon, off_hand),
        *attacker.bonuses("attack", "ranged" if weapon.missile else ""),
        *attacker.versus(target.who.id),
        *target.as_target("" if weapon.missile else "melee-against"),
        *plan.bonuses,
    ]
    if aimed and not plan.strike.location:
        bonuses.append(Bonus(f"aim at the {aimed.title}", aimed.aim))
    return checks.open_roll("attack", "attack", attacker.who, (bonus for bonus in bonuses if bonus.amount))


def blow_of(scene: WitcherScene, plan: Plan, weapon: Weapon, target: Fighter, rolled: Rolled) -> Blow:
    """A strike multiplies the dice, the melee bonus and the silver, and nothing else (D7)."""
    total = max(rolled.damage, 0)
    steps = [str(total)]

    def step(label: str, value: int) -> None:
        nonlocal total
        total = value
        steps.append(f"{label} = {total}")

    if rolled.silver:
        step(f"silver +{rolled.silver}", total + rolled.silver)
    if (multiplier := factor(plan.strike.damage)) != (1, 1):
        step(f"{plan.strike.title} {multiplier}", multiplier.of(total))
    if rolled.charge:
        weight = factor(scene.content.row(Weight, target.weight).charge)
        step(f"charge +{rolled.charge} {weight}", total + weight.of(rolled.charge))
    if rolled.adrenaline:
        step(f"adrenaline +{rolled.adrenaline}", total + rolled.adrenaline)
    blow = arms.bare_blow(weapon, total, steps)
    return blow._replace(type=plan.type or blow.type, nonlethal=blow.nonlethal or plan.nonlethal, cover=plan.cover)


def is_hit(scene: WitcherScene, margin: int, weapon: Weapon) -> bool:
    return margin > 0 or (margin == 0 and bool(weapon.missile) and scene.setting("ranged-tie") == "hits")
