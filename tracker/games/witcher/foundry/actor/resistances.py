"""What an actor resists, is immune to and is susceptible to."""

import re

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import MARKERS
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.basics import PHYSICAL, CreatureClass
from tracker.model.types import Data
from tracker.text import spaced

TOPIC = "resistances"
# This maps each of our fields to Foundry's box of free text for it.
_FREE_TEXT_KEYS = {"resists": "resistances", "immune": "immunities", "susceptible": "susceptibilities"}
_DAMAGE_TYPES = (*PHYSICAL, "fire", "elemental", "acid")
# A comma before a word such as `but` opens a condition, which stays with its phrase.
_BETWEEN_PHRASES = re.compile(
    r"[;.&/\n]|,(?! ?(?:but|if|when|while|unless|except|only|но|если|когда|пока|кроме|только)\b)| and | и "
)
_NOTHING = ("", "none", "na", "нет")


def read_resistances(system: Node, class_id: str, reading: Reading) -> Data:
    """The fields `resists`, `immune` and `susceptible`."""
    creature = reading.content.row(CreatureClass, class_id)
    fields = {field: _read_free_text(system, key, creature, reading) for field, key in _FREE_TEXT_KEYS.items()}
    for status in (each.text for each in system["statusEffectImmunities"]):
        id = words.effect_id(reading.content, status) or words.harm_id(reading.content, status)
        if id and id not in fields["immune"]:
            fields["immune"].append(id)
            reading.applied(TOPIC, f"Immune to {spaced(id)}")
        elif not id and status and status not in MARKERS:
            reading.keep_in_notes(TOPIC, f"Immune to {status}, which has no rule here")
    for damage_type in _DAMAGE_TYPES:
        change = system[f"damageTypeModification.{damage_type}"]
        if change["multiplication"].text:
            add_damage_factor(fields, damage_type, change["multiplication"].fraction, reading)
        if change["flat"].number:
            reading.keep_in_notes(TOPIC, f"Not applied: {change['flat'].number:+} to {damage_type} damage taken")
    _add_metals(fields, system, creature, reading)
    return {field: list(dict.fromkeys(ids)) for field, ids in fields.items()}


def _add_metals(fields: Data, system: Node, creature: CreatureClass, reading: Reading) -> None:
    if system["resistantNonSilver"].flag and not creature.weak_to:
        fields["resists"].append("steel")
    if system["resistantNonMeteorite"].flag and creature.novels_weak_to != "meteorite":
        reading.keep_in_notes(TOPIC, "In Foundry it halves all but meteorite steel; here its class decides")


def add_damage_factor(fields: Data, damage_type: str, times: float, reading: Reading) -> None:
    """The rules know no damage, half and double."""
    if times == 1:
        return
    if damage_type not in _DAMAGE_TYPES:
        reading.keep_in_notes(TOPIC, f"Not applied: {damage_type} damage taken ×{times:g}")
        return
    field = "immune" if times <= 0 else "resists" if times < 1 else "susceptible"
    fields[field] = list(dict.fromkeys([*fields[field], damage_type]))
    rounded = "" if times in (0, 0.5, 2) else ", read as the nearest of none, half and double"
    reading.applied(TOPIC, f"{damage_type.capitalize()} damage taken ×{times:g}{rounded}")


def _read_free_text(system: Node, key: str, creature: CreatureClass, reading: Reading) -> list[str]:
    """A phrase that only names a harm, such as `Fire`, becomes a rule. If any does not, the text goes to the notes."""
    text = plain_text(system[key])
    phrases = [part.strip() for part in _BETWEEN_PHRASES.split(text) if words.letters(part) not in _NOTHING]
    ids: list[str] = []
    is_whole = True
    for phrase in phrases:
        id = words.harm_id(reading.content, phrase)
        is_its_oil = key == "susceptibilities" and words.oil_class(reading.content, phrase) == (
            creature.counts_as or creature.id
        )
        if id or is_its_oil:
            ids += filter(None, [id])
            reading.applied(TOPIC, f"{key.capitalize()}: {phrase}")
        else:
            is_whole = False
            reading.left_to_gm(TOPIC, f"{key.capitalize()}: {phrase[:200]}")
    if not is_whole:
        applied = f" (applied: {', '.join(ids)})" if ids else ""
        reading.notes.append(f"{key.capitalize()}: {' '.join(text.split())}{applied}")
    return ids
