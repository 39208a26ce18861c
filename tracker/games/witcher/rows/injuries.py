"""Critical levels, wounds and prosthetics."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.model.modifiers import Modifiers
from tracker.model.types import Count, DiceText, Id, Positive
from tracker.rules.content import Content, References, Row, from_content_alone


@frozen(kw_only=True, eq=False, repr=False)
class Level(Row):
    KIND = "levels"
    ROLLED = True

    key: str = ""
    margin: Positive
    bonus: Count
    without_anatomy: Count
    # This is the DC to stabilize a wound, and of each of a doctor's turns.
    dc: Count
    turns: Positive
    spell_dc: Count
    spell_uses: Positive
    # A treated wound heals in this many days, less the victim's BODY.
    days: Count

    def healing_days(self, body: int) -> int:
        return max(self.days - body, 1)


@frozen(kw_only=True, repr=False, unsafe_hash=False)
class Stage:
    """What a wound does while it is fresh, stabilized or treated."""

    modifiers: Modifiers = Factory(dict)
    effects: tuple[Id, ...] = ()
    tick: Count = 0
    tick_type: DamageType = ""
    stun_save_every: DiceText = ""
    arm_useless: bool = False
    note: str = ""


@frozen(kw_only=True, eq=False, repr=False)
class WoundRule(Row):
    KIND = "wounds"
    ROLLED = True

    level: Id
    # These rolls of 2d6 pick it. With none, only the GM can give it.
    rolls: tuple[Count, ...] = ()
    part: Literal["head", "torso", "arm", "leg"]
    organ: bool = False
    kills: bool = False
    death_save: bool = False
    # These dice say how many are lost, as of teeth.
    count: DiceText = ""
    lost_limb: bool = False
    for_life: bool = False
    fresh: Stage = Stage()
    stabilized: Stage = Stage()
    treated: Stage = Stage()

    def stage(self, name: str) -> Stage:
        if name == "fresh":
            return self.fresh
        if name == "stabilized":
            return self.stabilized
        return self.treated

    def references(self) -> References:
        effects = (*self.fresh.effects, *self.stabilized.effects, *self.treated.effects)
        return [(Level, self.level), *((EffectRule, id) for id in effects)]

    def modifier_targets(self) -> list[str]:
        return [*self.fresh.modifiers, *self.stabilized.modifiers, *self.treated.modifiers]


@frozen(kw_only=True, eq=False, repr=False)
class ProstheticRule(Row):
    """Its id is its grade and its part: `basic-leg`."""

    KIND = "prosthetics"

    # Training buys off the modifiers that subtract.
    modifiers: Modifiers = Factory(dict)
    arm_useless: bool = False


@from_content_alone
def wounds_by_roll(content: Content, level: str) -> Mapping[int, WoundRule]:
    """A house row comes after the shipped ones, and so takes its rolls from them."""
    return {roll: rule for rule in content.all(WoundRule).values() if rule.level == level for roll in rule.rolls}
