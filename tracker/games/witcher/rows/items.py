"""What is used up: potions, bombs, traps and ammunition."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.rows.gear import Trait
from tracker.model.types import Count, DiceText, Id, Percent, Prose
from tracker.rules.content import References, Row
from tracker.rules.shapes import rows_named_by

_MOST_HITS = 10


@frozen(kw_only=True, eq=False, repr=False)
class _Consumable(Row):
    # With no damage, it brings only its results. Ammunition then deals the weapon's.
    damage: DiceText = ""
    type: DamageType = ""
    traits: tuple[Trait, ...] = ()
    results: tuple[Consequence, ...] = ()
    # The tracker does not apply this part of the rule.
    left: Prose = ""
    # The sources are in doubt about this.
    unsure: Prose = ""


@frozen(kw_only=True, eq=False, repr=False)
class Ammunition(_Consumable):
    """A kind of arrow or bolt. Its traits, chances and results are added to the weapon's."""

    KIND = "ammunition"

    chances: dict[Id, Percent] = Factory(dict)
    nonlethal: bool = False
    # It strikes every location, as a bomb does, so no strike multiplies it and it scores no critical.
    everywhere: bool = False
    # It hits once for each point of margin, up to this many times.
    hits_by_margin: Count = 0

    def references(self) -> References:
        return [*((EffectRule, id) for id in self.chances), *rows_named_by(self.results)]

    def problem(self) -> str:
        return f"hits_by_margin can be {_MOST_HITS} at most." if self.hits_by_margin > _MOST_HITS else ""


@frozen(kw_only=True, eq=False, repr=False)
class Item(_Consumable):
    KIND = "items"

    use: Literal["bomb", "potion", "trap", "dose"]
    range: str = "BODY × 4 m"
    radius: Count = 0
    # It is a flask: its radius is the length of a cone, and its damage lands on one location.
    splashes: bool = False
    # It is a potion that one who is no witcher drinks at no risk.
    for_anyone: bool = False
    # It ends every effect that has toxicity.
    purges: bool = False
    # These befall a drinker who is transmuting, and the potion then lasts half as long.
    transmuted: tuple[Consequence, ...] = ()

    @property
    def area(self) -> str:
        return f"{'cone' if self.splashes else 'radius'} {self.radius} m"

    def references(self) -> References:
        return rows_named_by((*self.results, *self.transmuted))
