"""Stock as a GM types it, in the `stock` command and on a sheet."""

import re
from typing import Any

from attrs import evolve

from tracker import limits
from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.plain import from_plain
from tracker.model.types import Count
from tracker.rules.arguments import Who
from tracker.rules.common.mechanisms.stock import as_list, forget, name_in
from tracker.rules.fields import list_entries
from tracker.rules.ruleset import Field, Scene
from tracker.text import clean_name, listed, quoted, slug, spaced, with_plain_minus

_NUMBER = r"[+-]?\d{1,12}"
_NAME_FIRST = re.compile(rf"(?P<name>.*?\S)(?:\s+[x×]?\s*|\s*[:=]\s*)(?P<number>{_NUMBER}|none)", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER})\s*[x×]?\s+(?P<name>\S.*)")
_UNCOUNTED = "none"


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
