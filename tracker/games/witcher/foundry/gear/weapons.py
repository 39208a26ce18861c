"""A weapon, loose or in an actor's hands. Foundry also uses the type for fists and claws."""

import re
from typing import NamedTuple

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.gear.common import (
    as_note,
    range_text,
    read_damage,
    read_item_bonuses,
    read_reliability,
)
from tracker.games.witcher.foundry.gear.qualities import Qualities, damage_types, read_qualities
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import listed_defenses
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading, filled
from tracker.games.witcher.rows.gear import MISSILE_OF_SKILL
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import quoted, slug

_HANDS = {"none": 0, "0": 0, "both": 2, "2": 2}
_MOST_ATTACKS = 20
_PLAIN_REACH = re.compile(r"melee|n/a|-*|[12] ?m", re.IGNORECASE)


class Owner(NamedTuple):
    """A loose weapon is read as a character's."""

    is_character: bool = True
    is_creature: bool = False  # Its class fights with its body.
    adds_melee_bonus: bool = True


def read_weapon(item: Node, owner: Owner, enhancements: list[Node], reading: Reading) -> Data:
    system, content = item["system"], reading.content
    name = item.name if slug(item.name) else "weapon"
    skill = _skill_or_default(item, reading)
    qualities = read_qualities(item, content, enhancements)
    bonuses, other_changes = read_item_bonuses(item, qualities.modifiers, reading)
    left = [*qualities.left, *other_changes]
    reliability = read_reliability(system["reliable"], system["maxReliability"])
    weapon: Data = {
        "name": name,
        "skill": skill,
        "damage": read_damage(item, reading),
        "types": damage_types(item, qualities),
        "accuracy": system["accuracy"].number or None,
        "missile": _missile_of(skill, system),
        "modifiers": bonuses,
        "text": as_note(left),
        "description": plain_text(system["description"]),
    }
    weapon |= _fields_of_qualities(qualities, deals_damage=bool(weapon["damage"]))
    _add_owners_traits(weapon, system, owner, has_reliability=bool(reliability))
    # A sword's description is mostly its history, but a creature's attack has its rule there.
    rule = [weapon["description"]] if weapon["description"] and "natural" in weapon["traits"] else []
    if left or rule:
        weapon["results"].append({"note": f"{name}: {as_note([*left, *rule])}"})
    _add_rate_of_fire(weapon, system["rateOfFire"], owner, reading)
    if weapon["missile"] or ("natural" in weapon["traits"] and not _PLAIN_REACH.fullmatch(system["range"].text)):
        weapon["range"] = range_text(item)
    weapon["defenses"] = _limited_defenses(system, weapon)
    weapon["traits"] = list(dict.fromkeys(weapon["traits"]))
    if (hands := _read_hands(system, weapon["traits"])) != 1:
        weapon["hands"] = hands
    if reliability.get("reliability") == 0:
        reading.tell(f"{name} is broken")
    reading.rows += qualities.parts
    reading.account_for("weapons", name, [*left, *(["its description"] if rule else [])])
    return filled(weapon) | reliability


def _missile_of(skill: str, system: Node) -> str:
    """A sling is used with Athletics, but it stays in hand, and takes ammunition as a bow does."""
    missile = MISSILE_OF_SKILL.get(skill, "")
    return "bow" if missile == "thrown" and system["usingAmmo"].flag and not system["isAmmo"].flag else missile


def _fields_of_qualities(qualities: Qualities, deals_damage: bool) -> Data:
    """A weapon's own Stun save follows only a blow to the head or the torso."""
    lands_on_a_location = deals_damage and "everywhere" not in qualities.traits
    return {
        "traits": list(qualities.traits),
        "chances": qualities.chances,
        "silver": qualities.silver,
        "focus": qualities.focus or None,
        "stun": qualities.stun if lands_on_a_location else None,
        "results": [*qualities.results, *([] if lands_on_a_location else qualities.stun_saves)],
    }


def _is_punch_or_kick(name: str) -> bool:
    return words.means(name, "punch") or words.means(name, "kick")


def _add_owners_traits(weapon: Data, system: Node, owner: Owner, has_reliability: bool) -> None:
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


def _add_rate_of_fire(weapon: Data, stored: Node, owner: Owner, reading: Reading) -> None:
    rate = stored.fraction
    if rate < 0 or rate > _MOST_ATTACKS:
        reading.tell(f"{weapon['name']}: a rate of fire of {stored.text} makes no sense, so it attacks once")
    elif 0 < rate < 1:
        weapon["traits"].append("slow-reload")
    elif rate and not owner.is_character:
        weapon["attacks"] = int(rate)


def _limited_defenses(system: Node, weapon: Data) -> list[str]:
    """The defenses that Foundry allows, if they are fewer than our rules would allow anyway."""
    allowed = listed_defenses(system)
    usual = {"dodge", "reposition"}
    if weapon["missile"] != "thrown":
        usual.add("block")
    if not weapon["missile"] and "crushing" not in weapon["traits"]:
        usual.add("parry")
    return [] if usual.issubset(allowed) else allowed


def _read_hands(system: Node, traits: list[str]) -> int:
    hands = _HANDS.get(system["hands"].text.lower(), 1)
    is_part_of_body = "natural" in traits or "unarmed" in traits
    return min(hands, 1) if is_part_of_body else hands


def _skill_or_default(item: Node, reading: Reading) -> str:
    if skill := read_skill(item["system"], reading.content):
        return skill
    default = "brawling" if _is_punch_or_kick(item.name) else "melee"
    if stated := _stated_skills(item["system"]):
        reading.tell(f"{item.name}: {quoted(stated[0])} is no skill of ours, so it is used with {default.title()}")
    return default


def read_skill(system: Node, content: Content) -> str:
    return next(filter(None, (words.skill_id(content, name) for name in _stated_skills(system))), "")


def _stated_skills(system: Node) -> list[str]:
    """Foundry fills in several skills. The weapon's attack options say which one to trust first."""
    options = [option.text.lower() for option in system["attackOptions"]]
    if not options:
        keys = ["attackSkill", "meleeAttackSkill", "rangedAttackSkill"]
    elif "ranged" in options and "melee" not in options:
        keys = ["rangedAttackSkill", "attackSkill", "meleeAttackSkill"]
    else:
        keys = ["meleeAttackSkill", "attackSkill", "rangedAttackSkill"]
    return [system[key].text for key in keys if system[key].text.lower() not in ("", "none")]
