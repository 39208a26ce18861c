"""Modifiers and active effects. They are listed and never applied, since an export may have counted them already."""

from collections.abc import Iterator

from tracker.games.witcher.foundry.node import Node, is_worn
from tracker.games.witcher.rows.basics import STATS

_FILLER = {"system", "stats", "skills", "derivedStats", "coreStats", "activeEffectModifiers", "totalModifiers", "value"}
_MODES = {"1": "×", "5": "="}


def listed_bonuses(actor: Node) -> list[str]:
    effects = [*actor["effects"], *(effect for item in actor["items"] for effect in _passed_on(item))]
    changes = (
        f"{_target(change['key'].text)} {_amount(change)} ({effect.name or 'effect'})"
        for effect in effects
        if not effect["disabled"].flag
        for change in effect["changes"]
        if change["key"].text
    )
    return [*_modifiers(actor["system"]), *changes]


def _modifiers(system: Node) -> Iterator[str]:
    for group in (system["stats"], system["coreStats"], system["derivedStats"], *system["skills"]):
        for key, score in group.pairs():
            for modifier in score["modifiers"]:
                if modifier["value"].text not in ("", "0"):
                    yield f"{_target(key)} {_amount(modifier)} ({modifier.name or 'modifier'})"


def _passed_on(item: Node) -> list[Node]:
    """Not those of what is unequipped, nor of a potion that has yet to be drunk."""
    effects, system = [each for each in item["effects"] if each["transfer"].value is not False], item["system"]
    if effects and (system["isStored"].flag or ((system["equipped"] or system["equiped"]) and not is_worn(item))):
        return []
    return effects


def _target(key: str) -> str:
    last = next((part for part in reversed(key.split(".")) if part not in _FILLER), key)[:60]
    return last.upper() if last in (*STATS, "hp", "sta") else last


def _amount(change: Node) -> str:
    value = change["value"].text[:40]
    return _MODES.get(change["mode"].text, "+" * value[:1].isdigit()) + value
