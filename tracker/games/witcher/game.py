"""The Witcher's parts, gathered for the registry."""

from tracker.games.witcher.articles import articles
from tracker.games.witcher.foundry.document import read_document
from tracker.games.witcher.odds.odds import ODDS
from tracker.games.witcher.ruleset import RULESET
from tracker.games.witcher.spreadsheet.columns import ROW_READER
from tracker.rules.game import Game

_SHEET_FIELD_BY_KIND = {
    "spells": "spells",
    "abilities": "talents",
    "items": "stock",
    "ammunition": "stock",
    "effects": "effects",
    "professions": "profession",
    "races": "race",
}

GAME = Game(
    RULESET,
    articles,
    ODDS,
    read_document,
    foundry_system="witcher",
    sheet_field_by_kind=_SHEET_FIELD_BY_KIND,
    row_reader=ROW_READER,
)
