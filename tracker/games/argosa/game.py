"""Argosa's parts, gathered for the registry."""

from tracker.games.argosa.articles import articles
from tracker.games.argosa.odds.odds import ODDS
from tracker.games.argosa.ruleset import RULESET
from tracker.games.argosa.sheet.sizes import size_of
from tracker.games.argosa.stat_blocks.reader import STAT_BLOCKS
from tracker.rules.game import Game

GAME = Game(RULESET, articles, ODDS, stat_blocks=STAT_BLOCKS, size_of=size_of)
