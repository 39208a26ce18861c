"""What a fighter's scores, class, style and race make of a weapon in its hands, whoever the target is."""

from typing import NamedTuple

from attrs import asdict, evolve

from tracker.dice.asks import Bonus
from tracker.dice.expression import with_bonus
from tracker.games.argosa.rows.basics import Attribute
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import SCORE_FIELDS, Profile, at_level, half_level
from tracker.rules.draft import depends_only_on

UNARMED = "unarmed"
_USUAL_TRAUMA_DIE = "1d12"


class Wielding(NamedTuple):
    """The attacker's own half of a `Plan`, whose fields these are."""

    weapon: Weapon
    bonuses: tuple[Bonus, ...]
    damage_bonuses: tuple[Bonus, ...]
    crit_from: int
    crits_fire_nat19: bool
    crit_bonus: int
    miss_chance: int
    better_damage: bool
    fells_at: int
    materials: tuple[str, ...]


@depends_only_on(*SCORE_FIELDS, "hd", "bonus", "magic", "side", "own_side")
def wield(scene: ArgosaScene, who: Fighter, weapon: Weapon, ranged: bool, by_both_hands: bool) -> Wielding:
    """`by_both_hands` says that a weapon which one hand could wield is held in both."""
    attacker = Profile(scene, who)
    weapon = _as_wielded(attacker, weapon, ranged)
    by_attribute = _attribute_bonuses(attacker, ranged)
    is_two_handed = (weapon.hands == "two" or by_both_hands) and not ranged and attacker.hands == 2
    is_magic = attacker.has("magic-attacks") or (who.magic and gear.is_magic(who, weapon.title))
    return Wielding(
        weapon=weapon,
        bonuses=(Bonus("bonus", attacker.attack_bonus), *by_attribute, Bonus(weapon.title, weapon.accuracy)),
        damage_bonuses=_damage_bonuses(attacker, by_attribute, ranged, by_both_hands and is_two_handed),
        crit_from=_lowest_critical_face(attacker, weapon, ranged),
        crits_fire_nat19=attacker.calling.crits_fire_nat19 and _has_class_criticals(attacker, weapon),
        crit_bonus=half_level(who) if who.is_pc or who.ranger else 0,
        miss_chance=attacker.miss_chance,
        better_damage=is_two_handed and bool(attacker.advantages("two-handed-damage")),
        fells_at=max((each.fells_at for each in attacker.influences), default=0),
        materials=(*weapon.counts_as, "magic") if is_magic else weapon.counts_as,
    )


def _as_wielded(attacker: Profile, weapon: Weapon, ranged: bool) -> Weapon:
    if weapon.id == UNARMED:
        for each in attacker.influences:
            if each.unarmed:
                changes = {name: value for name, value in asdict(each.unarmed).items() if value}
                weapon = evolve(weapon, **changes)
    if ranged:
        return weapon
    crit = min((each.melee_crit for each in attacker.influences), default=20)
    if crit < weapon.crit:
        weapon = evolve(weapon, crit=crit)
    if trauma_bonus := attacker.total("melee-trauma"):
        weapon = evolve(weapon, die=with_bonus(weapon.die or _USUAL_TRAUMA_DIE, trauma_bonus))
    return weapon


def _attribute_bonuses(attacker: Profile, ranged: bool) -> list[Bonus]:
    """A monster's numbers count its attributes already."""
    if attacker.who.hd:
        return []
    attribute: Attribute = "perc" if ranged else "str"
    if not ranged and attacker.has("dex-in-melee"):
        attribute = "dex" if attacker.modifier("dex") > attacker.modifier("str") else "str"
    return [Bonus(attribute.title(), attacker.modifier(attribute))]


def _damage_bonuses(
    attacker: Profile, by_attribute: list[Bonus], ranged: bool, by_both_hands: bool
) -> tuple[Bonus, ...]:
    bonuses = list(by_attribute)
    if by_both_hands and not attacker.has("small"):
        bonuses.append(Bonus("both hands", 1))
    bonuses += attacker.bonuses("damage") if ranged else attacker.bonuses("damage", "melee-damage")
    return tuple(bonus for bonus in bonuses if bonus.amount)


def _has_class_criticals(attacker: Profile, weapon: Weapon) -> bool:
    return weapon.id != UNARMED or not attacker.calling.crit_needs_weapon


def _lowest_critical_face(attacker: Profile, weapon: Weapon, ranged: bool) -> int:
    faces = [weapon.crit]
    if _has_class_criticals(attacker, weapon):
        faces.append(at_level(attacker.calling.crit, attacker.who))
    if ranged:
        faces.append(at_level(attacker.calling.ranged_crit, attacker.who))
    return min(faces)


def is_off_class(attacker: Profile, weapon: Weapon) -> bool:
    return weapon.id in attacker.calling.off_class and weapon.id not in attacker.who.trained_with
