"""A weapon's effects, which Foundry gives as flags, as statuses, or only as free text."""

import re

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import whole_number, with_plain_minus

_TRAIT_FLAGS = {
    "armorPiercing": "armor-piercing",
    "improvedArmorPiercing": "improved-piercing",
    "ablating": "ablating",
    "crushingForce": "crushing",
    "isNonLethal": "nonlethal",
    "isMeteorite": "meteorite",
}
_DICE = re.compile(r"\d*[dкд]\d+(?:\s*[+-]\s*\d+)?", re.IGNORECASE)
_PERCENTAGE_FIELD = re.compile(r"^([+-]?\d{1,3})(?:[.,]\d+)?\s*%?$", re.ASCII)
_PERCENT_IN_NAME = re.compile(r"(\d{1,3})\s*%", re.ASCII)
_MODIFIER_IN_NAME = re.compile(r"([+-]?\d{1,2})(?![\d%])", re.ASCII)
_SILVER_WITHOUT_DICE = "0"


def read_weapon_effects(system: Node, weapon_name: str, content: Content, remarks: Remarks) -> Data:
    """The weapon's fields that its effects give. An effect that the rules have no place for goes in `text`."""
    properties = system["damageProperties"]
    fields: Data = {
        "traits": [trait for key, trait in _TRAIT_FLAGS.items() if properties[key].flag or system[key].flag],
        "chances": {},
        "silver": _find_dice(properties["silverDamage"].text),
    }
    left_to_gm = []
    if properties["damageToAllLocations"].flag:
        left_to_gm.append("hits every location")
    for effect in list(properties["effects"]) or list(system["effects"]):
        is_named = effect["name"].text or effect["statusEffect"].text
        if is_named and not _add_effect(fields, effect, content):
            left_to_gm.append(_describe_effect(effect))
    if properties["silverTrait"].flag and not fields["silver"]:
        fields["silver"] = _SILVER_WITHOUT_DICE
    if left_to_gm:
        fields["text"] = "; ".join(left_to_gm)[:2000]
        remarks.report(f"{weapon_name}: left to the GM: {fields['text']}")
    return fields


def _add_effect(fields: Data, effect: Node, content: Content) -> bool:
    """Add the effect to the fields, if the rules have a place for it. Its number may be in its name: `Stun (-2)`."""
    name = effect["name"].text
    id = words.effect_id(content, effect["statusEffect"].text) or words.effect_id(content, name)
    trait = words.trait_id(name)
    stated = _find_number(_PERCENTAGE_FIELD, effect["percentage"].text)
    percent = stated or _find_number(_PERCENT_IN_NAME, name)
    modifier = _find_number(_MODIFIER_IN_NAME, name)
    if id and percent and percent > 0:
        fields["chances"][id] = min(percent, 100)
    elif id == "stun" and (percent or modifier is not None):
        fields["stun"] = -abs(percent or modifier or 0)
    elif trait:
        fields["traits"].append(trait)
    elif words.means(name, "silver"):
        fields["silver"] = fields["silver"] or _find_dice(name) or _SILVER_WITHOUT_DICE
    elif words.means(name, "focus") and (modifier or stated):
        fields["focus"] = abs(modifier or stated or 0)
    else:
        return False
    return True


def _describe_effect(effect: Node) -> str:
    description = effect["name"].text or effect["statusEffect"].text
    percent = effect["percentage"].text.strip("%")
    if percent not in ("", "0"):
        description += f" {percent}%"
    return description[:200]


def _find_number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(with_plain_minus(text))
    return whole_number(found[1]) if found else None


def _find_dice(text: str) -> str:
    found = _DICE.search(text)
    if not found:
        return ""
    try:
        return dice(found[0]).text
    except Refusal:
        return ""
