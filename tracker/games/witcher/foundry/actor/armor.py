"""An actor's hide, the armor that it wears, and its shields."""

from tracker.games.witcher.foundry.actor.background import Background
from tracker.games.witcher.foundry.gear import armor
from tracker.games.witcher.foundry.node import Node, enhancements_of, is_worn, items_of
from tracker.games.witcher.foundry.reading import Reading
from tracker.model.modifiers import adjustment
from tracker.model.types import Data

_TOPIC = "pieces of armor"
_NATURAL_SP_KEYS = {"head": "armorHead", "body": "armorUpper", "legs": "armorLower"}


def add_armor(sheet: Data, actor: Node, background: Background, reading: Reading) -> None:
    natural = _natural_sp(actor["system"])
    sheet["armor"] = []
    for item in items_of(actor, "armor"):
        if not is_worn(item):
            reading.keep_in_notes(_TOPIC, f"{item.name}{_its_sp(item)} is not worn, so it is not counted")
        elif armor.is_shield(item):
            sheet["weapons"].append(armor.read_shield(item, reading))
        elif armor.is_natural(item):
            _add_hide(natural, item, background)
            sheet["resists"] = list(dict.fromkeys([*sheet["resists"], *armor.resisted_types(item)]))
            reading.applied(_TOPIC, item.name)
        elif piece := armor.read_piece(item, enhancements_of(item, actor), reading):
            sheet["armor"].append(piece)
        else:
            reading.keep_in_notes(_TOPIC, f"{item.name} is worn, but has no SP where it is worn")
    if sheet["plan"] == "monster":
        natural = _on_monster_plan(natural, actor["system"], reading)
    sheet["natural"] = {location: sp for location, sp in natural.items() if sp}


def _its_sp(item: Node) -> str:
    sp = max((each.now for each in armor.stopping_power_by_location(item).values()), default=0)
    return f" (SP {sp})" if sp else ""


def _natural_sp(system: Node) -> dict[str, int]:
    natural = {}
    for region, locations in armor.LOCATIONS.items():
        for location in locations.values():
            natural[location] = system[_NATURAL_SP_KEYS[region]].count
    return natural


def _add_hide(natural: dict[str, int], item: Node, background: Background) -> None:
    """Foundry gives a dwarf's tough skin as an item. Here the race's row gives it."""
    from_race = adjustment(background.race_modifiers.get("sp", 0)).add
    for location, sp in armor.stopping_power_by_location(item).items():
        natural[location] += max(sp.now - from_race, 0)


def _on_monster_plan(natural: dict[str, int], system: Node, reading: Reading) -> dict[str, int]:
    """Move the SP from a humanoid's hit locations to a monster's, which has limbs and a tail."""
    upper, lower = natural["left-arm"], natural["left-leg"]
    if lower != upper:
        reading.tell(f"Its limbs take the upper SP, {upper}; Foundry gives its legs {lower}")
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
