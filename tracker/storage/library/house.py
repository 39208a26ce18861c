"""Which of the library's definitions a fight sees, and which it carries in its own file.

A new named thing (an effect, a spell, a weapon) can be used at once, and is copied into the fight when it is.
Whatever would change a rule that the fight already plays by waits until the GM accepts it.
"""

from collections.abc import Iterator
from typing import Any

from tracker.games import registry
from tracker.model.types import Data, Definitions
from tracker.rules.content import Content
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import layered_content, shipped_entries
from tracker.text import folded


def merge_definitions(*layers: Definitions) -> Definitions:
    result: Definitions = {}
    for layer in layers:
        for kind, entries in layer.items():
            if entries:
                result[kind] = result.get(kind, {}) | entries
    return result


def _usable_at_once(library: Library) -> Definitions:
    if not library.definitions:
        return {}
    rolled = {kind.KIND for kind in registry.ruleset(library.game).kinds if kind.ROLLED}
    return {
        kind: {id: entry for id, entry in entries.items() if id not in shipped_entries(library.game, kind)}
        for kind, entries in library.definitions.items()
        if kind not in rolled
    }


def fight_content(library: Library, house: Definitions) -> Content:
    return layered_content(library.game, merge_definitions(_usable_at_once(library), house), lambda: library.sheets)


def pending_updates(library: Library, house: Definitions) -> Definitions:
    """The library's definitions that differ from those that the fight plays by."""
    seen = merge_definitions(_usable_at_once(library), house)
    differing = {
        kind: {id: entry for id, entry in entries.items() if seen.get(kind, {}).get(id) != entry}
        for kind, entries in library.definitions.items()
    }
    return merge_definitions(differing)


def with_borrowed(library: Library, house: Definitions, used: Any) -> Definitions:
    """The fight's definitions, with each borrowed one that the data names, and those that these name in turn."""
    spare = _usable_at_once(library)
    while any(spare.values()):
        names = set(map(folded, _strings([used, house])))
        named = {
            kind: {
                id: entry
                for id, entry in entries.items()
                if _spellings(id, entry) & names and id not in house.get(kind, {})
            }
            for kind, entries in spare.items()
        }
        if not any(named.values()):
            break
        house = merge_definitions(house, named)
    return house


def _spellings(id: str, entry: Data) -> set[str]:
    return {folded(id), folded(entry.get("name") or id)}


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in (*data, *data.values()) if isinstance(data, dict) else data:
            yield from _strings(each)
