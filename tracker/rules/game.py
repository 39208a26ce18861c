"""Everything that a game's package gives the rest of the tracker, apart from its tables and its tactics."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tracker.model.fight import Fight
from tracker.model.types import Data
from tracker.rules.cells import RowReader
from tracker.rules.common.rule_articles import rule_articles
from tracker.rules.common.stat_blocks import sheet_articles
from tracker.rules.content import Content
from tracker.rules.forecasting import GameOdds
from tracker.rules.imported import ImportedDocument
from tracker.rules.lookup import Article
from tracker.rules.ruleset import Rulebook, Ruleset, Scene

DocumentReader = Callable[[Data, Content], ImportedDocument]
"""Takes a whole actor or a loose item from Foundry. It refuses what it cannot read."""


class ReadBlock(NamedTuple):
    """One stat block of a text: a sheet with the rows that it names, or else why it could not be read."""

    line: int
    name: str
    sheet: Mapping[str, Any] = {}
    definitions: Mapping[str, Mapping[str, Data]] = {}
    # These tell the GM what was understood.
    remarks: tuple[str, ...] = ()
    problem: str = ""


class BlockReader(NamedTuple):
    """Reads stat blocks as a game prints them, from among any other text."""

    finds_any: Callable[[str], bool]
    read: Callable[[str, Content], Iterable[ReadBlock]]


class Game(NamedTuple):
    ruleset: Ruleset[Any]
    # These are the game's own kinds of row that stand in no table, such as effects and weapons.
    row_articles: Callable[[Content], Iterable[Article]]
    odds: GameOdds
    read_document: DocumentReader | None = None
    # The id of a Foundry system for this game holds this word. Packs that were made for any other are passed over.
    foundry_system: str = ""
    stat_blocks: BlockReader | None = None
    # A game that ranks its monsters by size gives a sheet's place among the sizes, and the heading for that size.
    size_of: Callable[[Data], tuple[int, str] | None] = lambda sheet: None
    # An imported sheet names its rows of each kind in this field.
    sheet_field_by_kind: Mapping[str, str] = {}
    row_reader: RowReader = RowReader()

    def articles(self, content: Content, settings: Mapping[str, str]) -> list[Article]:
        """All that can be looked up and stands in no table. A rule comes first among equally good matches."""
        scene = Scene(
            Rulebook(self.ruleset, lambda: self.ruleset),
            Fight(ruleset=self.ruleset.id, settings=dict(settings)),
            content,
        )
        return [*rule_articles(scene), *sheet_articles(scene), *self.row_articles(content)]
