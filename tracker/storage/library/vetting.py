"""Trying a GM's entries against the rules, so that a mistake is found before it is played."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data, Definitions
from tracker.rules.fields import field_names, new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.storage.library.content_file import LibraryEntry
from tracker.storage.library.shipped import layered_content
from tracker.text import folded, quoted

_MOST_TO_SIFT = 100


class Vetted(NamedTuple):
    sheet: Data  # without what had to be left out
    who: Combatant
    left_out: list[str]


def as_definitions(entries: Iterable[LibraryEntry]) -> Definitions:
    definitions: Definitions = {}
    for entry in entries:
        definitions.setdefault(entry.kind, {})[entry.id] = entry.data
    return definitions


def empty_scene(game: str, definitions: Definitions) -> Scene[Any]:
    return Scene(registry.ruleset(game), Fight(ruleset=game), layered_content(game, definitions))


def sound_definitions(
    game: str, entries: list[LibraryEntry]
) -> tuple[list[LibraryEntry], list[tuple[LibraryEntry, str]]]:
    """Those that name only what exists, and the rest with their faults. Naming a faulty one is a fault too."""
    faults: list[tuple[LibraryEntry, str]] = []
    while entries:
        scene = empty_scene(game, as_definitions(entries))
        kinds = {kind.KIND: kind for kind in scene.rules.kinds}
        sound = []
        for entry in entries:
            try:
                scene.rules.check_row(scene.content, scene.content.row(kinds[entry.kind], entry.id))
                sound.append(entry)
            except Refusal as refusal:
                faults.append((entry, entry.fault(str(refusal))))
        if len(sound) == len(entries):
            break
        entries = sound
    return entries, faults


def vet_sheet(scene: Scene[Any], sheet: Data) -> Vetted:
    """Builds it. A bad weapon, or a bad item of any other list, is left out; any other fault is a Refusal."""
    try:
        return _vetted(scene, sheet, [])
    except Refusal:
        lists = list_fields(scene)
    sheet, left_out = dict(sheet), []
    for key, value in sheet.items():
        if folded(key) in lists and len(items := items_of(value)) <= _MOST_TO_SIFT:
            kept, reasons = _sifted(scene, key, items)
            sheet[key] = kept if reasons else value
            left_out += reasons
    return _vetted(scene, sheet, left_out)


def list_fields(scene: Scene[Any]) -> set[str]:
    """The folded names of the fields that hold several things."""
    blank = scene.rules.blank()
    fields = (field for field in scene.rules.fields(scene, blank) if isinstance(field.read(blank), list | tuple))
    return {name for field in fields for name in field_names(field)}


def items_of(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in re.split(r"[,;\n]", value) if part.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _vetted(scene: Scene[Any], sheet: Data, left_out: list[str]) -> Vetted:
    who: Combatant = new_combatant(scene, {"side": "foe"} | sheet)
    scene.rules.verify(scene, from_plain(scene.rules.combatant, to_plain(who)))  # as a save of it would be
    return Vetted(sheet | {"side": who.side} if "side" in sheet else sheet, who, left_out)


def _sifted(scene: Scene[Any], key: str, items: list[Any]) -> tuple[list[Any], list[str]]:
    kept: list[Any] = []
    reasons = []
    for item in items:
        try:
            with_fields(scene, scene.rules.blank(), {key: [*kept, item]})
            kept.append(item)
        except Refusal as refusal:
            name = item.get("name") or item.get("id") or "one" if isinstance(item, dict) else item
            field, _, why = str(refusal).partition(": ")
            reasons.append(f"{field}: left out {quoted(name)}: {why}")
    return kept, reasons
