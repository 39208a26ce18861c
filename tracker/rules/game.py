"""Everything that a game's package gives the rest of the tracker, apart from its tables."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.forecasting import GameOdds, Tactics
from tracker.rules.lookup import Article
from tracker.rules.ruleset import Ruleset

ActorReader = Callable[[Data, Content], tuple[Data, list[str]]]
"""Takes a Foundry actor, and gives the fields of a sheet and remarks for the GM. It refuses what it cannot read."""


class Game(NamedTuple):
    ruleset: Ruleset[Any]
    # These are all the things to look up that stand in no table, such as effects, monsters and weapons.
    articles: Callable[[Content], Iterable[Article]]
    odds: GameOdds
    tactics: Tactics
    read_actor: ActorReader | None = None
