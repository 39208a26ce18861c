"""Consequences and effects: the data from which fumbles, mishaps, spells, bombs and holds are all built."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Modifiers, Skill, Stat
from tracker.model.types import Count, DiceText, Id, Percent
from tracker.rules.content import EffectRow, References, Row

WeaponTrouble = Literal["", "dropped", "stuck", "jammed", "unloaded"]


@frozen(kw_only=True, repr=False)
class Consequence:
    """One thing that befalls a victim.

    The first group of fields decides whether it happens at all. Whatever else is filled in then happens in the order
    of the fields.
    """

    # It befalls the victim, unless this names the one who caused it or the victim's mount.
    on: Literal["", "user", "mount"] = ""
    # It applies only on "water", only on "land", or only under a setting such as "quen=first".
    when: str = ""
    chance: Percent = 100
    chance_per_sta: Percent = 0
    # The victim avoids the rest by passing a check of this skill, or of "control".
    check: Id = ""
    dc: Count = 0
    # With this set, passing the check brings the rest instead.
    if_passed: bool = False
    # The one who caused it rolls this skill, in place of a DC.
    against: Id = ""
    # The victim avoids the rest by rolling a d10 under this stat.
    under: Stat | None = None

    # The GM is shown this, with the distance in place of {meters}.
    note: str = ""
    meters: DiceText = ""
    # The distance is the BODY of the one who caused it, divided by this.
    meters_by_body: Count = 0
    dismount: bool = False
    effect: Id = ""
    rounds: DiceText = ""
    amount: int = 0
    amount_per_sta: int = 0
    # This is added for each two points of Stamina past the first.
    amount_per_two_sta: int = 0
    # The effect ends when this other effect does.
    held_by: Id = ""
    clear: Id = ""
    weapon: WeaponTrouble = ""
    # The victim's weapon passes to the one who caused it.
    taken: bool = False
    breaks_thrown: bool = False
    wear: DiceText = ""
    heal: DiceText = ""
    damage: DiceText = ""
    per_meter_on_impact: bool = False
    # This is where the damage lands. With none, it ignores armor and location.
    hits: Literal["", "random", "head", "torso", "leg", "everywhere"] = ""
    nonlethal: bool = False
    mount_too: bool = False
    # The victim hits this one with the weapon in hand.
    strikes: Literal["", "self", "ally"] = ""
    stun_save: int | None = None
    knockout: bool = False
    # The victim loses the turn, and this is the reason given.
    loses_turn: str = ""


def rows_named_by(consequences: tuple[Consequence, ...]) -> References:
    effects = [id for each in consequences for id in (each.effect, each.clear, each.held_by) if id]
    skills = [id for each in consequences for id in (each.check, each.against) if id not in ("", "control")]
    return [*((EffectRule, id) for id in effects), *((Skill, id) for id in skills)]


@frozen(kw_only=True, repr=False)
class Ending:
    """How `shake` ends an effect. With nothing filled in, only the GM's word ends it."""

    skill: Id = ""
    dc: Count = 0
    # The holder rolls this skill, in place of a DC.
    against: Id = ""
    # The effect ends with no roll, and this says what that costs.
    action: str = ""
    # That action takes the whole turn.
    whole_turn: bool = False
    # It is no deed of the bearer's, so it can befall one who cannot act.
    passive: bool = False
    stun_save: bool = False
    # A success helps, but does not end the effect.
    stays: bool = False


Flag = Literal[
    # The bearer rolls no defense.
    "helpless",
    "no-actions",
    "no-moving",
    "ends-when-struck",
    "free-defenses",
    "no-aiming",
    "no-magic",
    "no-regeneration",
    "solid",
    # It absorbs its amount in damage.
    "absorbs",
    # It wards off its amount in whole blows.
    "wards",
    "ends-on-acting",
    "ends-after-attacking",
    "until-round-ends",
    # It is a state of the ride, and ends when the rider leaves the saddle.
    "in-the-saddle",
    # One who gains it falls from an animal's back.
    "unseats",
    "flying",
]


@frozen(kw_only=True, eq=False, repr=False)
class EffectRule(EffectRow):
    modifiers: Modifiers = Factory(dict)
    flags: tuple[Flag, ...] = ()
    tick: DiceText = ""
    tick_type: DamageType = ""
    # The tick strikes every location through its armor, and wears gear.
    everywhere: bool = False
    heal: DiceText = ""
    heal_unless_struck: bool = False
    every: Count = 0
    periodic: tuple[Consequence, ...] = ()
    # As each turn opens, the bearer makes a Control check at this DC.
    control_dc: Count = 0
    ending: Ending = Ending()
    afterwards: tuple[Consequence, ...] = ()
    # It makes its bearer immune to these.
    immune: tuple[Id, ...] = ()
    # Immunity or resistance to any of these also holds against it.
    counts_as: tuple[Id, ...] = ()
    struck_bonus: DiceText = ""
    amount_after_kill: int = 0
    # With this set, the amounts from several sources add up, to this limit.
    most: Count = 0
    temporary_hp: Count = 0
    toxicity: Count = 0
    remind: str = ""

    def references(self) -> References:
        skills = [(Skill, id) for id in (self.ending.skill, self.ending.against) if id not in ("", "control")]
        return [*rows_named_by(self.periodic + self.afterwards), *skills]

    def modifier_targets(self) -> list[str]:
        return list(self.modifiers)


@frozen(kw_only=True, eq=False, repr=False)
class _TableRow(Row):
    ROLLED = True

    table: Id
    rolls: tuple[Count, ...]
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return rows_named_by(self.results)

    def problem(self) -> str:
        return "" if self.rolls else "rolls must list at least one roll."


@frozen(kw_only=True, eq=False, repr=False)
class Fumble(_TableRow):
    KIND = "fumbles"

    spell_fails: bool = False
    bursts_focus: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Mishap(_TableRow):
    KIND = "mishaps"


T = TypeVar("T", bound=_TableRow)


def rows_by_roll(rows: Iterable[T], table: str) -> dict[int, T]:
    """A house row comes after the shipped ones, and so takes its rolls from them."""
    return {roll: row for row in rows if row.table == table for roll in row.rolls}
