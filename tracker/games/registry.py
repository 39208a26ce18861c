"""Finding the games. Each package in this folder is one, and its name is the game's id.

A game has five ways in, so that nobody loads more than it needs. `reference.REFERENCE` has its title and tables,
`viewer.VIEWER` shows a fight, and `ruleset.RULESET` plays it. `tactics.turns.tactics` chooses for the simulator, and
`game.GAME` adds the odds, the articles and the importer.
"""

from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tracker import games
from tracker.errors import Refusal, nearest
from tracker.text import listed, quoted

if TYPE_CHECKING:
    # Only the annotations need these, and printing a row of a table should not load the engine.
    from tracker.rules.forecasting import Tactics
    from tracker.rules.game import Game
    from tracker.rules.lookup import Reference
    from tracker.rules.ruleset import Rulebook, Ruleset, Scene, Viewer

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


def game(id: str) -> "Game":
    found: Game = _load(id, "game").GAME
    return found


def tactics(scene: "Scene[Any]", casting: bool) -> "Tactics":
    """They serve every playing of the fight as it stands. Without casting, they use only weapons."""
    found: Tactics = _load(scene.head.ruleset, "tactics.turns").tactics(scene, casting)
    return found


def ruleset(id: str) -> "Ruleset[Any]":
    found: Ruleset[Any] = _load(id, "ruleset").RULESET
    return found


def viewer(id: str) -> "Viewer[Any]":
    found: Viewer[Any] = _load(id, "viewer").VIEWER
    return found


@cache
def rulebook(id: str) -> "Rulebook[Any]":
    from tracker.rules.ruleset import Rulebook

    return Rulebook(viewer(id), partial(ruleset, id))


def reference(id: str) -> "Reference":
    found: Reference = _load(id, "reference").REFERENCE
    return found


def _load(id: str, module: str) -> ModuleType:
    return import_module(f"{games.__name__}.{known_game(id)}.{module}")
