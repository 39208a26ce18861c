"""Which of the library's definitions a fight sees, and which it carries in its own file.

A new named thing, such as an effect, a spell or a weapon, can be borrowed: it is usable at once, and is copied into
the fight when it is used. Whatever would change a rule that the fight already plays by waits until the GM accepts it.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.plain import values_of_type
from tracker.model.types import Data, Definitions, Id
from tracker.rules.content import Content
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import as_row, layered_content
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


def with_borrowed(
    library: Library, house: Definitions, combatants: Iterable[Combatant] = (), chosen: Iterable[str] = ()
) -> Definitions:
    """The fight's definitions, with each borrowed one that is referred to, and those that these refer to in turn.

    `chosen` holds the ids that a command names. Only an id refers to a row: a name or a note never does.
    """
    if not library.borrowable:
        return house
    ids = {*chosen, *(id for who in combatants for id in _ids_on(who)), *_ids_in(library.game, house)}
    while ids:
        newly_named: Definitions = {}
        for kind, entries in library.borrowable.items():
            named = {id: entries[id] for id in _named_among(entries, ids) if id not in house.get(kind, {})}
            if named:
                newly_named[kind] = named
        house = merge_definitions(house, newly_named)
        ids = set(_ids_in(library.game, newly_named))
    return house


def _named_among(entries: dict[str, Data], references: set[str]) -> list[str]:
    """A hand-written reference may spell a row's name. One that is a row's id means none of that row's namesakes."""
    spellings = {folded(reference) for reference in references if reference not in entries}
    return [
        id
        for id, entry in entries.items()
        if id in references or folded(id) in spellings or folded(entry.get("name") or id) in spellings
    ]


def _ids_on(who: Combatant) -> Iterator[str]:
    """Its own ids and habits name no row, and neither does the id of what the GM typed on the spot."""
    listed = tuple(effect for effect in who.effects if not effect.label)
    yield from values_of_type(Id, evolve(who, id="", handle="", group="", habits={}, stock={}, effects=listed))
    for effect in who.effects:
        # These are the targets of the GM's own effect, such as a skill of the library.
        for key in ("modifiers", "adv", "disadv"):
            yield from effect.own.get(key, ())


def _ids_in(game: str, definitions: Definitions) -> Iterator[str]:
    viewer = registry.viewer(game)
    for kind, id, entry in _each_entry(definitions):
        yield from values_of_type(Id, as_row(viewer.kinds_by_name[kind], id, entry))


def _definitions_in_play(library: Library, house: Definitions) -> Definitions:
    return merge_definitions(library.borrowable, house)


def _each_entry(definitions: Definitions) -> Iterator[tuple[str, str, Data]]:
    for kind, entries in definitions.items():
        for id, entry in entries.items():
            yield kind, id, entry
