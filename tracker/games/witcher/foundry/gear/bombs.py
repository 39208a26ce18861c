"""Bombs, flasks and traps. Foundry keeps them as weapons, and no flag marks them."""

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.gear.ammunition import is_named_as_ammunition
from tracker.games.witcher.foundry.gear.common import as_note, range_text, read_damage
from tracker.games.witcher.foundry.gear.qualities import damage_types, read_qualities
from tracker.games.witcher.foundry.gear.weapons import read_skill
from tracker.games.witcher.foundry.names import known_row, new_id, title_of
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import has_flag
from tracker.games.witcher.foundry.prose import plain_text, read_range
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.items import Item
from tracker.rules.content import Content
from tracker.rules.imported import FOLDERS, ImportedRow

# Foundry does not say how far a flask splashes, so it does as ours do.
_FLASK_METERS = 2
_BLAST_TRAITS = ("armor-piercing", "improved-piercing", "ablating", "past-armor", "past-hide")


def use_as_bomb(item: Node, content: Content, is_creatures: bool = False) -> str:
    """It is `bomb` or `trap`, or empty for a plain weapon. A sword or a monster's spit may have a bomb's name."""
    system = item["system"]
    skill = read_skill(system, content)
    if not system["isAmmo"].flag and skill not in ("", "athletics"):
        return ""
    known = known_row(content, Item, title_of(item))
    if known and (known.use == "bomb" or (known.use == "trap" and not is_creatures)):
        return known.use
    if is_creatures or is_named_as_ammunition(item):
        return ""
    # The outer folders have mixed contents, as in `Weapons and Bombs`.
    folder = [each.text for each in item[FOLDERS]][-1:]
    if any(words.means(name, "trap") for name in folder):
        return "trap"
    is_named_so = any(words.means(name, "bomb") for name in (item.name, *folder))
    return "bomb" if is_named_so or (skill == "athletics" and has_flag(system, "damageToAllLocations")) else ""


def read_bomb(item: Node, use: str, content: Content) -> ImportedRow:
    reading = Reading(content)
    known = known_row(content, Item, title_of(item))
    # A flask that is ours is one item. Another keeps its whole name, apart from the same liquid in a bottle.
    is_known = known is not None and known.use == use
    name = title_of(item) if is_known else item.name
    qualities = read_qualities(item, content, [])
    damage, types = read_damage(item, reading), damage_types(item, qualities)
    stored_range = read_range(range_text(item))
    is_flask = stored_range.text.startswith("body")
    results = qualities.all_results
    text = plain_text(item["system.description"])
    left = qualities.left
    if not (damage or results or left):
        left = [text or "what it does"]
    data = {
        "name": name,
        "use": use,
        "text": text,
        # A bomb's range is the size of its blast. A flask's is how far it is thrown.
        "radius": _FLASK_METERS if is_flask else stored_range.meters or None,
        "range": range_text(item) if is_flask else "",
        "splashes": (is_flask and "everywhere" not in qualities.traits) or None,
        "damage": damage,
        "type": types[0] if types and damage else "",
        "traits": [trait for trait in qualities.traits if trait in _BLAST_TRAITS and damage],
        "results": [*results, *([{"note": f"{name}: {as_note(left)}"}] if left else [])],
        "left": as_note(qualities.left),
    }
    reading.account_for("bombs and traps", name, [as_note(left)[:200]] if left else [])
    return reading.as_row(Item, known.id if known and is_known else new_id(name), data, qualities.parts)
