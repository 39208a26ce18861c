"""Each game's odds and tactics, imported when they are first needed."""

from importlib import import_module

from tracker.games.registry import known_game
from tracker.rules.forecasting import GameOdds, Tactics


def game_odds(game: str) -> GameOdds:
    found: GameOdds = import_module(f"tracker.games.{known_game(game)}.odds.odds").ODDS
    return found


def game_tactics(game: str) -> Tactics:
    found: Tactics = import_module(f"tracker.games.{known_game(game)}.tactics").TACTICS
    return found
