"""Items of the type `weapon`, which Foundry also uses for ammunition, bombs, fists and claws."""

import re
from typing import NamedTuple

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.armor import wear
from tracker.games.witcher.foundry.node import Node, is_worn, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL, Skill
from tracker.games.witcher.rows.gear import Weapon
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import quoted, slug

_FLAGS = {
    "armorPiercing": "armor-piercing",
    "improvedArmorPiercing": "improved-piercing",
    "ablating": "ablating",
    "crushingForce": "crushing",
    "isNonLethal": "nonlethal",
    "isMeteorite": "meteorite",
}
_MISSILES = {"archery": "bow", "crossbow": "crossbow", "athletics": "thrown"}
_HANDS = {"none": 0, "0": 0, "both": 2, "2": 2}
_DICE = re.compile(r"\d*[dкд]\d+(?:\s*[+-]\s*\d+)?", re.IGNORECASE)


class _Owner(NamedTuple):
    is_character: bool
    is_creature: bool  # of a class that fights with its body
    adds_bonus: bool


def carried(actor: Node, sheet: Data, content: Content, remarks: Remarks) -> list[Data]:
    """The likeliest first, since the first is the default: Foundry often lists the fists before the sword."""
    is_character = sheet["side"] == "party"
    is_creature = sheet["class"] not in ("humanoid", "witcher")
    owner = _Owner(is_character, is_creature, is_character or actor["system.addMeleeBonus"].flag)
    items = items_of(actor, "weapon")
    ammunition = [item for item in items if item["system.isAmmo"].flag and item["system.damage"].text in ("", "0")]
    if ammunition:
        remarks.tell_and_keep(f"Ammunition, not listed as weapons: {', '.join(item.name for item in ammunition)}")
    read = [(item, _weapon(item, owner, content, remarks)) for item in items if item not in ammunition]
    if not read:
        remarks.tell("It has no weapon, and fights with its fists")

    def unlikelihood(pair: tuple[Node, Data]) -> tuple[int, ...]:
        item, weapon = pair
        base = sheet.get(weapon["skill"], 0) + sheet[content.row(Skill, weapon["skill"]).stat]
        thrown = dice(weapon.get("damage", "0"))
        # A creature's attacks are listed in a sensible order; a person's gear is not.
        worth = base if is_creature else 4 * base + thrown.lowest + thrown.highest
        spent_when_used = item["system.isAmmo"].flag or weapon.get("missile") == "thrown"
        last_resort = "unarmed" in weapon.get("traits", ()) or item["system.isStored"].flag
        return (
            "damage" not in weapon,
            last_resort,
            spent_when_used,
            "missile" in weapon and is_creature,
            not is_worn(item),
            -worth,
        )

    return [weapon for _, weapon in sorted(read, key=unlikelihood)]


def _weapon(item: Node, owner: _Owner, content: Content, remarks: Remarks) -> Data:
    system, name = item["system"], item.name if slug(item.name) else "weapon"
    fist = next((id for id in ("punch", "kick") if words.says(name, id)), "")
    skill = _skill(system, content) or ("brawling" if fist else "melee")
    weapon: Data = {"name": name, "skill": skill, "damage": _damage(name, system["damage"].text, content, remarks)}
    weapon["types"] = [type for type in (*PHYSICAL, "elemental") if system[f"type.{type}"].flag]
    weapon |= {"accuracy": system["accuracy"].number, "missile": _MISSILES.get(skill, "")}
    weapon |= _effects(system, content, name, remarks)
    rate, durability = system["rateOfFire"].fraction, wear(system["reliable"], system["maxReliability"])
    traits = weapon["traits"]
    if 0 < rate < 1:
        traits.append("slow-reload")
    # v11 has no flag; there the book's rule holds: characters add the bonus, and a monster's damage includes it.
    adds_bonus = owner.adds_bonus and (system["applyMeleeBonus"].flag or not system["applyMeleeBonus"])
    if fist and skill == "brawling" and not owner.is_creature:
        traits.append("unarmed")
    if owner.is_creature and not adds_bonus and (not durability or words.says(name, "body-part")):
        traits.append("natural")
        weapon["missile"] = "spit" if weapon["missile"] else ""
    elif not adds_bonus and weapon["missile"] in ("", "thrown"):
        traits.append("no-bonus")
    weapon["traits"] = list(dict.fromkeys(traits))
    weapon["range"] = system["range"].text[:40] if weapon["missile"] else ""
    weapon["attacks"] = int(rate) if rate >= 2 and not owner.is_character else 0
    hands = min(_HANDS.get(system["hands"].text.lower(), 1), 1 if {"natural", "unarmed"} & set(traits) else 2)
    if durability.get("reliability") == 0:
        remarks.tell(f"{name} is broken")
    filled = {key: value for key, value in weapon.items() if value or (key == "stun" and value == 0)}
    return filled | durability | ({"hands": hands} if hands != 1 else {})


