"""The whole present fight."""

from typing import Generic, TypeVar

from attrs import Factory, field, frozen

from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, Definitions, Id

C = TypeVar("C", bound=Combatant)


@frozen(kw_only=True)
class Fight(Generic[C]):
    ruleset: Id
    round: Count = field(default=0, metadata=ALWAYS)
    acting: Id = ""
    ended: bool = False
    settings: dict[Id, Id] = Factory(dict)
    numbers: dict[Id, Count] = Factory(dict)  # the last number given to each kind of foe
    memory: dict[Id, Id] = Factory(dict)  # the ruleset's own, such as this round's initiative result
    house: Definitions = Factory(dict)  # the GM's definitions that this fight uses
    combatants: tuple[C, ...] = ()  # in standing order; the ruleset derives each round's order from it

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended

    @property
    def stage(self) -> str:
        return "over" if self.ended else f"round {self.round}" if self.round else "not begun"

    def find(self, id: str) -> C | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None
