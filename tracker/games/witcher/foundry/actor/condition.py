"""The critical wounds and the effects that an actor arrives with."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import read_active_effects
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.text import quoted


class _FoundryWound(NamedTuple):
    name: str
    location: str
    stage: str


def read_condition(actor: Node, reading: Reading) -> Data:
    wounds = _read_wounds(actor, reading)
    effects = _read_effects(actor, reading)
    ids = [wound["id"] for wound in wounds] + effects
    if ids:
        reading.tell(f"Arrives with {', '.join(ids)}")
    return {"wounds": wounds, "effects": effects}


def _read_wounds(actor: Node, reading: Reading) -> list[Data]:
    wounds = []
    for wound in _foundry_wounds(actor):
        rule = _find_wound_rule(reading.content, wound.name)
        if rule:
            wounds.append(_wound_fields(rule, wound))
        elif wound.name:
            reading.keep_in_notes(
                "wounds", f"The wound {quoted(wound.name)} is not one of ours; give it with the wound command"
            )
    return wounds


def _foundry_wounds(actor: Node) -> Iterator[_FoundryWound]:
    """Some versions keep wounds in a list of their own, and others as items."""
    for wound in actor["system.critWounds"]:
        name = wound["configEntry"].text or wound["effect"].text
        yield _FoundryWound(name, wound["location"].text, wound["mod"].text)
    for item in items_of(actor, "criticalWound"):
        yield _FoundryWound(item.name, item["system.location"].text, item["system.treatment"].text)


def _find_wound_rule(content: Content, name: str) -> WoundRule | None:
    """Foundry's name may have the wound's level or side around it, or a spelling mistake in it."""
    rules = {}
    for rule in content.all(WoundRule).values():
        rules[words.letters(rule.id)] = rule
        rules[words.letters(rule.title)] = rule
    wanted = re.sub("left|right", "", words.letters(name))
    contained = [key for key in rules if key and key in wanted]
    if contained:
        return rules[max(contained, key=len)]
    close = get_close_matches(wanted, rules, n=1, cutoff=0.9)
    return rules[close[0]] if close else None


def _wound_fields(rule: WoundRule, wound: _FoundryWound) -> Data:
    stage = wound.stage.lower()
    fields: Data = {"id": rule.id, "stage": stage if stage in ("stabilized", "treated") else "fresh"}
    if rule.part in ("arm", "leg"):
        is_right = "right" in f"{wound.location} {wound.name}".lower()
        fields["limb"] = "right" if is_right else "left"
    return fields


def _read_effects(actor: Node, reading: Reading) -> list[str]:
    active = [effect for effect in read_active_effects(actor, reading.content) if not effect.disabled]
    if unknown := [status for effect in active for status in effect.unknown_statuses]:
        reading.keep_in_notes("statuses", f"Statuses with no rule here: {', '.join(unknown)}")
    for effect in (each for each in active if each.statuses and each.duration.unit):
        time = f"{effect.duration.length} {effect.duration.unit}"
        reading.keep_in_notes("statuses", f"In Foundry it has {', '.join(effect.statuses)} for only {time}")
    return list(dict.fromkeys(id for effect in active for id in effect.statuses))
