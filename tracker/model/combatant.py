"""What every game knows of a combatant. A ruleset adds its sheet in a subclass."""

from typing import Literal

from attrs import Factory, field, frozen

from tracker.model.casting import Casting, CastMark
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, Data, Id, Name, Positive, Prose, Span

Side = Literal["party", "foe"]
State = Literal["up", "down", "dying", "dead", "fled"]


@frozen(kw_only=True, slots=False)
class Effect:
    id: Id
    # It ticks on this many more of its bearer's turns, and is gone as the one after them opens.
    rounds: Span | None = None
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
    # Only what the GM has typed on the spot has a label. It has no row in the content.
    label: str = ""
    # The GM's own effect has the fields of its row here. With none, it is only a reminder.
    own: Data = Factory(dict)
    # It ends with this combatant's next turn: as that opens, or as it closes. "closing" means that it has opened.
    turn_of: Id = ""
    turn_edge: Literal["opens", "closes", "closing"] = "opens"
    # It ends when all the castings with these keys have.
    kept_by: tuple[Id, ...] = ()
    # A spell gave it. An escape or a counter must beat this cast.
    cast: CastMark | None = None
    # It has changed its bearer's maximum hit points by this much.
    max_hp: int = 0

    @property
    def is_timed(self) -> bool:
        return self.rounds is not None or self.until is not None or bool(self.turn_of)


@frozen(kw_only=True, slots=False, unsafe_hash=False)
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
    # This many of its hit points are temporary.
    temporary_hp: Count = 0
    # It has each of these abilities, at this rank.
    ranks: dict[Id, Positive] = Factory(dict)
    # It has this many of each item, and of each ability's uses.
    stock: dict[Id, Count] = Factory(dict)
    castings: tuple[Casting, ...] = ()
    # One whose state is "fled" may have left in another way.
    departure: Literal["", "surrendered", "vanished"] = ""
    # A casting has brought it here, and it goes when that ends.
    is_summoned: bool = False
    # While a casting keeps it on the other side, this is its own.
    own_side: Side | None = None
    # It has taken damage of these kinds, for which a trigger watches.
    suffered: tuple[Id, ...] = ()
    # It has waited this many seconds toward the next day.
    part_of_day: Count = 0

    @property
    def true_side(self) -> Side:
        return self.own_side or self.side

    @property
    def lasting_max_hp(self) -> int:
        """The maximum without what effects have done to it."""
        return max(self.max_hp - sum(effect.max_hp for effect in self.effects), 1)

    @property
    def state_word(self) -> str:
        return self.departure if self.state == "fled" and self.departure else self.state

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
        return f"{self.name} {'has' if self.state == 'fled' else 'is'} {self.state_word}"

    def effect(self, id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == id:
                return effect
        return None
