"""A monster's attack at a fixed DC. Foundry keeps it as a weapon. Here it is a power, as our own monsters' are."""

import re

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.gear.common import as_note, read_damage
from tracker.games.witcher.foundry.gear.qualities import damage_types, read_qualities
from tracker.games.witcher.foundry.magic.damage import SPELL_TRAITS
from tracker.games.witcher.foundry.magic.names import own_id_and_name
from tracker.games.witcher.foundry.magic.summary import summary_of
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.properties import listed_defenses, listed_effects
from tracker.games.witcher.foundry.prose import plain_text, read_range
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.spells import Spell
from tracker.model.types import Data
from tracker.rules.imported import ImportedRow
from tracker.text import slug

# A DC with other words after it, as in `DC: 18 Physique`, is that of an escape, and not of the attack.
_FIXED_DC = re.compile(r"(?:dc|сл)\W{0,2}(?P<dc>[1-9]\d?)(?P<more>/.*|\s*\(.*\))?", re.IGNORECASE)
_USUAL_DEFENSES = ("dodge", "block")


def is_power(item: Node, actor: Node) -> bool:
    return actor["type"].text.lower() == "monster" and bool(slug(item.name)) and _fixed_dc(item) is not None


def _fixed_dc(item: Node) -> re.Match[str] | None:
    return next(filter(None, (_FIXED_DC.fullmatch(each["name"].text) for each in listed_effects(item["system"]))), None)


def read_power(item: Node, actor: Node, reading: Reading) -> ImportedRow:
    """Each target defends against the DC, and one roll of damage serves them all."""
    content, dc = reading.content, _fixed_dc(item)
    assert dc is not None
    qualities = read_qualities(item, content, [])
    damage, types = read_damage(item, reading), damage_types(item, qualities)
    strikes_torso = any(words.means(each, "torso") for each in qualities.left)
    is_applied_anyway = [each for each in qualities.left if words.means(each, "torso") or words.means(each, "area")]
    left = [each for each in qualities.left if each not in is_applied_anyway and (each != dc[0] or dc["more"])]
    id, name = own_id_and_name(item.name, "power", content)
    fields: Data = {
        "name": name,
        "innate": True,
        "dc": int(dc["dc"]),
        "range": read_range(item["system.range"].text).text,
        "defenses": [id for id in listed_defenses(item["system"]) if id != "parry"] or list(_USUAL_DEFENSES),
        "results": qualities.all_results,
        "left": as_note(left),
        "rule": _rule_of(item, actor),
    }
    if damage:
        fields |= {
            "damage": damage,
            "type": types[0] if types else "",
            "traits": [trait for trait in qualities.traits if trait in SPELL_TRAITS],
            "location": "torso" if strikes_torso else "",
        }
    fields["text"] = f"Each defends against {fields['dc']}. {summary_of(fields, qualities.parts, content)}".strip()
    own = Reading(content)
    own.account_for("powers", f"{item.name}, at DC {fields['dc']}", left)
    return own.as_row(Spell, id, fields, qualities.parts)


def _rule_of(item: Node, actor: Node) -> str:
    """Its rule stands in its own description, or in the ability of the same name."""
    notes = [each for each in items_of(actor, "note") if words.letters(each.name).endswith(words.letters(item.name))]
    texts = [plain_text(each["system.description"]) for each in (item, *notes)]
    return next(filter(None, texts), "")
