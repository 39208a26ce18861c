"""Spells, blessings, and the rows of the two tables of mishaps."""

from typing import Literal

from attrs import frozen

from tracker.games.argosa.rows.basics import Consequence, Influence, Trait
from tracker.model.formulas import Formula
from tracker.model.plain import values_of_type
from tracker.model.types import Id, Name, Positive, Prose
from tracker.rules.content import Content, References, Row
from tracker.rules.shapes import Lasting, rows_named_by

DARK_MAGIC = "dark-magic"
REBUKE = "rebuke"
MISHAP_TABLES = {DARK_MAGIC: "Dark & Dangerous Magic", REBUKE: "Divine Rebuke"}
HIGHEST_ROLL = 100


@frozen(kw_only=True, repr=False)
class Variant:
    """One of several ways in which a spell or a mishap can turn out."""

    name: Name
    results: tuple[Consequence, ...] = ()
    undoes: Literal["", "spell", "poison", "attribute-loss"] = ""


@frozen(kw_only=True, eq=False, repr=False)
class Spell(Row):
    KIND = "spells"

    school: Literal["spell", "old-magic", "blessing"] = "spell"
    takes: Literal["action-and-use", "use", "nothing"] = "action-and-use"  # What takes nothing is always on.
    range: str = ""
    # A spell for a friend falls on its caster unless another is named. One for a foe needs a target.
    aim: Literal["", "self", "friend", "foe"] = ""
    directional: bool = False  # A shield can be sacrificed to stop it.
    # It reaches this many of those who are named. With no number, it reaches them all.
    targets: Formula = ""
    great_targets: Formula = ""
    counts_hd: bool = False  # Those two numbers are Hit Dice, and the weakest are reached first.
    # With any listed, the simulator casts it only on those who have one of these traits.
    meant_for: tuple[Id, ...] = ()
    lasting: Lasting | None = None
    great_lasting: Lasting | None = None
    results: tuple[Consequence, ...] = ()
    on_caster: tuple[Consequence, ...] = ()  # These befall the caster once, however many the targets are.
    # The caster picks one of these. If they are rolled, it picks only after a Great Success.
    variants: tuple[Variant, ...] = ()
    rolled: bool = False
    great: Prose = ""
    left: Prose = ""  # This part is the GM's to play.
    unsure: Prose = ""

    @property
    def results_on_targets(self) -> tuple[Consequence, ...]:
        return (*self.results, *(result for each in self.variants for result in each.results))

    @property
    def is_area(self) -> bool:
        return bool(self.lasting and self.lasting.area)

    def references(self) -> References:
        return [*rows_named_by((*self.results_on_targets, *self.on_caster)), *((Trait, id) for id in self.meant_for)]

    def problem(self) -> str:
        if self.rolled and len(self.variants) < 2:
            return "rolled needs at least two variants."
        if self.great_lasting and not self.lasting:
            return "great_lasting needs lasting."
        return ""


@frozen(kw_only=True, eq=False, repr=False)
class Mishap(Influence):
    """A row of Dark & Dangerous Magic or of Divine Rebuke. If it `lasts`, its victim bears it as an effect."""

    KIND = "mishaps"
    ROLLED = True

    table: Literal["dark-magic", "rebuke"] = "dark-magic"
    rolls: tuple[Positive, ...] = ()
    # It befalls the caster, the spell's target, one at random, or either of the first two with all who are near.
    on: Literal["caster", "target", "random", "near-caster", "near-target"] = "caster"
    lasts: Lasting | None = None
    results: tuple[Consequence, ...] = ()
    variants: tuple[Variant, ...] = ()  # One of these is rolled.
    left: Prose = ""

    def references(self) -> References:
        results = (*self.results, *(result for each in self.variants for result in each.results))
        return [*super().references(), *rows_named_by(results)]

    def problem(self) -> str:
        if any(roll > HIGHEST_ROLL for roll in self.rolls):
            return f"a roll can be at most {HIGHEST_ROLL}."
        if (self.modifier_targets() or self.flags or self.tick or self.triggers) and not self.lasts:
            return "a penalty, a flag or a tick needs lasts."
        return ""


def mishaps_by_roll(content: Content, table: str) -> dict[int, Mishap]:
    """The row for each roll. A later row, such as the GM's own, takes a roll from an earlier one."""
    return {roll: row for row in content.all(Mishap).values() if row.table == table for roll in row.rolls}


def require_named_magic(content: Content, row: Row) -> None:
    """Refuse a row whose consequences name a spell or a mishap that does not exist."""
    for result in values_of_type(Consequence, row):
        if result.spell:
            content.row(Spell, result.spell)
        if result.mishap and result.mishap not in MISHAP_TABLES:
            content.row(Mishap, result.mishap)
