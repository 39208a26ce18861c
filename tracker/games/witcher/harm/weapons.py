"""Weapons in hand: which one, with which arm, what it deals, and its wear."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.games.witcher.harm.damage import Blow, weak_to
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import hands
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.durations import MINUTE
from tracker.model.modifiers import adjustment
from tracker.rules.common.effects import rows_on
from tracker.rules.common.naming import number_copies

OIL_MINUTES = 30
UNARMED = ("punch", "kick")
# A bash with a shield reads the melee bonus this many columns higher on the table of BODY.
_BASH_COLUMNS = {"": 0, "light": 0, "medium": 2, "heavy": 4}


def choices(scene: WitcherScene, who: Fighter) -> list[Weapon]:
    """The weapons that it can attack with: its own, and the fists and feet that everybody has."""
    return [*who.weapons, *(scene.content.row(Weapon, id) for id in UNARMED if not who.weapon(id))]


def in_hand(who: Fighter) -> list[Weapon]:
    return [each for each in who.weapons if each.is_in_hand]


def weapon_named(scene: WitcherScene, who: Fighter, id: str) -> Weapon:
    weapon = who.weapon(id) or (scene.content.row(Weapon, id) if id in UNARMED else None)
    if weapon is None:
        raise Refusal(f"{who.name} has no {id}.")
    return weapon


def default_weapon(scene: WitcherScene, who: Fighter) -> Weapon:
    """The first sound weapon that it holds. If all are broken, a broken one is chosen, so that the GM is told."""
    held = [each for each in who.weapons if not each.shield and each.trouble not in ("dropped", "stuck")]
    if not held:
        return weapon_named(scene, who, "punch")
    return next((each for each in held if not each.broken), held[0])


def attack_weapon(scene: WitcherScene, who: Fighter) -> Weapon:
    """The weapon of an attack that names none.

    With none in hand, a stuck or dropped one comes before the fists, and the attack then warns of it.
    """
    weapon = default_weapon(scene, who)
    if who.weapon(weapon.id):
        return weapon
    return next((each for each in who.weapons if not each.shield and not each.broken), weapon)


def wielded(scene: WitcherScene, who: Fighter) -> Weapon:
    """The weapon that it is fighting with: the last that it attacked with, while that is still in hand."""
    last = (each for each in in_hand(who) if each.id == who.habits.get("weapon") and not each.is_body)
    return next(last, None) or default_weapon(scene, who)


def warn_of_too_few_hands(scene: WitcherScene, who: Fighter, weapon: Weapon, one_handed: bool = False) -> None:
    """Warn if the weapon leaves no hand for a shield that the fighter carries."""
    shield = next((each for each in in_hand(who) if each.shield), None)
    if shield and not weapon.shield and not hands.leaves_a_hand_free(Profile(scene, who), weapon, one_handed):
        scene.warn(f"{who.name} has too few hands for both the {weapon.title} and the {shield.title}", who)


def own_bonuses(weapon: Weapon, *targets: str) -> list[Bonus]:
    """What the weapon's modifiers add to its own attacks."""
    if not weapon.modifiers:
        return []
    return [Bonus(weapon.title, adjustment(weapon.modifiers[each]).add) for each in targets if each in weapon.modifiers]


def damage_roll(profile: Profile, weapon: Weapon) -> Roll:
    who, bonuses = profile.who, []
    adds_body = weapon.missile in ("", "thrown") and "natural" not in weapon.traits and "no-bonus" not in weapon.traits
    if adds_body:
        bonuses.append(Bonus("melee bonus", profile.melee_bonus(_BASH_COLUMNS[weapon.shield])))
    targets = ("damage",) if weapon.missile else ("damage", "melee-damage")
    bonuses += own_bonuses(weapon, *targets) + profile.bonuses(*targets)
    dice = weapon.damage or "0"
    for rule in rows_on(profile.scene, who, EffectRule):
        if rule.weapon_dice:
            dice += f"+{rule.weapon_dice}"
    if "unarmed" in weapon.traits:
        dice += "".join(f"+{each.damage}" for each in in_hand(who) if "brawling" in each.traits and each.damage)
    return Roll("damage", dice, "damage", who.id, tuple(bonus for bonus in bonuses if bonus.amount))


def silver_dice(scene: WitcherScene, weapon: Weapon, victim: Fighter) -> str:
    return weapon.silver if weapon.silver and weak_to(scene, victim) == "silver" else ""


def metal_of(weapon: Weapon) -> str:
    if weapon.silver:
        return "silver"
    return "meteorite" if "meteorite" in weapon.traits else "steel"


def weapon_blow(weapon: Weapon, amount: int, steps: Sequence[str] = ()) -> Blow:
    first_type = weapon.types[0] if weapon.types else ""
    nonlethal = "unarmed" in weapon.traits
    return Blow(
        amount, tuple(steps), first_type, metal_of(weapon), traits=weapon.traits, nonlethal=nonlethal, oil=weapon.oil
    )


def change(scene: WitcherScene, who: Fighter, weapon: Weapon, **changes: Any) -> None:
    held = scene.now(who).weapons
    scene.update(who, weapons=tuple(evolve(each, **changes) if each.id == weapon.id else each for each in held))


def age_oils(scene: WitcherScene, who: Fighter, rounds: int) -> None:
    for weapon in who.weapons:
        if not weapon.oil:
            continue
        if weapon.oil_age + rounds < scene.rounds_in(OIL_MINUTES * MINUTE):
            change(scene, who, weapon, oil_age=weapon.oil_age + rounds)
        else:
            change(scene, who, weapon, oil="", oil_age=0)
            scene.say("effect", f"The oil on {who.name}'s {weapon.title} wears off", target=who, brief="oil wears off")


def oil_rounds_left(scene: WitcherScene, weapon: Weapon) -> int:
    return max(scene.rounds_in(OIL_MINUTES * MINUTE) - weapon.oil_age, 0)


def hand_over(scene: WitcherScene, who: Fighter, weapon: Weapon, taker: Fighter) -> None:
    """Move a weapon to the taker. If the taker has one of that name already, this one gets a number."""
    taker = scene.now(taker)
    scene.update(who, weapons=tuple(each for each in scene.now(who).weapons if each.id != weapon.id))
    scene.update(taker, weapons=number_copies((*taker.weapons, weapon)))
    scene.say("gear", f"{taker.name} takes {who.name}'s {weapon.title}", actor=taker, target=who, told=True)


def wear(scene: WitcherScene, who: Fighter, weapon: Weapon, points: int) -> None:
    held = scene.now(who).weapon(weapon.id)
    if held is None or not held.reliability:
        return
    left = max(held.reliability - points, 0)
    change(scene, who, held, reliability=left)
    scene.say("gear", f"{who.name}'s {held.title}: reliability {held.reliability} → {left}", target=who)
    if not left:
        scene.warn(f"{who.name}'s {held.title} breaks: it can neither attack nor block", who)


def base_bonuses(attacker: Profile, weapon: Weapon, off_hand: bool, one_handed: bool = False) -> list[Bonus]:
    """What goes on every attack with this weapon, whatever the strike and the target."""
    bonuses = [*attacker.skill_bonuses(weapon.skill), Bonus("accuracy", weapon.accuracy)]
    for each in hands.grip(attacker, weapon, off_hand):
        # The GM's word for one hand carries that penalty itself.
        if each != hands.ONE_HAND or not one_handed:
            bonuses.append(each)
    targets = ("attack", "ranged") if weapon.missile else ("attack",)
    return bonuses + attacker.bonuses(*targets) + own_bonuses(weapon, *targets)
