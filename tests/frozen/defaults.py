"""The default of every key that a save may leave out."""

from typing import get_args

import attrs

from tracker.games import registry
from tracker.model.fight import Fight
from tracker.model.plain import to_plain
from tracker.storage.saves.histories.records import Record


def saved_defaults():
    found = {}
    for name, kind in (("fight", Fight), ("record", Record)):
        found |= _defaults(name, kind)
    for game in registry.game_ids():
        found |= _defaults(game, registry.ruleset(game).combatant)
    return found


def _defaults(key, kind):
    if not attrs.has(kind):
        return {inner: value for each in get_args(kind) for inner, value in _defaults(key, each).items()}
    found = {}
    for field in attrs.fields(kind):
        if field.default is not attrs.NOTHING:
            default = field.default.factory() if hasattr(field.default, "factory") else field.default
            found[f"{key}.{field.name}"] = to_plain(default)
        found |= _defaults(f"{key}.{field.name}", field.type)
    return found
