"""A spell or an ability that lasts, as its caster keeps it."""

from typing import Literal

from attrs import frozen

from tracker.model.types import Count, DiceText, Id, Span

Occurrence = Literal["entry", "round"]


@frozen(kw_only=True, repr=False)
class CastMark:
    """The cast that gave an effect: its spell, the total rolled and what was put into it."""

    id: Id
    name: str
    total: int = 0
    cost: Count = 0


@frozen(kw_only=True, repr=False)
class Casting:
    # These name its row. The name is kept too, so that a card needs no table of spells.
    id: Id
    kind: Id = "spells"
    name: str
    # Its row has several uses, and this is the one that was chosen.
    way: Id = ""
    # It was given these dice in place of its row's, and was aimed at this location.
    dice: DiceText = ""
    aim: Id = ""
    # No other casting in the fight has this key. What it has given is marked with it.
    key: Id
    # The caster rolled this total, and put this much into it.
    total: int = 0
    cost: Count = 0
    rank: Count = 0
    is_great: bool = False
    # This is paid as each of the caster's later turns opens.
    upkeep: Count = 0
    # It ends as this many more of the caster's turns have opened, counted from the round after `began_in`.
    rounds: Span | None = None
    began_in: Count = 0
    # These four are as in its row's `lasting`.
    area: bool = False
    strikes: tuple[Occurrence, ...] = ("entry",)
    contested: bool = False
    outlasts_caster: bool = False
    # These are inside its area, or else are those on whom it took effect.
    under: tuple[Id, ...] = ()
    summoned: tuple[Id, ...] = ()
    # These have changed sides.
    turned: tuple[Id, ...] = ()
    # It has given something that ends with it. Unless it is an area, it is over once all of that is gone.
    has_given: bool = False
