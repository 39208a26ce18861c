"""What weapons and spells store in the same way: the flags of their damage, their effects and their defenses."""

import re

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node
from tracker.model.types import Data
from tracker.rules.content import Content

_TRAIT_FLAGS = {
    "armorPiercing": "armor-piercing",
    "improvedArmorPiercing": "improved-piercing",
    "ablating": "ablating",
    "crushingForce": "crushing",
    "isNonLethal": "nonlethal",
    "isMeteorite": "meteorite",
    "bypassesWornArmor": "past-armor",
    "bypassesNaturalArmor": "past-hide",
    "damageToAllLocations": "everywhere",
}
_DEFENSES = {
    "dodge": "dodge",
    "reposition": "reposition",
    "block": "block",
    "parry": "parry",
    "parryThrown": "parry",
    "magicResist": "resist-magic",
}
_PERCENT = re.compile(r"(\d{1,3})\s*%", re.ASCII)


def has_flag(system: Node, key: str) -> bool:
    """Older items keep a flag of their damage directly in `system`."""
    return system["damageProperties"][key].flag or system[key].flag


def flagged_traits(system: Node) -> list[str]:
    return [trait for key, trait in _TRAIT_FLAGS.items() if has_flag(system, key)]


def listed_effects(system: Node) -> list[Node]:
    """If both of its lists are filled, the one among the damage's properties is the newer."""
    for key in ("damageProperties.effects", "effects"):
        if effects := [each for each in system[key] if each["name"].text or each["statusEffect"].text]:
            return effects
    return []


def status_given_by(effect: Node, content: Content) -> str:
    """The id of the effect that this entry inflicts. `Fireproof` and `Poison Resistance` inflict none."""
    name = effect["name"].text
    if any(words.means(name, meaning) for meaning in ("resistance", "immunity", "clearing")) and words.harm_id(
        content, name
    ):
        return ""
    return words.effect_id(content, effect["statusEffect"].text) or words.effect_id(content, name)


def listed_defenses(system: Node) -> list[str]:
    """Foundry starts an item with every option, so a full list was never set, and gives none."""
    options = {each.text for each in system["defenseOptions"]}
    if options >= _DEFENSES.keys():
        return []
    return list(dict.fromkeys(id for option, id in _DEFENSES.items() if option in options))


def percent_in(name: str) -> int:
    """The chance that an effect's name states, as in `Bleed (25%)`, or else 0."""
    found = _PERCENT.search(name)
    return int(found[1]) if found else 0


def with_chance(result: Data, percent: int) -> Data:
    """The result with this percent chance. One that is sure needs none."""
    return result | {"chance": percent} if 0 < percent < 100 else result
