"""Natural armor, worn pieces and shields."""

from typing import NamedTuple

from tracker.games.witcher.foundry.node import Node, is_worn, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL
from tracker.model.types import Data

# For each region of the body, this maps Foundry's parts to our hit locations.
_LOCATIONS = {
    "head": {"head": "head"},
    "body": {"torso": "torso", "leftArm": "left-arm", "rightArm": "right-arm"},
    "legs": {"leftLeg": "left-leg", "rightLeg": "right-leg"},
}
# Foundry adds an enhancement's SP to every part, so a piece counts only in the region where it is worn.
_REGIONS_WORN_ON = {"head": ("head",), "torso": ("body",), "leg": ("legs",), "legs": ("legs",)}
_NATURAL_SP_KEYS = {"head": "armorHead", "body": "armorUpper", "legs": "armorLower"}
_LAYERS = ("light", "medium", "heavy")


class _StoppingPower(NamedTuple):
    now: int
    as_new: int


def read_armor(actor: Node, sheet: Data, remarks: Remarks) -> Data:
    """The fields `natural` and `armor`, and `resists` with what natural armor adds to it."""
    natural = _natural_sp(actor["system"])
    resists = list(sheet["resists"])
    pieces = []
    items = items_of(actor, "armor")
    for item in items:
        if not is_worn(item) or _is_shield(item):
            continue
        regions = _stopping_power_by_region(item["system"])
        if item["system.type"].text.lower() == "natural":
            for location, sp in _by_location(regions).items():
                natural[location] += sp.now
            resists += _resisted_types(item["system"])
        elif regions:
            pieces.append(_read_piece(item, regions))
        else:
            remarks.report(f"{item.name} is worn, but has no SP where it is worn")
    spare = [item.name for item in items if not is_worn(item)]
    if spare:
        remarks.report_and_note(f"Armor not worn, so not counted: {', '.join(spare)}")
    if sheet.get("plan") == "monster":
        natural = _on_monster_plan(natural, actor["system"], remarks)
    natural = {location: sp for location, sp in natural.items() if sp}
    return {"natural": natural, "armor": pieces, "resists": list(dict.fromkeys(resists))}


def _natural_sp(system: Node) -> dict[str, int]:
    natural = {}
    for region, locations in _LOCATIONS.items():
        for location in locations.values():
            natural[location] = system[_NATURAL_SP_KEYS[region]].count
    return natural


def _on_monster_plan(natural: dict[str, int], system: Node, remarks: Remarks) -> dict[str, int]:
    """Move the SP from a humanoid's hit locations to a monster's, which has limbs and a tail."""
    upper, lower = natural["left-arm"], natural["left-leg"]
    if lower != upper:
        remarks.report(f"Its limbs take the upper SP, {upper}; Foundry gives its legs {lower}")
    tail = system["armorTailWing"].count
    if tail == 0 and not system["hasTailWing"].flag:
        tail = lower
    return {
        "head": natural["head"],
        "torso": natural["torso"],
        "left-limb": natural["left-arm"],
        "right-limb": natural["right-arm"],
        "tail": tail,
    }


def _stopping_power_by_region(system: Node) -> dict[str, dict[str, _StoppingPower]]:
    """The SP of each location, in those regions where the item is worn and has some."""
    regions = {}
    for region in _REGIONS_WORN_ON.get(system["location"].text.lower(), tuple(_LOCATIONS)):
        locations = {location: _stopping_power(system, part) for part, location in _LOCATIONS[region].items()}
        if any(sp.as_new for sp in locations.values()):
            regions[region] = locations
    return regions


def _stopping_power(system: Node, part: str) -> _StoppingPower:
    stored, maximum = system[f"{part}Stopping"], system[f"{part}MaxStopping"]
    now = stored.count if stored else maximum.count
    return _StoppingPower(now, as_new=max(now, maximum.count))


def _by_location(regions: dict[str, dict[str, _StoppingPower]]) -> dict[str, _StoppingPower]:
    return {location: sp for locations in regions.values() for location, sp in locations.items()}


def _read_piece(item: Node, regions: dict[str, dict[str, _StoppingPower]]) -> Data:
    """A piece has one SP here. A location with less than that counts as worn down."""
    system = item["system"]
    locations = _by_location(regions)
    full = max(sp.as_new for sp in locations.values())
    piece: Data = {"name": item.name or "armor", "covers": list(regions), "sp": full}
    details = {
        "layer": _layer(system),
        "encumbrance": system["encumb"].count,
        "resists": _resisted_types(system),
        "worn": {location: full - sp.now for location, sp in locations.items() if sp.now < full},
    }
    return piece | {key: value for key, value in details.items() if value}


def _layer(system: Node) -> str:
    layer = system["type"].text.lower()
    return layer if layer in _LAYERS else ""


def _resisted_types(system: Node) -> list[str]:
    return [damage_type for damage_type in PHYSICAL if system[damage_type].flag]


def _is_shield(item: Node) -> bool:
    return item["system.location"].text.lower() == "shield"


def read_shields(actor: Node) -> list[Data]:
    """Foundry keeps shields with the armor. On a sheet they are weapons."""
    return [_read_shield(item) for item in items_of(actor, "armor") if is_worn(item) and _is_shield(item)]


def _read_shield(item: Node) -> Data:
    system = item["system"]
    shield: Data = {
        "name": item.name or "shield",
        "shield": _layer(system) or "light",
        "damage": "1d6",
        "types": ["bludgeoning"],
        "encumbrance": system["encumb"].count,
    }
    return shield | read_reliability(system["reliability"], system["reliabilityMax"] or system["maxReliability"])


def read_reliability(stored: Node, maximum: Node) -> Data:
    """An item with neither figure gets no fields. Its reliability is not tracked, and it is not broken."""
    now = stored.count if stored.text else maximum.count
    as_new = max(now, maximum.count)
    if as_new == 0:
        return {}
    if now < as_new:
        return {"reliability": now, "max_reliability": as_new}
    return {"reliability": now}
