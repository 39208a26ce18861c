"""The parts of a class's features and options that few other rows need."""

from typing import Annotated, Literal

from attrs import frozen

from tracker.model.formulas import Formula
from tracker.model.types import DiceText, Id, Percent, between

Period = Literal["round", "target", "fight", "short-rest", "day", "adventure"]


@frozen(kw_only=True)
class Unarmed:
    """What replaces the usual numbers of an unarmed attack. An empty field replaces nothing."""

    damage: DiceText = ""
    die: DiceText = ""
    instead: tuple[Id, ...] = ()
    nat19: tuple[Annotated[int, between(2, 20)], ...] = ()


@frozen(kw_only=True)
class Limit:
    """How often an option may be used, however many uses are left."""

    per: Period
    times: Formula = "1"
    shared_as: Id = ""  # Options that give the same name here are counted together.


@frozen(kw_only=True)
class Reaction:
    """What an option does to the last harm that its user, or its target, has suffered."""

    does: Literal["cancel", "halve", "pass-on", "throw-again"]
    to: Literal["", "melee", "ranged"] = ""
    for_target: bool = False
    chance: Percent = 100
    stops_critical: bool = True
    # It undoes only a hit of this round that beat the AC by less than this, and can be used with no hit to answer.
    if_hit_by_under: Formula = ""
