"""Critical levels, wounds and prosthetics."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Modifiers
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.model.types import Count, DiceText, Id, Positive
from tracker.rules.content import References, Row


@frozen(kw_only=True)
class Level(Row):
    KIND = "levels"
    ROLLED = True

    key: str = ""
    margin: Positive
    bonus: Count
    without_anatomy: Count
    dc: Count  # to stabilize it, and for each of a doctor's turns
    turns: Positive
    spell_dc: Count
    spell_uses: Positive
    days: Count  # less BODY


@frozen(kw_only=True)
class Stage:
    modifiers: Modifiers = Factory(dict)
    effects: tuple[Id, ...] = ()
    tick: Count = 0
    tick_type: DamageType = ""
    stun_save_every: DiceText = ""
    arm_useless: bool = False
    note: str = ""


@frozen(kw_only=True)
class WoundRule(Row):
    KIND = "wounds"
    ROLLED = True

    level: Id
    rolls: tuple[Count, ...] = ()  # of 2d6; with none it is only ever given by the GM
    part: Literal["head", "torso", "arm", "leg"]
    organ: bool = False
    kills: bool = False
    death_save: bool = False
    count: DiceText = ""  # of what is lost
    lost_limb: bool = False
    for_life: bool = False
    fresh: Stage = Stage()
    stabilized: Stage = Stage()
    treated: Stage = Stage()

    def stage(self, name: str) -> Stage:
        return self.fresh if name == "fresh" else self.stabilized if name == "stabilized" else self.treated

    def references(self) -> References:
        effects = (*self.fresh.effects, *self.stabilized.effects, *self.treated.effects)
        return [(Level, self.level), *((EffectRule, id) for id in effects)]

    def modifier_targets(self) -> list[str]:
        return [*self.fresh.modifiers, *self.stabilized.modifiers, *self.treated.modifiers]


@frozen(kw_only=True)
class ProstheticRule(Row):
    """Its id is its grade and its part: `basic-leg`."""

    KIND = "prosthetics"

    modifiers: Modifiers = Factory(dict)  # training buys off those that subtract
    arm_useless: bool = False
