"""Everything that a game's package gives the rest of the tracker, apart from its lookups."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.rules.forecasting import GameOdds, Tactics
from tracker.rules.ruleset import Ruleset

ActorReader = Callable[[Data, Content], tuple[Data, list[str]]]
"""Takes a Foundry actor, and gives the fields of a sheet and remarks for the GM. It refuses what it cannot read."""


class Game(NamedTuple):
    ruleset: Ruleset[Any]
    odds: GameOdds
    tactics: Tactics
    read_actor: ActorReader | None = None
