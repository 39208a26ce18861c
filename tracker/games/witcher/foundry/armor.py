"""Natural armor, worn pieces and shields."""

from tracker.games.witcher.foundry.node import Node, is_worn, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL
from tracker.model.types import Data

_PARTS = {
    "head": {"head": "head"},
    "body": {"torso": "torso", "leftArm": "left-arm", "rightArm": "right-arm"},
    "legs": {"leftLeg": "left-leg", "rightLeg": "right-leg"},
}
# An enhancement's SP leaks onto every part, so a piece counts only where its location says.
_REGIONS = {"head": ("head",), "torso": ("body",), "leg": ("legs",), "legs": ("legs",)}
_MONSTER_FIELDS = {"head": "armorHead", "body": "armorUpper", "legs": "armorLower"}
_LAYERS = ("light", "medium", "heavy")


def protection(actor: Node, sheet: Data, remarks: Remarks) -> Data:
    system, resists, pieces = actor["system"], list(sheet["resists"]), []
    natural = {id: system[_MONSTER_FIELDS[region]].count for region, parts in _PARTS.items() for id in parts.values()}
    items = items_of(actor, "armor")
    for item in (each for each in items if is_worn(each) and not _is_shield(each)):
        if item["system.type"].text.lower() == "natural":
            for points in _stopping(item["system"]).values():
                natural |= {id: natural[id] + now for id, (now, _) in points.items()}
            resists += _resisted(item["system"])
        elif piece := _piece(item):
            pieces.append(piece)
        else:
            remarks.tell(f"{item.name} is worn, but has no SP where it is worn")
    if spare := [item.name for item in items if not is_worn(item)]:
        remarks.tell_and_keep(f"Armor not worn, so not counted: {', '.join(spare)}")
    if sheet.get("plan") == "monster":
        natural = _on_a_monsters_plan(natural, system, remarks)
    own = {id: sp for id, sp in natural.items() if sp}
    return {"natural": own, "armor": pieces, "resists": list(dict.fromkeys(resists))}


def _on_a_monsters_plan(natural: dict[str, int], system: Node, remarks: Remarks) -> dict[str, int]:
    if natural["left-leg"] != natural["left-arm"]:
        remarks.tell(
            f"Its limbs take the upper SP, {natural['left-arm']}; Foundry gives its legs {natural['left-leg']}"
        )
    tail = system["armorTailWing"].count or (0 if system["hasTailWing"].flag else natural["left-leg"])
    limbs = {"left-limb": natural["left-arm"], "right-limb": natural["right-arm"]}
    return {"head": natural["head"], "torso": natural["torso"], **limbs, "tail": tail}


def _stopping(system: Node) -> dict[str, dict[str, tuple[int, int]]]:
    """By region and location, the SP now and as new."""

    def points(part: str) -> tuple[int, int]:
        now, most = system[f"{part}Stopping"], system[f"{part}MaxStopping"]
        return now.count if now else most.count, max(now.count, most.count)

    regions = _REGIONS.get(system["location"].text.lower(), tuple(_PARTS))
    found = {region: {id: points(part) for part, id in _PARTS[region].items()} for region in regions}
    return {region: parts for region, parts in found.items() if any(most for _, most in parts.values())}


def _piece(item: Node) -> Data | None:
    system = item["system"]
    regions = _stopping(system)
    if not regions:
        return None
    parts = {id: points for region in regions.values() for id, points in region.items()}
    sp = max(most for _, most in parts.values())
    details = {
        "layer": _layer(system),
        "encumbrance": system["encumb"].count,
        "resists": _resisted(system),
        "worn": {id: sp - now for id, (now, _) in parts.items() if now < sp},
    }
    return {"name": item.name or "armor", "covers": list(regions), "sp": sp} | {k: v for k, v in details.items() if v}


def _layer(system: Node) -> str:
    return layer if (layer := system["type"].text.lower()) in _LAYERS else ""


def _resisted(system: Node) -> list[str]:
    return [type for type in PHYSICAL if system[type].flag]


def _is_shield(item: Node) -> bool:
    return item["system.location"].text.lower() == "shield"


def shields(actor: Node) -> list[Data]:
    return [_shield(item) for item in items_of(actor, "armor") if is_worn(item) and _is_shield(item)]


def _shield(item: Node) -> Data:
    system = item["system"]
    shield: Data = {"name": item.name or "shield", "shield": _layer(system) or "light"}
    shield |= {"damage": "1d6", "types": ["bludgeoning"], "encumbrance": system["encumb"].count}
    return shield | wear(system["reliability"], system["reliabilityMax"] or system["maxReliability"])


def wear(now: Node, most: Node) -> Data:
    """With neither figure it is untracked, not broken."""
    points, as_new = now.count if now.text else most.count, max(now.count, most.count)
    if not as_new:
        return {}
    return {"reliability": points} | ({"max_reliability": as_new} if points < as_new else {})
