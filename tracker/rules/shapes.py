"""The shapes of data that both games' rows are built from. A game adds its own fields in a subclass."""

from typing import Any, Literal

from attrs import frozen

from tracker.model.casting import Occurrence
from tracker.model.formulas import Formula
from tracker.model.types import Count, Id, Percent
from tracker.rules.content import InfluenceRow, References

Moment = Literal[
    "fight-opens",
    # This comes after the turn's ticks, and before any saves.
    "turn-opens",
    # This comes after all else that is due as the turn opens.
    "before-acting",
    "turn-closes",
    "round-closes",
    "fight-ends",
    "hits",
    "misses",
    "is-hit",
    "is-missed",
    "deals-damage",
    "takes-damage",
    # Damage has just taken its bearer below the trigger's `under`.
    "falls-under",
    "becomes-wounded",
    # Damage has just left its bearer down, dying or dead.
    "falls",
    "kills",
    "casts",
    # The effect that has the trigger has just ended.
    "ends",
]

Renewal = Literal["fight", "short-rest", "day", "long-rest", "adventure", "never"]


@frozen(kw_only=True, repr=False, eq=False)
class BaseConsequence:
    """One thing that befalls a victim, as far as both games share it."""

    # It applies only under a setting, such as "quen=first".
    when: str = ""
    chance: Percent = 100

    # The GM is shown this.
    note: str = ""
    # It gives this effect, at this strength, for this long.
    effect: Id = ""
    strength: Formula = ""
    rounds: Formula = ""
    minutes: Formula = ""
    hours: Formula = ""
    days: Formula = ""
    # The effect lasts until a next turn opens, or through it. The user is the one who caused it.
    until: Literal["", "its-turn", "through-its-turn", "users-turn", "through-users-turn"] = ""
    # The effect ends with the casting that gave it, or when its bearer leaves that casting's area.
    kept: bool = False
    clear: Id = ""
    heal: Formula = ""
    damage: Formula = ""
    # In an effect's trigger, these add to that effect's strength, or set it.
    grows: Formula = ""
    sets: Formula = ""
    # This ability gets all its uses back.
    restores: Id = ""
    # This many of this sheet join the user's side. Those of a lasting casting go when it ends.
    summons: Id = ""
    count: Formula = ""
    # The victim joins the user's side, for as long as a lasting casting lasts.
    changes_side: bool = False

    @property
    def changes_hp(self) -> bool:
        return bool(self.heal or self.damage)

    def references(self) -> References:
        """The rows that it names. Each game knows the kinds of its own."""
        return []


@frozen(kw_only=True, repr=False, eq=False)
class BaseTrigger:
    """Consequences that follow at a named moment, if every condition that is filled in holds."""

    at: Moment
    # The log calls it this, in place of the name of what has it.
    name: str = ""

    # Its bearer has fewer hit points than this, is wounded by the game's rule, or has lost any hit points.
    under: Count = 0
    wounded: bool = False
    hurt: bool = False
    # The damage of the moment is more than this, and the blow is of one of these kinds.
    over: Count = 0
    kinds: tuple[Id, ...] = ()
    # Its bearer has taken no damage of these kinds since this moment last came.
    unless_suffered: tuple[Id, ...] = ()
    # Its bearer has this effect, or lacks it.
    has: Id = ""
    lacks: Id = ""
    # It comes on every so many turns of an effect, or else in every so many rounds.
    every: Count = 0
    chance: Percent = 100
    # It takes a use of the ability that has it, and does nothing when none is left.
    spends: bool = False
    # It comes only if the GM says so.
    optional: bool = False

    # The results befall its bearer, unless this names the other party to the moment, or a whole side.
    on: Literal["", "other", "allies", "enemies"] = ""
    results: tuple[Any, ...] = ()

    def references(self) -> References:
        return rows_named_by(self.results)


@frozen(kw_only=True, repr=False)
class Lasting:
    """How a spell or an ability lasts. With no time, it lasts until it is dropped."""

    upkeep: Formula = ""
    rounds: Formula = ""
    minutes: Formula = ""
    hours: Formula = ""
    days: Formula = ""
    # Combatants enter and leave it. Its targets are those who are inside at first.
    area: bool = False
    # It lands on one who comes under it, on all who are under it as each of the caster's later turns opens, or both.
    strikes: tuple[Occurrence, ...] = ("entry",)
    # Each who is under it resists again in every round, and is free on a success.
    contested: bool = False
    # It goes on after its caster has fallen or left.
    outlasts_caster: bool = False


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class AbilityRow(InfluenceRow):
    """Something that a combatant has at a rank. Its modifiers and triggers always count, and `use` gives the rest."""

    KIND = "abilities"

    # It can be used this many times. With no number, there is no limit.
    uses: Formula = ""
    # Abilities that name one pool share their uses.
    pool: Id = ""
    # All its uses return after this, or after anything longer.
    returns: Renewal = "fight"
    # Once none is left, this is the chance that they return as its bearer's turn opens.
    recharge: Percent = 0
    # It must be given a target. Any other falls on its user, unless one is named.
    needs_target: bool = False
    # A prompt offers an ally as its target, and not an opponent.
    for_allies: bool = False
    lasting: Lasting | None = None
    results: tuple[Any, ...] = ()

    def references(self) -> References:
        return [*super().references(), *rows_named_by(self.results)]

    def problem(self) -> str:
        if (self.recharge or self.pool) and not self.uses:
            return "recharge and pool need uses."
        if self.hp_modifiers():
            return "only an effect can change max-hp or temp-hp."
        return super().problem()


def rows_named_by(consequences: tuple[BaseConsequence, ...]) -> References:
    return [reference for each in consequences for reference in each.references()]
