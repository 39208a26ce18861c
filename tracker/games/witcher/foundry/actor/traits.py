"""What kind of creature an actor is, what it resists, and whether it regenerates."""

import re

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.remarks import Remarks
from tracker.games.witcher.rows.basics import PHYSICAL, CreatureClass
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import folded, quoted, split_list

# Foundry has no body plans. The bestiary gives these classes a monster's plan.
_ON_FOUR_LEGS_OR_WINGS = ("beast", "hybrid", "insectoid", "draconid")
# This maps each of our fields to Foundry's box of free text for it.
_FREE_TEXT_KEYS = {"resists": "resistances", "immune": "immunities", "susceptible": "susceptibilities"}
# Owning an item of these types gives no ability, whatever the item is called.
_GOODS = ("alchemical", "component", "diagrams", "spell", "mutagen")
_DAMAGE_TYPES = (*PHYSICAL, "fire", "elemental", "acid")
_PLAIN_WORDS = {word: word for word in (*_DAMAGE_TYPES, "bleed", "poison", "stun", "freeze")} | {"bleeding": "bleed"}
_HTML_TAG = re.compile(r"<[^>]*>")


def read_traits(actor: Node, content: Content, remarks: Remarks) -> Data:
    system = actor["system"]
    creature = _read_class(actor, content, remarks)
    fields: Data = {"class": creature.id}
    if _has_tail_or_wings(system) or creature.id in _ON_FOUR_LEGS_OR_WINGS:
        fields["plan"] = "monster"
    fields |= _read_resistances(system, creature, content, remarks)
    regeneration = _read_regeneration(actor, remarks)
    if regeneration:
        fields["regeneration"] = regeneration
    abilities = [item.name.removeprefix("Ability: ") for item in items_of(actor, "note") if item.name]
    if abilities:
        remarks.note(f"Abilities: {', '.join(abilities)}")
    return fields


def _has_tail_or_wings(system: Node) -> bool:
    """Where the export has no flag for them, SP on that location shows that it exists."""
    if system["hasTailWing"]:
        return system["hasTailWing"].flag
    return system["armorTailWing"].count > 0


def _read_class(actor: Node, content: Content, remarks: Remarks) -> CreatureClass:
    category = actor["system.category"].text
    creature = content.find(CreatureClass, category) if folded(category) else None
    if category and not creature:
        remarks.report_and_note(f"Its category {quoted(category)} is no class of ours, so it is a humanoid")
    if creature and creature.id != "humanoid":
        return creature
    races_and_professions = [*items_of(actor, "race"), *items_of(actor, "profession")]
    is_witcher = any(words.means(item.name, "witcher") for item in races_and_professions)
    return content.row(CreatureClass, "witcher" if is_witcher else "humanoid")


def _read_resistances(system: Node, creature: CreatureClass, content: Content, remarks: Remarks) -> Data:
    """The fields `resists`, `immune` and `susceptible`."""
    fields = {field: _read_free_text(system, key, remarks) for field, key in _FREE_TEXT_KEYS.items()}
    for status in system["statusEffectImmunities"]:
        id = words.effect_id(content, status.text)
        if id:
            fields["immune"].append(id)
        elif status.text:
            remarks.report_and_note(f"Immune to {status.text}, which has no rule here")
    for damage_type in _DAMAGE_TYPES:
        change = system[f"damageTypeModification.{damage_type}"]
        field = _field_for_multiplier(change["multiplication"])
        if field:
            fields[field].append(damage_type)
        if change["flat"].number:
            remarks.report_and_note(f"Not applied: {change['flat'].number:+} to {damage_type} damage taken")
    if system["resistantNonSilver"].flag and not creature.weak_to:
        fields["resists"].append("steel")
    if system["resistantNonMeteorite"].flag:
        remarks.report_and_note(
            "In Foundry it halves all but meteorite steel; here its class and the novels rule decide"
        )
    return {field: list(dict.fromkeys(ids)) for field, ids in fields.items()}


def _read_free_text(system: Node, key: str, remarks: Remarks) -> list[str]:
    """The text goes to the notes as it stands. Only a bare word in it, such as `Fire`, also becomes a rule."""
    text = _HTML_TAG.sub(" ", system[key].text).strip()
    if not text:
        return []
    parts = split_list(text.replace(" and ", ","), ",;.&/")
    plain_parts = [words.letters(part).removesuffix("damage") for part in parts]
    ids = [_PLAIN_WORDS[part] for part in plain_parts if part in _PLAIN_WORDS]
    applied = f" (applied: {', '.join(ids)})" if ids else ""
    remarks.note(f"{key.capitalize()}: {text}{applied}")
    return ids


def _field_for_multiplier(multiplier: Node) -> str:
    times = multiplier.fraction if multiplier.text else 1
    if times <= 0:
        return "immune"
    if times < 1:
        return "resists"
    if times > 1:
        return "susceptible"
    return ""


def _read_regeneration(actor: Node, remarks: Remarks) -> int:
    """The field is seldom filled in. More often the number is in the name of an item."""
    points = actor["system.regeneration"].count or actor["system.regen"].count
    if points:
        return points
    abilities = [item for item in actor["items"] if item["type"].text not in _GOODS]
    names = [item.name for item in abilities if words.means(item["name"].text, "regeneration")]
    number = re.search(r"\d{1,3}", " ".join(names), re.ASCII)
    if number:
        return int(number[0])
    if names:
        remarks.report_and_note("It regenerates, but no number is given: set regeneration=N")
    return 0
