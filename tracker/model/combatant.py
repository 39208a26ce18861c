"""What every game knows of a combatant. A ruleset adds its sheet in a subclass."""

from typing import Literal

from attrs import Factory, field, frozen

from tracker.model.plain import ALWAYS
from tracker.model.types import Count, Id, Name, Positive, Prose

Side = Literal["party", "foe"]
State = Literal["up", "down", "dying", "dead", "fled"]


@frozen(kw_only=True)
class Effect:
    id: Id
    rounds: Count | None = None  # turns on which it still ticks; it is gone as the one after opens
    until: int | None = None  # the last round in which it holds
    amount: int = 0  # its strength, where that varies
    age: Count = 0  # its victim's turns since it began
    sources: tuple[Id, ...] = ()  # what keeps it going; with none it ends only by its own rule
    by: Id = ""  # the combatant who caused it
    label: str = ""  # set on a GM's own reminder, which has no definition


@frozen(kw_only=True)
class Combatant:
    id: Id = ""  # survives renaming
    name: Name
    handle: Id = ""
    side: Side = field(default="party", metadata=ALWAYS)
    state: State = field(default="up", metadata=ALWAYS)
    init: int | None = None
    hp: int
    max_hp: Positive
    notes: Prose = ""
    hidden: bool = False
    kind: str = ""  # the sheet that it was added from
    group: Id = ""  # shared by those added together
    rolls: Literal["", "ask", "roll"] = ""  # overrides the setting for its side
    calls: Literal["total", "die"] = "total"  # how its rolls were last typed
    # Round numbers rather than flags: a new round then rewrites nobody.
    last_turn: Count = 0
    delayed: Count = 0
    habits: dict[Id, Id] = Factory(dict)  # its last weapon, target and the like, which prompts offer again
    effects: tuple[Effect, ...] = ()

    @property
    def gone(self) -> bool:
        return self.state in ("dead", "fled")

    @property
    def standing(self) -> str:
        """Its name and state as a sentence."""
        return f"{self.name} {'has' if self.state == 'fled' else 'is'} {self.state}"

    def effect(self, id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == id:
                return effect
        return None
