"""Modifiers and active effects. They are listed and never applied, since an export may have counted them already."""

from collections.abc import Iterator

from tracker.games.witcher.foundry.node import Node, equipped_mark, is_worn
from tracker.games.witcher.rows.basics import STATS

# These parts of a key such as `system.stats.ref.value` do not say what is changed.
_FILLER = {"system", "stats", "skills", "derivedStats", "coreStats", "activeEffectModifiers", "totalModifiers", "value"}
# Foundry numbers the modes of a change. These two multiply and override, and the others are shown as adding.
_MODE_SIGNS = {"1": "×", "5": "="}


def describe_bonuses(actor: Node) -> list[str]:
    return [*_describe_modifiers(actor["system"]), *_describe_active_effects(actor)]


def _describe_modifiers(system: Node) -> Iterator[str]:
    for group in (system["stats"], system["coreStats"], system["derivedStats"], *system["skills"]):
        for key, score in group.pairs():
            for modifier in score["modifiers"]:
                if modifier["value"].text not in ("", "0"):
                    yield f"{_target(key)} {_amount(modifier)} ({modifier.name or 'modifier'})"


def _describe_active_effects(actor: Node) -> Iterator[str]:
    effects = list(actor["effects"])
    for item in actor["items"]:
        effects += _effects_on_owner(item)
    for effect in effects:
        if effect["disabled"].flag:
            continue
        for change in effect["changes"]:
            if change["key"].text:
                yield f"{_target(change['key'].text)} {_amount(change)} ({effect.name or 'effect'})"


def _effects_on_owner(item: Node) -> list[Node]:
    """An item passes on no effect while it is stored or unequipped, and a potion passes on none until it is drunk."""
    effects = [effect for effect in item["effects"] if effect["transfer"].value is not False]
    if not effects:
        return []
    is_unequipped = bool(equipped_mark(item)) and not is_worn(item)
    return [] if is_unequipped or item["system.isStored"].flag else effects


def _target(key: str) -> str:
    telling_parts = [part for part in key.split(".") if part not in _FILLER]
    target = (telling_parts[-1] if telling_parts else key)[:60]
    return target.upper() if target in (*STATS, "hp", "sta") else target


def _amount(change: Node) -> str:
    value = change["value"].text[:40]
    mode = change["mode"].text
    if mode in _MODE_SIGNS:
        return _MODE_SIGNS[mode] + value
    return f"+{value}" if value[:1].isdigit() else value
