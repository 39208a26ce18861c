"""A piece of armor or a shield, loose or on an actor."""

from typing import NamedTuple

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import read_active_effects
from tracker.games.witcher.foundry.gear.common import as_note, describe_changes, read_item_bonuses, read_reliability
from tracker.games.witcher.foundry.gear.qualities import read_qualities, skill_bonus
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import listed_effects
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading, filled
from tracker.games.witcher.rows.basics import PHYSICAL
from tracker.model.types import Data

# For each region of the body, this maps Foundry's parts to our hit locations.
LOCATIONS = {
    "head": {"head": "head"},
    "body": {"torso": "torso", "leftArm": "left-arm", "rightArm": "right-arm"},
    "legs": {"leftLeg": "left-leg", "rightLeg": "right-leg"},
}
# Foundry adds an enhancement's SP to every part, so a piece counts only in the region where it is worn.
_REGIONS_WORN_ON = {"head": ("head",), "torso": ("body",), "leg": ("legs",), "legs": ("legs",)}
_LAYERS = ("light", "medium", "heavy")
_RESISTED_BY_ARMOR = (*PHYSICAL, "fire", "elemental", "acid", "bleed", "poison")


class StoppingPower(NamedTuple):
    now: int
    as_new: int


def is_shield(item: Node) -> bool:
    return item["system.location"].text.lower() == "shield"


def is_natural(item: Node) -> bool:
    return item["system.type"].text.lower() == "natural"


def stopping_power_by_location(item: Node) -> dict[str, StoppingPower]:
    regions = _stopping_power_by_region(item["system"])
    return {location: sp for locations in regions.values() for location, sp in locations.items()}


def _stopping_power_by_region(system: Node) -> dict[str, dict[str, StoppingPower]]:
    """The SP of each location, in those regions where the item is worn and has some."""
    regions = {}
    for region in _REGIONS_WORN_ON.get(system["location"].text.lower(), tuple(LOCATIONS)):
        locations = {location: _stopping_power(system, part) for part, location in LOCATIONS[region].items()}
        if any(sp.as_new for sp in locations.values()):
            regions[region] = locations
    return regions


def _stopping_power(system: Node, part: str) -> StoppingPower:
    """A later form of the system gives each part a table of its own."""
    stored = system[f"{part}.stoppingPower"] or system[f"{part}Stopping"]
    maximum = system[f"{part}.maxStoppingPower"] or system[f"{part}MaxStopping"]
    now = stored.count if stored else maximum.count
    return StoppingPower(now, as_new=max(now, maximum.count))


def read_piece(item: Node, enhancements: list[Node], reading: Reading) -> Data:
    """A piece has one SP here, and a location with less counts as worn down. With no SP, it gives no fields."""
    system, content = item["system"], reading.content
    locations = stopping_power_by_location(item)
    if not locations:
        return {}
    full = max(sp.as_new for sp in locations.values())
    resists = [kind for each in (item, *enhancements) for kind in resisted_types(each)]
    named: dict[str, str] = {}
    left = []
    for effect in (effect for each in (item, *enhancements) for effect in listed_effects(each["system"])):
        name = effect["name"].text or effect["statusEffect"].text
        if bonus := skill_bonus(name, content):
            named |= bonus
        elif words.means(name, "resistance") and words.harm_id(content, name) in _RESISTED_BY_ARMOR:
            resists.append(words.harm_id(content, name))
        elif not words.means(name, "bookkeeping") and not (words.means(name, "hp") and item["effects"].value):
            left.append(name)
    modifiers, other_changes = read_item_bonuses(item, named, reading)
    left += [*other_changes, *_effects_on_others(item, reading)]
    name = item.name or "armor"
    reading.account_for("pieces of armor", name, left)
    piece = {
        "name": name,
        "covers": list(_stopping_power_by_region(system)),
        "sp": full,
        "layer": _layer(system),
        "encumbrance": system["encumb"].count or None,
        "resists": list(dict.fromkeys(resists)),
        "modifiers": modifiers,
        "worn": {location: full - sp.now for location, sp in locations.items() if sp.now < full},
        "text": as_note(left),
        "description": plain_text(system["description"]),
    }
    return filled(piece)


def _effects_on_others(item: Node, reading: Reading) -> list[str]:
    effects = [each for each in read_active_effects(item, reading.content) if each.befalls_target]
    return [f"{each.name}: {', '.join([*each.statuses, describe_changes(each)]).strip(', ')}" for each in effects]


def _layer(system: Node) -> str:
    layer = system["type"].text.lower()
    return layer if layer in _LAYERS else ""


def resisted_types(item: Node) -> list[str]:
    return [kind for kind in PHYSICAL if item["system"][kind].flag or item["system.resistance"][kind].flag]


def read_shield(item: Node, reading: Reading) -> Data:
    """Foundry keeps shields with the armor. Here they are weapons."""
    system = item["system"]
    qualities = read_qualities(item, reading.content, [])
    bonuses, other_changes = read_item_bonuses(item, qualities.modifiers, reading)
    left = [*qualities.left, *other_changes, *_effects_on_others(item, reading)]
    shield: Data = {
        "name": item.name or "shield",
        "shield": _layer(system) or "light",
        "damage": "1d6",
        "types": ["bludgeoning"],
        "encumbrance": system["encumb"].count,
        "traits": qualities.traits,
        "chances": qualities.chances,
        "stun": qualities.stun,
        "silver": qualities.silver,
        "modifiers": bonuses,
        "text": as_note(left),
        "description": plain_text(system["description"]),
    }
    reading.account_for("pieces of armor", shield["name"], left)
    return filled(shield) | read_reliability(
        system["reliability"], system["reliabilityMax"] or system["maxReliability"]
    )
