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
    # It ticks on this many more of its bearer's turns, and is gone as the one after them opens.
    rounds: Count | None = None
    # It holds until the end of this round.
    until: int | None = None
    # Some effects vary in strength.
    amount: int = 0
    # Its bearer has had this many turns since it began.
    age: Count = 0
    # These keep it going, as a wound keeps up its bleeding. With none, it ends only by its own rule.
    sources: tuple[Id, ...] = ()
    # This combatant caused it.
    by: Id = ""
    # Only a GM's own reminder has a label. It has no row in the content.
    label: str = ""


@frozen(kw_only=True)
class Combatant:
    # The id stays the same when the combatant is renamed.
    id: Id = ""
    name: Name
    handle: Id = ""
    side: Side = field(default="party", metadata=ALWAYS)
    state: State = field(default="up", metadata=ALWAYS)
    init: int | None = None
    hp: int
    max_hp: Positive
    notes: Prose = ""
    hidden: bool = False
    # It was added from the sheet of this name.
    kind: str = ""
    # Those who were added together share a group.
    group: Id = ""
    # This overrides its side's setting for who rolls the dice.
    rolls: Literal["", "ask", "roll"] = ""
    # Its rolls were last typed in this way, so a prompt expects the same again.
    calls: Literal["total", "die"] = "total"
    # These hold a round's number and not a flag, so that a new round need not rewrite everybody.
    last_turn: Count = 0
    delayed: Count = 0
    # Prompts offer its last weapon, target and the like again.
    habits: dict[Id, Id] = Factory(dict)
    effects: tuple[Effect, ...] = ()

    @property
    def gone(self) -> bool:
        return self.state in ("dead", "fled")

    @property
    def is_numbered(self) -> bool:
        """Whether it still has the name that it was added with, such as Ghoul 2."""
        return bool(self.kind) and self.name.removeprefix(self.kind).strip().isdigit()

    @property
    def health_word(self) -> str:
        """All that the players are told of a foe's hit points."""
        if self.hp >= self.max_hp:
            return "unhurt"
        return "hurt" if 2 * self.hp > self.max_hp else "badly hurt"

    @property
    def standing(self) -> str:
        """Its name and state as a sentence."""
        return f"{self.name} {'has' if self.state == 'fled' else 'is'} {self.state}"

    def effect(self, id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == id:
                return effect
        return None
