"""What an actor carries and uses up: ammunition, bombs, throwing weapons and alchemy."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tracker import limits
from tracker.games.witcher.foundry import words
from tracker.games.witcher.foundry.actor.weapons import is_creature
from tracker.games.witcher.foundry.gear.alchemy import oil_class, read_alchemy
from tracker.games.witcher.foundry.gear.ammunition import is_ammunition, read_ammunition
from tracker.games.witcher.foundry.gear.bombs import read_bomb, use_as_bomb
from tracker.games.witcher.foundry.node import Node, items_of
from tracker.games.witcher.foundry.prose import plain_dice
from tracker.games.witcher.foundry.reading import Reading
from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.imported import ImportedRow
from tracker.text import decimal_number, quoted, slug

TOPIC = "stacks of stock"
_STANDARD_SHOTS = {"bow": "arrow", "crossbow": "bolt"}


class _Stack(NamedTuple):
    item: Node
    # The sheet counts it under this name.
    id: str
    row: ImportedRow | None = None


def add_stock(sheet: Data, actor: Node, reading: Reading) -> None:
    # A flask often stands twice, as alchemy and as a weapon to throw. The larger count is the true one.
    counts = _count(_weapon_stacks(actor, sheet, reading.content), reading)
    for id, count in _count(_alchemy_stacks(actor, reading.content), reading).items():
        counts[id] = max(counts[id], count)
    entries = [f"{id} {count}" for id, count in counts.items()]
    sheet["stock"] = entries[: limits.SHEET_LIST]
    for entry in entries[limits.SHEET_LIST :]:
        reading.keep_in_notes(TOPIC, f"Not counted, since a sheet counts {limits.SHEET_LIST} things: {entry}")
    has_shots = any(
        is_ammunition(item) and not use_as_bomb(item, reading.content) for item in items_of(actor, "weapon")
    )
    if has_shots and not any(weapon.get("missile") in _STANDARD_SHOTS for weapon in sheet["weapons"]):
        reading.tell("It has ammunition, but no bow or crossbow in Foundry")
    if mounts := [item.name for item in items_of(actor, "mount") if item.name]:
        reading.keep_in_notes("mounts", f"Mounts and vehicles, to be added apart: {', '.join(mounts)}")


def _weapon_stacks(actor: Node, sheet: Data, content: Content) -> Iterator[_Stack]:
    thrown = {weapon["name"] for weapon in sheet["weapons"] if weapon.get("missile") == "thrown"}
    for item in (each for each in items_of(actor, "weapon") if slug(each.name)):
        if use := use_as_bomb(item, content, is_creature(sheet)):
            row = read_bomb(item, use, content)
            yield _Stack(item, row.id, row)
        elif is_ammunition(item):
            row = read_ammunition(item, content)
            yield _Stack(item, _standard_shot(item, sheet) if row.id == "standard" else row.id, row)
        elif item.name in thrown and item["system.quantity"].text not in ("", "1"):
            yield _Stack(item, slug(item.name))


def _standard_shot(item: Node, sheet: Data) -> str:
    """Foundry pairs no ammunition with a weapon. With a bow and a crossbow, its name decides, or they share it."""
    shots = {_STANDARD_SHOTS[each["missile"]] for each in sheet["weapons"] if each.get("missile") in _STANDARD_SHOTS}
    if len(shots) > 1:
        shots = {shot for shot in shots if words.means(item.name, shot)}
    return shots.pop() if len(shots) == 1 else "standard"


def _alchemy_stacks(actor: Node, content: Content) -> Iterator[_Stack]:
    for item in (each for each in items_of(actor, "alchemical") if slug(each.name)):
        if creature := oil_class(item, content):
            yield _Stack(item, f"{creature}-oil")
        else:
            row = read_alchemy(item, content)
            yield _Stack(item, row.id, row)


def _count(stacks: Iterator[_Stack], reading: Reading) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item, id, row in stacks:
        written = item["system.quantity"].text or "1"
        number = decimal_number(written)
        reading.rows += [row] if row else []
        if item["system.isStored"].flag:
            reading.keep_in_notes(TOPIC, f"Packed away: {item.name} ×{written[:20]}")
        elif number is not None and number >= 0 and number.is_integer():
            counts[id] += int(number)
            reading.applied(TOPIC, f"{item.name} ×{written}")
        elif number is None and plain_dice(written):
            reading.keep_in_notes(TOPIC, f"Loot: {item.name} ×{written[:20]}")
        else:
            reading.keep_in_notes(TOPIC, f"{item.name}: a quantity of {quoted(written)} makes no sense")
    return counts
