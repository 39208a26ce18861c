"""The commands that need the history, the library or another fight, as far as the session must know them."""

from collections.abc import Iterable

from tracker.model.fight import C
from tracker.model.types import Data, Definitions
from tracker.rules.arguments import TimeArguments, Who

UNDO = "undo"
REDO = "redo"
UPDATE = "update"
KEEP = "keep"
BRING = "bring"


class BringArguments(TimeArguments):
    side: str = ""
    fight: str = ""
    # A rule reads no file, so the session fills these in: the other fight's combatants, and its house content.
    arrivals: tuple[Data, ...] | None = None
    house: Definitions | None = None


def those_who_go_on(combatants: Iterable[C], side: str) -> list[C]:
    """The whole party goes on to another fight, but only the foes who are still in this one. No summons does."""
    lasting = [who for who in combatants if not who.is_summoned]
    if side == "party":
        return [who for who in lasting if who.true_side == "party"]
    return [who for who in lasting if who.true_side == "foe" and not who.gone]


class KeepArguments(Who):
    replace: bool = False
    name: str = ""
