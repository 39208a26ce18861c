"""A spell's damage: its dice, its type and its flags."""

import re
from typing import get_args

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.magic.reading import SpellReading
from tracker.games.witcher.foundry.properties import flagged_traits, has_flag, listed_effects
from tracker.games.witcher.foundry.prose import Duration, Range, plain_dice
from tracker.games.witcher.rows.basics import PHYSICAL
from tracker.games.witcher.rows.spells import SpellTrait
from tracker.model.types import Data

_TYPES = {
    **{each: each for each in (*PHYSICAL, "fire", "acid")},
    "ice": "elemental",
    "electricity": "elemental",
}
# Foundry gives this type to every spell until it is changed, so it says nothing.
_DEFAULT_TYPE = "elemental"
_FIRE_IN_NAME = re.compile(r"\b(fire|flam|огн|огон|плам)", re.IGNORECASE)
SPELL_TRAITS = get_args(SpellTrait)
_DAMAGE_WORD = r"(?:damage|урон)"
_ONE_ROLL = re.compile(r"\d*d\d+([+-]\d+)?|\d+")
_USUAL_MOST_MARGIN = 5


def read_damage(reading: SpellReading, duration: Duration, reach: Range) -> Data:
    """The fields of the damage, or none if it deals none that can be trusted."""
    if not reading.system["causeDamages"].flag:
        # These dice are something else's, such as a summoned thing's attack.
        if (other := plain_dice(reading.system["damage"].text)) not in ("", "0"):
            reading.left.append(f"Its roll of {other}")
        return {}
    dice, is_marked_per_sta = reading.amount("damage")
    if not dice:
        return {}
    if doubt := _why_not_damage(reading, dice, duration, reach):
        reading.left.append(f"Its roll of {dice}")
        reading.doubts.append(f"its {dice} is not dealt as damage: {doubt}")
        return {}
    # Stamina that buys time does not buy dice too, whatever Foundry rolls.
    buys_dice = reading.has_variable_cost and "cost" not in duration.length
    fields: Data = {
        "damage": dice,
        "damage_per_sta": is_marked_per_sta or buys_dice,
        "type": _damage_type(reading),
        "traits": _traits(reading),
        "location": "torso" if _prose_has(reading, dice, r"(?: \w+)? damage to the torso") else "",
    }
    if has_flag(reading.system, "defenseDifferenceMultiplier"):
        cap = reading.system["damageProperties.defenseMultiplierCap"]
        fields["hits_by_margin"] = cap.count or _USUAL_MOST_MARGIN
    elif has_flag(reading.system, "variableDamage") and not fields["damage_per_sta"]:
        reading.left.append("Its damage can vary: give other dice with dice=")
    return fields


def _prose_has(reading: SpellReading, dice: str, what_follows: str) -> bool:
    """Whether the prose names these dice, with this after them."""
    pattern = re.escape(dice).replace("d", "[dкд]")
    return bool(re.search(rf"\b{pattern}{what_follows}", reading.prose, re.IGNORECASE))


def _why_not_damage(reading: SpellReading, dice: str, duration: Duration, reach: Range) -> str:
    if has_flag(reading.system, "damageIsAblation") or _prose_has(reading, dice, " ablation"):
        return "it wears down armor or cover"
    if reach.on_self and not reach.is_area:
        return "the spell falls on its own caster"
    # Before v12 the field held whatever dice a spell rolls.
    is_old = not any(reading.system[key] for key in ("damageType", "damageProperties", "defenseOptions"))
    return _why_old_dice_are_not_damage(reading, dice, duration) if is_old else ""


def _why_old_dice_are_not_damage(reading: SpellReading, dice: str, duration: Duration) -> str:
    if _prose_has(reading, dice, rf"[^.\d]{{0,25}}{_DAMAGE_WORD}"):
        return ""
    all_words = " ".join([reading.prose, *(entry["name"].text for entry in listed_effects(reading.system))])
    if plain_dice(duration.length) == dice:
        return "it repeats the duration"
    if not re.search(_DAMAGE_WORD, all_words, re.IGNORECASE):
        return "its text speaks of no damage"
    return "" if _ONE_ROLL.fullmatch(dice) else "it adds up several rolls"


def _damage_type(reading: SpellReading) -> str:
    stored = reading.system["damageType"].text.lower()
    if stored in _TYPES:
        return _TYPES[stored]
    if stored not in ("", _DEFAULT_TYPE):
        reading.leave_unread("type of damage", stored)
    is_fire = reading.system["source"].text.lower() == "fire" or _FIRE_IN_NAME.search(reading.item.name)
    return "fire" if is_fire else ""


def _traits(reading: SpellReading) -> list[str]:
    """Older items name a trait among their effects."""
    named = [words.trait_id(reading.content, entry["name"].text) for entry in listed_effects(reading.system)]
    return [trait for trait in dict.fromkeys((*flagged_traits(reading.system), *named)) if trait in SPELL_TRAITS]
