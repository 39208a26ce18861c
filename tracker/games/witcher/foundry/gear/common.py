"""What every kind of gear reads in the same way: its dice, its reliability and its bonuses."""

import re

from tracker import limits
from tracker.games.witcher.foundry.active_effects import ActiveEffect, read_active_effects
from tracker.games.witcher.foundry.names import known_row
from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import plain_dice
from tracker.games.witcher.foundry.reading import Reading
from tracker.games.witcher.rows.gear import Weapon
from tracker.model.modifiers import MAX_HP
from tracker.model.types import Data
from tracker.text import cut_short, listed, quoted, spaced

# An actor's HP and Stamina hold these, so the gear that gives them does not.
POOL_TARGETS = (MAX_HP, "max-sta")
_RANGE_WORDING = {r"^\d+ ?- ?(?=\d)": "", r"^тел\w*?\.? ?[*xх×] ?": "BODY × ", r"(?<=\d) ?м\.?$": " m"}
_LONGEST_NOTE = limits.TEXT_LENGTH // 5


def read_damage(item: Node, reading: Reading) -> str:
    written = item["system.damage"].text
    if written in ("", "0"):
        return ""
    if damage := plain_dice(written):
        return damage
    namesake = known_row(reading.content, Weapon, item.name)
    problem = f"{item.name}: its damage {quoted(written)} is not dice, so"
    if namesake:
        reading.tell(f"{problem} it takes the listed {namesake.damage}")
        return namesake.damage
    reading.keep_in_notes("damage rolls", f"{problem} it deals none until you give it some")
    return ""


def range_text(item: Node) -> str:
    """Its range in words that the rules can read. Of a range such as `6-16m`, they want the far end."""
    text = item["system.range"].text[:40]
    for pattern, ours in _RANGE_WORDING.items():
        text = re.sub(pattern, ours, text, flags=re.IGNORECASE)
    return text


def read_reliability(stored: Node, maximum: Node) -> Data:
    """An item with neither figure gets no fields. Its reliability is not tracked, and it is not broken."""
    now = stored.count if stored.text else maximum.count
    as_new = max(now, maximum.count)
    if as_new == 0:
        return {}
    if now < as_new:
        return {"reliability": now, "max_reliability": as_new}
    return {"reliability": now}


def read_item_bonuses(item: Node, named: dict[str, str], reading: Reading) -> tuple[dict[str, str], list[str]]:
    """The modifiers that it gives its bearer, and what else its Active Effects do, in words.

    What befalls a target is among a weapon's qualities. `named` are the bonuses that it has only in words. Foundry does
    not add those, so an actor's scores may hold them.
    """
    modifiers: dict[str, str] = {}
    left = []
    for effect in read_active_effects(item, reading.content):
        if "always" in effect.when and not effect.disabled:
            modifiers |= {target: size for target, size in effect.modifiers.items() if target not in POOL_TARGETS}
            pools = {target: size for target, size in effect.modifiers.items() if target in POOL_TARGETS}
            left += [*effect.left_to_gm, *effect.statuses, *([] if reading.is_of_actor else _in_words(pools))]
        elif not effect.befalls_target and (changes := describe_changes(effect)):
            left.append(f"{effect.name or 'an effect'}: {changes}")
    only_named = {target: size for target, size in named.items() if target not in modifiers}
    if reading.is_of_actor:
        return modifiers, [*left, *_in_words(only_named)]
    return modifiers | only_named, left


def describe_changes(effect: ActiveEffect) -> str:
    changes = [*_in_words(effect.modifiers), *effect.left_to_gm]
    return listed(changes, "and", most=6) if changes else ""


def _in_words(modifiers: dict[str, str]) -> list[str]:
    return [f"{spaced(target)} {'+' if size[:1].isdigit() else ''}{size}" for target, size in modifiers.items()]


def as_note(parts: list[str]) -> str:
    """The parts on one line, short enough for the log."""
    return cut_short(" ".join("; ".join(parts).split()), _LONGEST_NOTE)
