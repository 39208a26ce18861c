"""Weapons, and the circumstances of an attack."""

from typing import Annotated, Literal

from attrs import frozen

from tracker.games.argosa.rows.basics import Condition, Consequence, DamageType, Material
from tracker.games.argosa.rows.trauma import Trauma
from tracker.model.types import Count, DiceText, Id, between
from tracker.rules.content import References, Row
from tracker.rules.shapes import rows_named_by

MOST_ATTACKS = 20
Face = Annotated[int, between(2, 20)]


@frozen(kw_only=True)
class Weapon(Row):
    KIND = "weapons"

    damage: DiceText
    type: DamageType = ""
    accuracy: int = 0
    # A Nat 19 rolls on `table`, applies the row `special`, or gives the attacker a `follow_up`.
    table: Id = ""
    die: DiceText = ""  # If this is empty, the table's own dice are rolled.
    special: Id = ""
    follow_up: Literal["", "attack", "ally"] = ""
    instead: tuple[Id, ...] = ()  # The attacker may choose one of these rows in place of that.
    nat19: tuple[Face, ...] = (19,)
    crit: Face = 20  # This face and every higher one is a critical hit.
    init: int = 0
    hands: Literal["one", "either", "two"] = "one"
    ranged: bool = False
    thrown: bool = False  # It can be thrown or kept in hand, and `ranged` says which is usual.
    thrown_table: Id = ""
    range: str = ""
    reach: bool = False
    reloads: bool = False
    explodes: bool = False  # Each die of its damage that shows its top face is thrown once more, and added.
    ammo: Id = ""  # Each shot takes one of these from the stock.
    charge_times: Annotated[int, between(1, 10)] = 1
    natural: bool = False  # It cannot be dropped or damaged.
    claws: bool = False  # Its attacks are shared between its bearer's two arms.
    attacks: Annotated[int, between(1, MOST_ATTACKS)] = 1
    together: bool = False  # One action attacks with every weapon that is marked so.
    rolled_attacks: DiceText = ""  # These dice give its number of attacks, in place of `attacks`.
    counts_as: tuple[Material, ...] = ()
    # Every hit brings these, such as a poison. A Nat 19 brings the others after them.
    results: tuple[Consequence, ...] = ()
    nat19_results: tuple[Consequence, ...] = ()

    @property
    def deals_damage(self) -> bool:
        """A gaze or the like has a damage of 0, and brings only its results."""
        return self.damage != "0" or not self.results

    def results_of_hit(self, is_nat19: bool) -> tuple[Consequence, ...]:
        return self.results + self.nat19_results if is_nat19 else self.results

    def references(self) -> References:
        results = self.results_of_hit(is_nat19=True)
        traumas = (self.special, *self.instead, *(each.trauma for each in results))
        return [*((Trauma, id) for id in traumas if id), *rows_named_by(results)]

    def problem(self) -> str:
        return "" if self.damage else "damage must be dice or a number."


@frozen(kw_only=True)
class Situation(Row):
    KIND = "situations"

    only: Literal["", "melee", "ranged"] = ""
    bonus: int = 0
    cover: Count = 0
    disadv: bool = False
    outnumbering: bool = False
    gives: Id = ""  # The attacker gains this condition.
    single: bool = False  # It makes one attack, outside the attacker's action.

    def applies_to(self, ranged: bool) -> bool:
        """Whether it counts for a ranged attack, or with False for a melee one."""
        return self.only in ("", "ranged" if ranged else "melee")

    def references(self) -> References:
        return [(Condition, self.gives)] if self.gives else []
