"""Which of the library's definitions a fight sees, and which it carries in its own file.

A new named thing, such as an effect, a spell or a weapon, can be borrowed: it is usable at once, and is copied into
the fight when it is used. Whatever would change a rule that the fight already plays by waits until the GM accepts it.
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
    """A later layer's entry replaces an earlier one's. A kind with no entries is left out."""
    result: Definitions = {}
    for layer in layers:
        for kind, entries in layer.items():
            if entries:
                result[kind] = result.get(kind, {}) | entries
    return result


def fight_content(library: Library, house: Definitions) -> Content:
    return layered_content(library.game, _definitions_in_play(library, house), lambda: library.sheets)


def pending_updates(library: Library, house: Definitions) -> Definitions:
    """The library's definitions that differ from those that the fight plays by."""
    in_play = _definitions_in_play(library, house)
    updates: Definitions = {}
    for kind, id, entry in _each_entry(library.definitions):
        if in_play.get(kind, {}).get(id) != entry:
            updates.setdefault(kind, {})[id] = entry
    return updates


def with_borrowed(library: Library, house: Definitions, used: Any) -> Definitions:
    """The fight's definitions, with each borrowed one that `used` names, and those that these name in turn."""
    borrowable = _borrowable_definitions(library)
    while borrowable:
        names = {folded(text) for text in _strings_in([used, house])}
        newly_named: Definitions = {}
        for kind, id, entry in _each_entry(borrowable):
            is_named = folded(id) in names or folded(entry.get("name") or id) in names
            if is_named and id not in house.get(kind, {}):
                newly_named.setdefault(kind, {})[id] = entry
        if not newly_named:
            break
        house = merge_definitions(house, newly_named)
    return house


def _definitions_in_play(library: Library, house: Definitions) -> Definitions:
    return merge_definitions(_borrowable_definitions(library), house)


def _borrowable_definitions(library: Library) -> Definitions:
    """The definitions that change no rule: they replace nothing that is shipped, and join no table that is rolled."""
    rolled_kinds = {row_type.KIND for row_type in registry.ruleset(library.game).kinds if row_type.ROLLED}
    borrowable: Definitions = {}
    for kind, id, entry in _each_entry(library.definitions):
        if kind not in rolled_kinds and id not in shipped_entries(library.game, kind):
            borrowable.setdefault(kind, {})[id] = entry
    return borrowable


def _each_entry(definitions: Definitions) -> Iterator[tuple[str, str, Data]]:
    for kind, entries in definitions.items():
        for id, entry in entries.items():
            yield kind, id, entry


def _strings_in(data: Any) -> Iterator[str]:
    """Every string in the data at any depth, keys too."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings_in([*data.keys(), *data.values()])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _strings_in(item)
