"""Counts of what a combatant carries. What has no count is unlimited."""

import re
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.log import DETAIL
from tracker.model.plain import from_plain
from tracker.model.types import Count
from tracker.rules.arguments import Who
from tracker.rules.fields import list_entries
from tracker.rules.ruleset import Field, Scene
from tracker.text import clean_name, folded, listed, plural, quoted, slug, spaced, with_plain_minus

_NUMBER = r"[+-]?\d{1,12}"
_NAME_FIRST = re.compile(rf"(?P<name>.*?\S)(?:\s+[x×]?\s*|\s*[:=]\s*)(?P<number>{_NUMBER}|none)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER})\s*[x×]?\s+(?P<name>\S.*)")
_UNCOUNTED = "none"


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


def _read_entry(entry: str) -> tuple[str, str]:
    """Split `arrow 20` or `20 arrows` into the item and the number as it was typed. The number may be missing."""
    text = with_plain_minus(entry).strip()
    found = _NAME_FIRST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    name, number = (found["name"], found["number"].lower()) if found else (text, "")
    if not any(letter.isalpha() for letter in name) or re.search(r"\d[.,]\d+$", name):
        raise Refusal(f"{quoted(entry)} is not an item and a whole number, such as arrow 20.")
    return slug(clean_name(name)), number


class StockArguments(Who):
    items: str = ""


def change_stock(scene: Scene[Any], args: StockArguments) -> None:
    entries = [_read_entry(each) for each in list_entries(args.items)]
    if not entries or not all(number for _, number in entries):
        raise Refusal("Give an item and its count, as in arrow 20; arrow +5 and arrow -1 change it.")
    for who in scene.many(args.who):
        for item, number in entries:
            _change_one(scene, scene.now(who), item, number)


def _change_one(scene: Scene[Any], who: Combatant, item: str, number: str) -> None:
    item = name_in(who.stock, item)
    if number == _UNCOUNTED:
        forget(scene, who, item)
        scene.say("gear", f"{who.name}, {spaced(item)}: not counted", target=who)
        return
    if item not in who.stock and len(who.stock) >= limits.SHEET_LIST:
        raise Refusal(f"A sheet counts at most {limits.SHEET_LIST} items.")
    if item not in who.stock:
        _warn_if_cut_short(scene, who, item)
    before = who.stock.get(item, 0)
    after = before + int(number) if number[0] in "+-" else int(number)
    if after < 0:
        scene.warn(f"{who.name} has only {before} of {spaced(item)}", who)
    after = from_plain(Count, max(after, 0), spaced(item))
    scene.update(who, stock=who.stock | {item: after})
    scene.say("gear", f"{who.name}, {spaced(item)}: {before} → {after}", target=who)


def _names_for(scene: Scene[Any], who: Combatant) -> list[str]:
    return scene.rules.mechanisms.stock_names(scene, who)


def _warn_if_cut_short(scene: Scene[Any], who: Combatant, item: str) -> None:
    """Anything can be counted, but a count of `thunder` would never fall as Thunderbolt is drunk."""
    names = _names_for(scene, who)
    if name_in(dict.fromkeys(names, 0), item) in names:
        return
    # An oil is counted with or without its last word.
    meant = [spaced(name) for name in names if name.startswith(item) and name != f"{item}-oil"]
    if meant:
        scene.warn(f"Nothing uses up {quoted(spaced(item))}. Did you mean {listed(meant, 'or', most=3)}?", who)


def as_list(stock: dict[str, int]) -> list[str]:
    return [f"{spaced(item)} {count}" for item, count in stock.items()]


def _write_stock(scene: Scene[Any], who: Combatant, value: Any) -> Combatant:
    stock: dict[str, int] = {}
    for entry in list_entries(value):
        item, number = _read_entry(from_plain(str, entry))
        if number != _UNCOUNTED:
            item = name_in(stock, item)
            stock[item] = stock.get(item, 0) + from_plain(Count, number or 1)
    return evolve(who, stock=stock)


STOCK_FIELD = Field(
    "stock",
    "Gear",
    lambda who: as_list(who.stock),
    _write_stock,
    "what it counts, such as arrow 20; what has no count never runs out",
    likely=_names_for,
)
