"""The whole present fight."""

from typing import Generic, TypeVar

from attrs import Factory, field, frozen

from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, Definitions, Id, Span

C = TypeVar("C", bound=Combatant)

# A fight's memory holds the light's id under this key. In daylight it holds none.
LIGHT_KEY = "light"


@frozen(kw_only=True, slots=False, unsafe_hash=False)
class Fight(Generic[C]):
    ruleset: Id
    round: Count = field(default=0, metadata=ALWAYS)
    acting: Id = ""
    ended: bool = False
    # This many seconds have passed, in rounds and in waiting.
    elapsed: Span = 0
    settings: dict[Id, Id] = Factory(dict)
    # Each kind of foe has been numbered up to here.
    numbers: dict[Id, Count] = Factory(dict)
    # The game keeps notes of its own here, such as this round's initiative result.
    memory: dict[Id, Id] = Factory(dict)
    # The fight carries a copy of the GM's own content that it uses.
    house: Definitions = Factory(dict)
    # They stand in their lasting order, from which the game derives each round's.
    combatants: tuple[C, ...] = ()

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended

    @property
    def stage(self) -> str:
        if self.ended:
            return "over"
        return f"round {self.round}" if self.round else "not begun"

    def find(self, id: str) -> C | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None
