"""Arrows and bolts, which Foundry keeps as weapons with no damage."""

import re

from tracker.games.witcher.foundry.gear.common import as_note
from tracker.games.witcher.foundry.gear.qualities import damage_types, read_qualities
from tracker.games.witcher.foundry.names import id_for, title_of
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.items import Ammunition
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow

_WORDS_FOR_AMMUNITION = re.compile(r"\b(ammo|ammunition|arrows?|bolts?|боеп[\w-]*|стрел[аы]|болты?)\b", re.IGNORECASE)


def is_ammunition(item: Node) -> bool:
    """A thrown weapon may be marked as ammunition too, but it has damage of its own."""
    return item["system.isAmmo"].flag and item["system.damage"].text in ("", "0")


def is_named_as_ammunition(item: Node) -> bool:
    return bool(_WORDS_FOR_AMMUNITION.search(item.name))


def read_ammunition(item: Node, content: Content) -> ImportedRow:
    reading = Reading(content)
    qualities = read_qualities(item, content, [])
    name = title_of(item)
    types = damage_types(item, qualities)
    notes = [{"note": f"{name}: {as_note(qualities.left)}"}] if qualities.left else []
    data = {
        "name": name,
        "type": types[0] if types else "",
        "traits": [trait for trait in qualities.traits if trait not in ("nonlethal", "everywhere")],
        "chances": qualities.chances,
        "nonlethal": "nonlethal" in qualities.traits or None,
        "everywhere": "everywhere" in qualities.traits or None,
        "results": [*qualities.results, *qualities.stun_saves, *notes],
        "text": plain_text(item["system.description"]),
        "left": as_note(qualities.left),
    }
    reading.account_for("kinds of ammunition", name, qualities.left)
    kind = " ".join(_WORDS_FOR_AMMUNITION.sub("", name).split())
    return reading.as_row(Ammunition, id_for(content, Ammunition, kind), data, qualities.parts)
