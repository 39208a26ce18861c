"""Weapons, armor, bombs and potions. A sheet carries its own copy of each weapon and piece, with its wear."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Skill
from tracker.games.witcher.rows.consequences import Consequence, EffectRule, WeaponTrouble, named_by
from tracker.model.types import Count, DiceText, Id, Percent, Positive
from tracker.rules.content import References, Row

Trait = Literal[
    "armor-piercing",
    "improved-piercing",
    "ablating",
    "balanced",
    "meteorite",
    "nonlethal",
    "brawling",
    "long-reach",
    "grappling",
    "slow-reload",
    "greater-focus",
    "concealment",
    "crushing",
    "natural",  # part of the body: no melee bonus, no wear, and it cannot be dropped
    "unarmed",
    "no-bonus",  # its damage already holds the melee bonus
]
Missile = Literal["", "thrown", "bow", "crossbow", "spit"]


@frozen(kw_only=True)
class Weapon(Row):
    KIND = "weapons"

    skill: Id = "melee"
    damage: DiceText = ""  # with none, a hit only brings its chances and results
    types: tuple[DamageType, ...] = ()
    accuracy: int = 0
    reliability: Count | None = None  # with none it never wears
    max_reliability: Count | None = None
    hands: Count = 1
    missile: Missile = ""
    range: str = ""
    attacks: Positive = 1  # a round, for a monster
    silver: DiceText = ""
    traits: tuple[Trait, ...] = ()
    chances: dict[Id, Percent] = Factory(dict)
    results: tuple[Consequence, ...] = ()
    stun: int | None = None
    severed_for: Count = 0  # a parry with a blade cuts it off, for this much damage
    focus: Count = 0
    shield: Literal["", "light", "medium", "heavy"] = ""
    encumbrance: Count = 0
    oil: Id = ""
    trouble: WeaponTrouble = ""

    @property
    def broken(self) -> bool:
        return self.reliability == 0

    @property
    def is_body(self) -> bool:
        return "natural" in self.traits or "unarmed" in self.traits

    def references(self) -> References:
        return [(Skill, self.skill), *((EffectRule, id) for id in self.chances), *named_by(self.results)]


@frozen(kw_only=True)
class Armor(Row):
    KIND = "armor"

    covers: tuple[Literal["head", "body", "legs", "all"], ...]
    sp: Count
    encumbrance: Count = 0
    resists: tuple[DamageType, ...] = ()
    layer: Literal["", "light", "medium", "heavy"] = ""  # with none, its SP decides
    worn: dict[Id, Count] = Factory(dict)  # SP lost, by location


@frozen(kw_only=True)
class Item(Row):
    KIND = "items"

    use: Literal["bomb", "potion"]
    radius: Count = 0
    damage: DiceText = ""
    type: DamageType = ""
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return named_by(self.results)
