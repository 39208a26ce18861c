"""Trying a GM's entries against the rules, so that a mistake is found before it is played."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data, Definitions
from tracker.rules.fields import field_names, list_items, new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.storage.library.entries import LibraryEntry
from tracker.storage.library.shipped import layered_content
from tracker.text import folded, quoted

# A longer list is refused whole, because each item is tried together with all those before it.
_MOST_ITEMS_TO_TRY = 100


class VettedSheet(NamedTuple):
    sheet: Data  # It lacks what had to be left out.
    who: Combatant
    left_out: list[Misread]


def as_definitions(entries: Iterable[LibraryEntry], over: Definitions | None = None) -> Definitions:
    definitions = {kind: dict(rows) for kind, rows in (over or {}).items()}
    for entry in entries:
        definitions.setdefault(entry.kind, {})[entry.id] = entry.data
    return definitions


def empty_scene(game: str, definitions: Definitions) -> Scene[Any]:
    return Scene(registry.rulebook(game), Fight(ruleset=game), layered_content(game, definitions))


def vet_definitions(
    game: str, entries: list[LibraryEntry], known: Definitions | None = None
) -> tuple[list[LibraryEntry], list[tuple[LibraryEntry, str]]]:
    """The definitions that name only what exists, and the others with their faults. `known` ones are not tried again.

    Naming a faulty definition is a fault too, so the sound ones are tried again until no more drop out.
    """
    faults: list[tuple[LibraryEntry, str]] = []
    while entries:
        scene = empty_scene(game, as_definitions(entries, known))
        row_types = scene.viewer.kinds_by_name
        sound = []
        for entry in entries:
            try:
                scene.rules.check_row(scene.content, scene.content.row(row_types[entry.kind], entry.id))
                sound.append(entry)
            except Refusal as refusal:
                faults.append((entry, entry.explain(refusal)))
        if len(sound) == len(entries):
            break
        entries = sound
    return entries, faults


def vet_sheet(scene: Scene[Any], sheet: Data) -> VettedSheet:
    """Build a combatant from the sheet. A bad item of a list, such as a weapon, is left out. Other faults refuse."""
    try:
        return _build(scene, sheet, left_out=[])
    except Refusal:
        sheet, left_out = _without_bad_items(scene, sheet)
    return _build(scene, sheet, left_out)


def list_field_names(scene: Scene[Any]) -> set[str]:
    """The folded names of the fields that hold several things."""
    blank = scene.rules.blank()
    names: set[str] = set()
    for field in scene.rules.fields(scene, blank):
        if isinstance(field.read(blank), list | tuple):
            names |= field_names(field)
    return names


def _build(scene: Scene[Any], sheet: Data, left_out: list[Misread]) -> VettedSheet:
    who: Combatant = new_combatant(scene, {"side": "foe"} | sheet)
    as_read_from_a_save = from_plain(scene.viewer.combatant, to_plain(who))
    scene.viewer.verify(scene, as_read_from_a_save)
    if "side" in sheet:
        sheet = sheet | {"side": who.side}  # A spelling such as `PC` is stored as `party`.
    return VettedSheet(sheet, who, left_out)


def _without_bad_items(scene: Scene[Any], sheet: Data) -> tuple[Data, list[Misread]]:
    list_fields = list_field_names(scene)
    mended = dict(sheet)
    left_out = []
    for key, value in sheet.items():
        items = list_items(value)
        if folded(key) not in list_fields or len(items) > _MOST_ITEMS_TO_TRY:
            continue
        good_items, faults = _try_each_item(scene, key, items)
        if faults:
            mended[key] = good_items
            left_out += faults
    return mended, left_out


def _try_each_item(scene: Scene[Any], key: str, items: list[Any]) -> tuple[list[Any], list[Misread]]:
    good_items: list[Any] = []
    faults = []
    for item in items:
        try:
            with_fields(scene, scene.rules.blank(), {key: [*good_items, item]})
            good_items.append(item)
        except Misread as misread:
            faults.append(Misread(misread.key, f"left out {quoted(_item_name(item))}: {misread.problem}"))
    return good_items, faults


def _item_name(item: Any) -> Any:
    if isinstance(item, dict):
        return item.get("name") or item.get("id") or "one"
    return item
