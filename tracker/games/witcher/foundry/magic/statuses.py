"""The statuses that a spell lists, each with its chance, as consequences."""

import re

from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.active_effects import MARKERS
from tracker.games.witcher.foundry.magic.damage import SPELL_TRAITS
from tracker.games.witcher.foundry.magic.reading import SpellReading
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.properties import listed_effects, percent_in, status_given_by, with_chance
from tracker.model.types import Data
from tracker.text import decimal_number, with_plain_minus

_PLACEHOLDERS = ("", "effect", "neweffect", "эффект")
_KNOCKOUT = "unconscious"
_PER_STA_IN_NAME = re.compile(r"(/|per|за) ?(1 )?(sta|вын)", re.IGNORECASE)
_SAVE_MODIFIER = re.compile(r"(-\d{1,2})(?![\d%])")
_CHANCE_TO_IGNITE = re.compile(r"\b(\d{1,3})% chance of (?:lighting|being lit|igniting)")


def read_statuses(reading: SpellReading, deals_damage: bool) -> list[Data]:
    system = reading.system
    sure = {entry["statusEffect"].text for key in ("onCastEffects", "selfEffects") for entry in system[key]} - {""}
    entries = [each for each in listed_effects(system) if _percent_of(each) or each["statusEffect"].text not in sure]
    results = [_read_entry(reading, entry) for entry in entries]
    if deals_damage and not any(results) and (ignites := _CHANCE_TO_IGNITE.search(reading.prose)):
        results.append(with_chance({"effect": "fire"}, min(int(ignites[1]), 100)))
    # Foundry rolls no chance for the statuses in these two lists.
    results += [_read_entry(reading, entry, is_sure=True) for entry in system["onCastEffects"]]
    on_caster = [_read_entry(reading, entry, is_sure=True) for entry in system["selfEffects"]]
    results += [result | {"on": "user"} for result in on_caster if result]
    if stun := system["damageProperties.stun"].number:
        results.append({"stun_save": -abs(stun)})
    return [result for result in results if result]


def _read_entry(reading: SpellReading, entry: Node, is_sure: bool = False) -> Data:
    name, status = entry["name"].text, entry["statusEffect"].text
    is_trait = words.trait_id(reading.content, name) in SPELL_TRAITS
    if status in MARKERS or (not status and (words.letters(name) in _PLACEHOLDERS or is_trait)):
        return {}
    title = (name if words.letters(name) not in _PLACEHOLDERS else status)[:80]
    effect = status_given_by(entry, reading.content)
    percent = 100 if is_sure else _percent_of(entry)
    if effect == "stun" and (save := _SAVE_MODIFIER.search(with_plain_minus(f"{name} {entry['percentage'].text}"))):
        return {"stun_save": int(save[1])}
    if percent is None or not 0 <= percent <= 100:
        reading.leave_unread(f"chance of {title}", entry["percentage"].text or name)
        return {}
    # Foundry neither rolls nor applies a status with no chance.
    if not percent or not (effect or status == _KNOCKOUT):
        reading.left.append(f"{title} {percent}%" if percent else title)
        return {}
    result: Data = {"knockout": True} if status == _KNOCKOUT else {"effect": effect}
    if entry["varEffect"].flag or _PER_STA_IN_NAME.search(name):
        return result | {"chance_per_sta": percent}
    return with_chance(result, percent)


def _percent_of(entry: Node) -> int | None:
    """The chance may stand in the name instead. It is None if it is no number."""
    stored = decimal_number(entry["percentage"].text.removesuffix("%") or "0")
    return None if stored is None else int(stored) or percent_in(entry["name"].text)