def _skill(system: Node, content: Content) -> str:
    options = [option.text.lower() for option in system["attackOptions"]]
    keys = ["meleeAttackSkill", "attackSkill", "rangedAttackSkill"]
    if "ranged" in options and "melee" not in options:
        keys.reverse()
    elif not options:
        keys.insert(0, "attackSkill")
    return next(filter(None, (words.skill_id(content, system[key].text) for key in keys)), "")


def _damage(name: str, written: str, content: Content, remarks: Remarks) -> str:
    if written in ("", "0"):
        return ""
    try:
        return dice(written).text
    except Refusal:
        listed = content.find(Weapon, name)
        instead = f"it takes the listed {listed.damage}" if listed else "it deals none until you give it some"
        remarks.tell_and_keep(f"{name}: its damage {quoted(written)} is not dice, so {instead}")
        return listed.damage if listed else ""


def _effects(system: Node, content: Content, weapon_name: str, remarks: Remarks) -> Data:
    properties = system["damageProperties"]
    traits = [trait for key, trait in _FLAGS.items() if properties[key].flag or system[key].flag]
    found: Data = {"traits": traits, "chances": {}, "silver": _silver_dice(properties["silverDamage"].text)}
    unruled = ["hits every location"] * properties["damageToAllLocations"].flag
    for effect in list(properties["effects"]) or list(system["effects"]):
        name, status = effect["name"].text, effect["statusEffect"].text
        if (name or status) and not _take_effect(found, name, status, effect["percentage"].text, content):
            percent = effect["percentage"].text.strip("%")
            unruled.append(f"{name or status}{f' {percent}%' * (percent not in ('', '0'))}"[:200])
    if properties["silverTrait"].flag:
        found["silver"] = found["silver"] or "0"
    if unruled:
        found["text"] = "; ".join(unruled)[:2000]
        remarks.tell(f"{weapon_name}: left to the GM: {found['text']}")
    return found


def _take_effect(found: Data, name: str, status: str, percentage: str, content: Content) -> bool:
    """Whether the rules have a place for it. The number may be in the name: `Stun (-2)`, `Bleed (25%)`."""
    effect = words.effect_id(content, status) or words.effect_id(content, name)
    given = _number(r"^([+-]?\d{1,3})(?:[.,]\d+)?\s*%?$", percentage)
    percent = given or _number(r"(\d{1,3})\s*%", name)
    in_name = _number(r"([+-]?\d{1,2})(?![\d%])", name)
    if effect and percent and percent > 0:
        found["chances"][effect] = min(percent, 100)
    elif effect == "stun" and (percent or in_name is not None):
        found["stun"] = -abs(percent or in_name or 0)
    elif trait := words.trait_id(name):
        found["traits"].append(trait)
    elif words.says(name, "silver"):
        found["silver"] = found["silver"] or _silver_dice(name) or "0"
    elif words.says(name, "focus") and (in_name or given):
        found["focus"] = abs(in_name or given or 0)
    else:
        return False
    return True


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text.replace("−", "-").replace("–", "-"), re.ASCII)
    return int(found[1]) if found else None


def _silver_dice(text: str) -> str:
    found = _DICE.search(text)
    try:
        return dice(found[0]).text if found else ""
    except Refusal:
        return ""
