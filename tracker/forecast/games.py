"""Each game's odds and tactics, imported when they are first needed."""

from importlib import import_module

from tracker.rules.forecasting import GameOdds, Tactics
from tracker.rules.games import known_game


def game_odds(game: str) -> GameOdds:
    found: GameOdds = import_module(f"tracker.rules.{known_game(game)}.forecast.odds").ODDS
    return found


def game_tactics(game: str) -> Tactics:
    found: Tactics = import_module(f"tracker.rules.{known_game(game)}.forecast.tactics").TACTICS
    return found
