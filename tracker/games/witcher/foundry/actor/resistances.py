"""What an actor resists, is immune to and is susceptible to."""

import re
from collections.abc import Iterator

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import MARKERS
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import plain_text
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.basics import PHYSICAL, CreatureClass
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import spaced

TOPIC = "resistances"
# This maps each of our fields to Foundry's box of free text for it.
_FREE_TEXT_KEYS = {"resists": "resistances", "immune": "immunities", "susceptible": "susceptibilities"}
# A word such as `Immune` in a phrase outranks the box that it stands in. The first that fits decides.
_FIELDS_BY_MEANING = {"immunity": "immune", "resistance": "resists", "susceptibility": "susceptible"}
# This maps each type of damage that Foundry can multiply to our name for it.
_DAMAGE_TYPES = {kind: kind for kind in (*PHYSICAL, "fire", "elemental", "acid")} | {"electricity": "electric"}
_BETWEEN_SENTENCES = re.compile(r"[;.\n]")
_BETWEEN_PHRASES = re.compile(r"[,&/+•|]| [-–—] | (?:and|or|и|или) ", re.IGNORECASE)
# The rest of a sentence belongs to the phrase in which one of these stands.
_CONDITION = re.compile(
    r"\b(but|if|when|while|unless|except|only|not|no|но|если|когда|пока|кроме|только|исключ\w+|не|нет)\b", re.IGNORECASE
)
_BRACKETS = re.compile(r"\([^()]*\)")
_NOTHING = ("", "none", "no", "na", "нет", "отсутствует", "отсутствуют")


def read_resistances(system: Node, class_id: str, reading: Reading) -> Data:
    """The fields `resists`, `immune` and `susceptible`."""
    creature = reading.content.row(CreatureClass, class_id)
    fields: Data = {field: [] for field in _FREE_TEXT_KEYS}
    for field in _FREE_TEXT_KEYS:
        _add_free_text(fields, field, system, creature, reading)
    for status in (each.text for each in system["statusEffectImmunities"]):
        id = words.effect_id(reading.content, status) or words.harm_id(reading.content, status)
        if id and id not in fields["immune"]:
            fields["immune"].append(id)
            reading.applied(TOPIC, f"Immune to {spaced(id)}")
        elif not id and status and status not in MARKERS:
            reading.keep_in_notes(TOPIC, f"Immune to {status}, which has no rule here")
    for damage_type, change in system["damageTypeModification"].pairs():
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
    fields[field] = list(dict.fromkeys([*fields[field], _DAMAGE_TYPES[damage_type]]))
    rounded = "" if times in (0, 0.5, 2) else ", read as the nearest of none, half and double"
    reading.applied(TOPIC, f"{damage_type.capitalize()} damage taken ×{times:g}{rounded}")


def _add_free_text(fields: Data, box: str, system: Node, creature: CreatureClass, reading: Reading) -> None:
    """A phrase that only names a harm, such as `Fire`, becomes a rule. If any does not, the text goes to the notes."""
    label, text = _FREE_TEXT_KEYS[box].capitalize(), plain_text(system[_FREE_TEXT_KEYS[box]])
    applied = []
    is_whole = True
    for field, phrase in _phrases_with_fields(text, box):
        if id := words.harm_id(reading.content, phrase):
            fields[field].append(id)
            applied.append(id)
        if id or (field == "susceptible" and _is_weakness_of_class(phrase, creature, reading.content)):
            reading.applied(TOPIC, f"{label}: {phrase}")
        else:
            is_whole = False
            reading.left_to_gm(TOPIC, f"{label}: {phrase[:200]}")
    if not is_whole:
        which = f" (applied: {', '.join(applied)})" if applied else ""
        reading.notes.append(f"{label}: {' '.join(text.split())}{which}")


def _is_weakness_of_class(phrase: str, creature: CreatureClass, content: Content) -> bool:
    is_its_oil = words.oil_class(content, phrase) == (creature.counts_as or creature.id)
    return is_its_oil or (bool(creature.weak_to) and words.metal_id(content, phrase) == creature.weak_to)


def _phrases_with_fields(text: str, box: str) -> Iterator[tuple[str, str]]:
    """In `Resistant to fire and acid`, both are resistances, whichever box holds the sentence."""
    for sentence in _BETWEEN_SENTENCES.split(text):
        field = box
        for phrase in _phrases_of(sentence):
            field = next((named for word, named in _FIELDS_BY_MEANING.items() if words.means(phrase, word)), field)
            if words.letters(phrase) not in _NOTHING:
                yield field, phrase


def _phrases_of(sentence: str) -> list[str]:
    """Nothing is parted within brackets, or after the word that opens a condition."""
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), sentence)
    condition = _CONDITION.search(masked)
    end = len(masked[: condition.start()].rstrip(" ,")) if condition else len(masked)
    gaps = list(_BETWEEN_PHRASES.finditer(masked, 0, end))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(sentence)]
    return [sentence[start:stop].strip() for start, stop in zip(starts, ends, strict=True)]
