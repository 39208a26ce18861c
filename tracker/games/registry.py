"""The games, found by their packages: each has a `ruleset.RULESET` and a `reference.REFERENCE`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from tracker import games
from tracker.errors import Refusal, nearest
from tracker.rules.lookup import Reference
from tracker.text import listed, quoted

if TYPE_CHECKING:
    from tracker.rules.ruleset import Ruleset

# What a script gets when it names no game.
DEFAULT_GAME = "witcher"


@cache
def game_ids() -> tuple[str, ...]:
    found = (module.name for module in iter_modules(games.__path__) if module.ispkg)
    return tuple(sorted(found, key=lambda id: (id != DEFAULT_GAME, id)))


def known_game(name: str) -> str:
    id = name.strip().lower()
    if id not in game_ids():
        raise Refusal(f"{quoted(name)} is not a game that we know: {listed(game_ids())}.{nearest(id, game_ids())}")
    return id


def ruleset(game: str) -> "Ruleset[Any]":
    found: Ruleset[Any] = import_module(f"tracker.games.{known_game(game)}.ruleset").RULESET
    return found


def reference(game: str) -> Reference:
    found: Reference = import_module(f"tracker.games.{known_game(game)}.reference").REFERENCE
    return found
