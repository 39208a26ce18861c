"""Finding the games. Each package in this folder is one, and its name is the game's id.

A game has two ways in. `game.GAME` plays it. `reference.REFERENCE` only looks its tables up, so that the shell
can print a row without loading the rules.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from tracker import games
from tracker.errors import Refusal, nearest
from tracker.rules.game import Game
from tracker.rules.lookup import Reference
from tracker.rules.ruleset import Ruleset
from tracker.text import listed, quoted

# A script that names no game gets this one.
DEFAULT_GAME = "witcher"


@cache
def game_ids() -> tuple[str, ...]:
    """The default game first, then the others by the alphabet."""
    found = (module.name for module in iter_modules(games.__path__) if module.ispkg)
    return tuple(sorted(found, key=lambda id: (id != DEFAULT_GAME, id)))


def known_game(name: str) -> str:
    """The id of the game that a GM has named, or a refusal."""
    id = name.strip().lower()
    if id not in game_ids():
        raise Refusal(f"{quoted(name)} is not a game that we know: {listed(game_ids())}.{nearest(id, game_ids())}")
    return id


def game(id: str) -> Game:
    found: Game = _load(id, "game").GAME
    return found


def ruleset(id: str) -> Ruleset[Any]:
    return game(id).ruleset


def reference(id: str) -> Reference:
    found: Reference = _load(id, "reference").REFERENCE
    return found


def _load(id: str, module: str) -> ModuleType:
    return import_module(f"{games.__name__}.{known_game(id)}.{module}")
