"""Counts of what a combatant carries. What has no count is unlimited."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.model.log import DETAIL
from tracker.rules.ruleset import Scene
from tracker.text import folded, plural, spaced


def name_in(stock: dict[str, int], name: str) -> str:
    """The name under which the item is counted, if it is. `arrows` and `arrow` are one item."""
    if name in stock:
        return name
    wanted = folded(name)
    return next((held for held in stock if wanted in _forms(held) or folded(held) in _forms(name)), name)


def _forms(name: str) -> tuple[str, str]:
    return folded(name), folded(plural(name))


def left(who: Combatant, item: str) -> int | None:
    return who.stock.get(name_in(who.stock, item)) if who.stock else None


def take(scene: Scene[Any], who: Combatant, item: str, full: int | None = None, title: str = "") -> None:
    """Take one of the item. With none left, the GM is warned, and the count stays at 0.

    An item with no count is unlimited, unless it is known to start at `full`, as an ability's uses are.
    """
    who = scene.now(who)
    count = left(who, item)
    count = full if count is None else count
    if count is None:
        return
    title = title or spaced(item)
    if not count:
        scene.warn(f"{who.name} has no {title} left", who)
        return
    scene.update(who, stock=who.stock | {name_in(who.stock, item): count - 1})
    # The short log speaks of it only when the last one is gone.
    brief = DETAIL if count > 1 else f"no {title} left"
    scene.say("gear", f"{who.name}, {title}: {count} → {count - 1}", actor=who, brief=brief)


def forget(scene: Scene[Any], who: Combatant, item: str) -> None:
    """Stop counting the item."""
    stock = scene.now(who).stock
    scene.update(who, stock={name: count for name, count in stock.items() if name != name_in(stock, item)})


def as_list(stock: dict[str, int]) -> list[str]:
    return [f"{spaced(item)} {count}" for item, count in stock.items()]
