"""Consequences and effects: the data from which fumbles, mishaps, spells, bombs and holds are all built."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Modifiers, Skill, Stat
from tracker.model.types import Count, DiceText, Id, Percent
from tracker.rules.content import EffectRow, References, Row

WeaponTrouble = Literal["", "dropped", "stuck", "jammed", "unloaded"]


@frozen(kw_only=True)
class Consequence:
    """Gates first, then whatever else is filled in, in this order."""

    on: Literal["", "user", "mount"] = ""  # its victim, unless it is the one who caused it, or the victim's mount
    when: str = ""  # "water", "land", or a setting such as "quen=first"
    chance: Percent = 100
    chance_per_sta: Percent = 0
    check: Id = ""  # a skill, or "control"; passing avoids the rest
    dc: Count = 0
    if_passed: bool = False  # passing brings the rest instead
    against: Id = ""  # the skill of its cause, rolled in place of a DC
    under: Stat | None = None  # a d10 under this stat avoids the rest

    note: str = ""  # for the GM; {meters} is the distance
    meters: DiceText = ""
    meters_by_body: Count = 0  # the distance is the BODY of its cause over this
    dismount: bool = False
    effect: Id = ""
    rounds: DiceText = ""
    amount: int = 0
    amount_per_sta: int = 0
    amount_per_two_sta: int = 0  # past the first
    held_by: Id = ""  # another effect, with which it ends
    clear: Id = ""
    weapon: WeaponTrouble = ""
    taken: bool = False  # the weapon passes to its cause
    breaks_thrown: bool = False
    wear: DiceText = ""
    heal: DiceText = ""
    damage: DiceText = ""
    per_meter_on_impact: bool = False
    hits: Literal["", "random", "head", "torso", "leg", "everywhere"] = ""  # with none, past armor and location
    nonlethal: bool = False
    mount_too: bool = False
    strikes: Literal["", "self", "ally"] = ""  # with the weapon in hand
    stun_save: int | None = None
    knockout: bool = False
    loses_turn: str = ""  # why


def named_by(consequences: tuple[Consequence, ...]) -> References:
    effects = [id for each in consequences for id in (each.effect, each.clear, each.held_by) if id]
    skills = [id for each in consequences for id in (each.check, each.against) if id not in ("", "control")]
    return [*((EffectRule, id) for id in effects), *((Skill, id) for id in skills)]


@frozen(kw_only=True)
class Ending:
    """What `shake` does. With nothing filled in, only the GM's word ends the effect."""

    skill: Id = ""
    dc: Count = 0
    against: Id = ""  # the holder's skill, in place of a DC
    action: str = ""  # it simply ends, at this cost
    stun_save: bool = False
    stays: bool = False  # a success helps, but does not end it


Flag = Literal[
    "helpless",  # no defense roll
    "no-actions",
    "ends-when-struck",
    "free-defenses",
    "no-aiming",
    "no-magic",
    "no-regeneration",
    "solid",
    "absorbs",  # its amount in damage
    "wards",  # off its amount in whole blows
    "ends-on-acting",
    "ends-after-attacking",
    "until-round-ends",
    "in-the-saddle",  # a state of the ride, not of the rider: it ends on leaving the saddle
    "flying",
]


@frozen(kw_only=True)
class EffectRule(EffectRow):
    modifiers: Modifiers = Factory(dict)
    flags: tuple[Flag, ...] = ()
    tick: DiceText = ""
    tick_type: DamageType = ""
    everywhere: bool = False  # the tick meets armor and location, and wears gear
    heal: DiceText = ""
    heal_unless_struck: bool = False
    every: Count = 0
    periodic: tuple[Consequence, ...] = ()
    control_dc: Count = 0  # of a Control check, mishaps and all, as each turn opens
    ending: Ending = Ending()
    afterwards: tuple[Consequence, ...] = ()
    immune: tuple[Id, ...] = ()  # what it makes its bearer immune to
    counts_as: tuple[Id, ...] = ()  # for immunity and resistance
    struck_bonus: DiceText = ""
    amount_after_kill: int = 0
    most: Count = 0  # its amounts add up, to this
    temporary_hp: Count = 0
    toxicity: Count = 0
    remind: str = ""

    def references(self) -> References:
        skills = [(Skill, id) for id in (self.ending.skill, self.ending.against) if id not in ("", "control")]
        return [*named_by(self.periodic + self.afterwards), *skills]

    def modifier_targets(self) -> list[str]:
        return list(self.modifiers)


@frozen(kw_only=True)
class _TableRow(Row):
    ROLLED = True

    table: Id
    rolls: tuple[Count, ...]
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return named_by(self.results)

    def problem(self) -> str:
        return "" if self.rolls else "rolls must list at least one roll."


@frozen(kw_only=True)
class Fumble(_TableRow):
    KIND = "fumbles"

    spell_fails: bool = False
    bursts_focus: bool = False


@frozen(kw_only=True)
class Mishap(_TableRow):
    KIND = "mishaps"
