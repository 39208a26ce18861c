"""The defenses, and the situations that bear on a blow."""

from typing import Literal

from attrs import frozen

from tracker.games.witcher.rows.consequences import Ability, EffectRule, WithResults
from tracker.games.witcher.rows.light import Light
from tracker.model.modifiers import FactorText
from tracker.model.types import Count, Id
from tracker.rules.content import References
from tracker.rules.shapes import rows_named_by


@frozen(kw_only=True, eq=False, repr=False)
class Defense(WithResults):
    """Its results fall on the attacker when it succeeds."""

    KIND = "defenses"

    # With no skill, the defender rolls that of the item in hand.
    skill: Id = ""
    modifier: int = 0
    thrown_modifier: int | None = None
    # This says which missiles it stops. With "shield" it stops any, if the defender holds a shield.
    stops: Literal["all", "thrown", "shield", "melee", "missiles"] = "all"
    wears: bool = False
    takes_it_on_the_arm: bool = False
    # It costs no Stamina, and does not use up the round's free defense.
    free: bool = False
    spells_only: bool = False
    # It is magic that meets any spell, for half that spell's Stamina. Its roll must be over the cast, or may equal it.
    counter: Literal["", "over", "equal-or-over"] = ""
    # The defender must have this knack.
    needs: Id = ""
    # Only one who has this ability can use it. `skill` may name the ability too.
    talent: Id = ""
    # It cannot meet a crushing blow.
    crushed: bool = False
    moves: bool = False
    # A fumble goes to this table when no item is used.
    fumbles: Id = ""

    def references(self) -> References:
        return [*rows_named_by(self.results), *([(Ability, self.talent)] if self.talent else [])]


@frozen(kw_only=True, eq=False, repr=False)
class Situation(WithResults):
    """Its results fall on the attacker after the attack."""

    KIND = "situations"

    attack: int = 0
    defense: int = 0
    # This is added to a defense with Dodge/Escape or Athletics.
    evasion: int = 0
    cover: Count = 0
    # This is the DC of a target that does not roll.
    dc: Count = 0
    # The target's size adds this to that DC.
    size: int = 0
    unaware: bool = False
    no_aiming: bool = False
    # The weapon is held in one hand, whatever it is made for.
    one_handed: bool = False
    # It stands for this light on one attack, and spares those whom that light spares.
    light: Id = ""
    # It is the band of range that ends at this multiple of the weapon's range.
    up_to: FactorText | None = None
    # A distance falls in this band only for one who has this effect.
    needs: Id = ""

    def references(self) -> References:
        named = [(Light, self.light), (EffectRule, self.needs)]
        return [*rows_named_by(self.results), *((kind, id) for kind, id in named if id)]
