"""Argosa's parts, gathered for the registry."""

from tracker.games.argosa.odds.odds import ODDS
from tracker.games.argosa.ruleset import Argosa
from tracker.games.argosa.tactics import TACTICS
from tracker.rules.game import Game

GAME = Game(Argosa(), ODDS, TACTICS)
