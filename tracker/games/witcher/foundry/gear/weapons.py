"""Items of the type `weapon`, which Foundry also uses for ammunition, bombs, fists and claws."""

from typing import NamedTuple

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.gear.armor import read_reliability
from tracker.games.witcher.foundry.gear.weapon_effects import read_weapon_effects
from tracker.games.witcher.foundry.node import Node, is_worn, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL, Skill
from tracker.games.witcher.rows.gear import MISSILE_OF_SKILL, Weapon
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import quoted, slug

_HANDS = {"none": 0, "0": 0, "both": 2, "2": 2}
# In choosing a person's default weapon, a point of skill is worth this many points of average damage.
_DAMAGE_PER_SKILL_POINT = 2


class _Owner(NamedTuple):
    is_character: bool
    is_creature: bool  # Its class fights with its body.
    adds_melee_bonus: bool


class _Drawbacks(NamedTuple):
    """The reasons against a weapon as its owner's default, the weightiest first. Weapons are sorted by them."""

    deals_no_damage: bool
    is_last_resort: bool
    is_spent_when_used: bool
    is_creatures_missile: bool
    is_not_in_hand: bool
    weakness: float


def read_weapons(actor: Node, sheet: Data, content: Content, remarks: Remarks) -> list[Data]:
    """The likeliest weapon comes first, since the first is the default and Foundry often lists fists before swords."""
    is_character = sheet["side"] == "party"
    owner = _Owner(
        is_character=is_character,
        is_creature=sheet["class"] not in ("humanoid", "witcher"),
        adds_melee_bonus=is_character or actor["system.addMeleeBonus"].flag,
    )
    items = items_of(actor, "weapon")
    ammunition = [item.name for item in items if _is_mere_ammunition(item)]
    if ammunition:
        remarks.report_and_note(f"Ammunition, not listed as weapons: {', '.join(ammunition)}")
    ranked = []
    for item in items:
        if not _is_mere_ammunition(item):
            weapon = _read_weapon(item, owner, content, remarks)
            ranked.append((_drawbacks(item, weapon, owner, sheet, content), weapon))
    if not ranked:
        remarks.report("It has no weapon, and fights with its fists")
    return [weapon for _, weapon in sorted(ranked, key=lambda pair: pair[0])]


def _is_mere_ammunition(item: Node) -> bool:
    """A bomb is marked as ammunition too, but it has damage of its own."""
    return item["system.isAmmo"].flag and item["system.damage"].text in ("", "0")


def _drawbacks(item: Node, weapon: Data, owner: _Owner, sheet: Data, content: Content) -> _Drawbacks:
    skill = content.row(Skill, weapon["skill"])
    worth = sheet.get(skill.id, 0) + sheet[skill.stat]
    # A creature's attacks are listed in a sensible order already, so only a person's are weighed by damage.
    if not owner.is_creature:
        damage = dice(weapon.get("damage", "0"))
        average_damage = (damage.lowest + damage.highest) / 2
        worth = worth * _DAMAGE_PER_SKILL_POINT + average_damage
    return _Drawbacks(
        deals_no_damage="damage" not in weapon,
        is_last_resort="unarmed" in weapon.get("traits", ()) or item["system.isStored"].flag,
        is_spent_when_used=item["system.isAmmo"].flag or weapon.get("missile") == "thrown",
        is_creatures_missile=owner.is_creature and "missile" in weapon,
        is_not_in_hand=not is_worn(item),
        weakness=-worth,
    )


def _read_weapon(item: Node, owner: _Owner, content: Content, remarks: Remarks) -> Data:
    system = item["system"]
    name = item.name if slug(item.name) else "weapon"
    skill = _read_skill(system, content) or ("brawling" if _is_punch_or_kick(name) else "melee")
    weapon: Data = {
        "name": name,
        "skill": skill,
        "damage": _read_damage(name, system["damage"].text, content, remarks),
        "types": [kind for kind in (*PHYSICAL, "elemental") if system[f"type.{kind}"].flag],
        "accuracy": system["accuracy"].number,
        "missile": MISSILE_OF_SKILL.get(skill, ""),
    }
    weapon |= read_weapon_effects(system, name, content, remarks)
    rate_of_fire = system["rateOfFire"].fraction
    reliability = read_reliability(system["reliable"], system["maxReliability"])
    if 0 < rate_of_fire < 1:
        weapon["traits"].append("slow-reload")
    _add_owners_traits(weapon, system, owner, has_reliability=bool(reliability))
    weapon["traits"] = list(dict.fromkeys(weapon["traits"]))
    if weapon["missile"]:
        weapon["range"] = system["range"].text[:40]
    if rate_of_fire >= 2 and not owner.is_character:
        weapon["attacks"] = int(rate_of_fire)
    if reliability.get("reliability") == 0:
        remarks.report(f"{name} is broken")
    hands = _read_hands(system, weapon["traits"])
    # Empty fields are dropped. A stun of 0 is not empty: it calls for a save with no modifier.
    weapon = {key: value for key, value in weapon.items() if value or key == "stun"} | reliability
    if hands != 1:
        weapon["hands"] = hands
    return weapon


def _is_punch_or_kick(name: str) -> bool:
    return words.means(name, "punch") or words.means(name, "kick")


def _add_owners_traits(weapon: Data, system: Node, owner: _Owner, has_reliability: bool) -> None:
    """Mark the weapon as a part of its owner's body, or as one that gets no melee bonus."""
    # Foundry v11 has no flag, so the book's rule holds: characters add the bonus, and a monster's damage includes it.
    flag = system["applyMeleeBonus"]
    allows_bonus = flag.flag if flag else True
    adds_bonus = owner.adds_melee_bonus and allows_bonus
    if _is_punch_or_kick(weapon["name"]) and weapon["skill"] == "brawling" and not owner.is_creature:
        weapon["traits"].append("unarmed")
    if adds_bonus:
        return
    if owner.is_creature and (not has_reliability or words.means(weapon["name"], "body-part")):
        weapon["traits"].append("natural")
        if weapon["missile"]:
            weapon["missile"] = "spit"
    elif weapon["missile"] in ("", "thrown"):
        weapon["traits"].append("no-bonus")


def _read_hands(system: Node, traits: list[str]) -> int:
    hands = _HANDS.get(system["hands"].text.lower(), 1)
    is_part_of_body = "natural" in traits or "unarmed" in traits
    return min(hands, 1) if is_part_of_body else hands


def _read_skill(system: Node, content: Content) -> str:
    """Foundry fills in several skills. The weapon's attack options say which one to trust first."""
    options = [option.text.lower() for option in system["attackOptions"]]
    if not options:
        keys = ["attackSkill", "meleeAttackSkill", "rangedAttackSkill"]
    elif "ranged" in options and "melee" not in options:
        keys = ["rangedAttackSkill", "attackSkill", "meleeAttackSkill"]
    else:
        keys = ["meleeAttackSkill", "attackSkill", "rangedAttackSkill"]
    for key in keys:
        id = words.skill_id(content, system[key].text)
        if id:
            return id
    return ""


def _read_damage(name: str, written: str, content: Content, remarks: Remarks) -> str:
    if written in ("", "0"):
        return ""
    try:
        return dice(written).text
    except Refusal:
        namesake = content.find(Weapon, name)
        instead = f"it takes the listed {namesake.damage}" if namesake else "it deals none until you give it some"
        remarks.report_and_note(f"{name}: its damage {quoted(written)} is not dice, so {instead}")
        return namesake.damage if namesake else ""
