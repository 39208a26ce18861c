"""Weapons, armor, ammunition and items. A sheet carries its own copy of each weapon and piece, with its wear."""

from typing import Literal

from attrs import Factory, frozen

from tracker.games.witcher.rows.basics import DamageType, Skill
from tracker.games.witcher.rows.consequences import Consequence, EffectRule, WeaponTrouble
from tracker.games.witcher.rows.defenses import Defense
from tracker.model.modifiers import MAX_HP, TEMPORARY_HP, Modifiers
from tracker.model.types import Count, DiceText, Id, Percent, Positive, Prose
from tracker.rules.content import References, Row
from tracker.rules.shapes import rows_named_by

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
    # Its blows meet no worn armor, or no hide, and do not wear what they pass.
    "past-armor",
    "past-hide",
    # It strikes every location, as a bomb does, so no strike multiplies it and it scores no critical.
    "everywhere",
    # A natural weapon is part of the body. It gets no melee bonus, never wears, and cannot be dropped.
    "natural",
    "unarmed",
    # Its damage already holds the melee bonus.
    "no-bonus",
]
Missile = Literal["", "thrown", "bow", "crossbow", "spit"]
_AMMUNITION = {"bow": "arrow", "crossbow": "bolt"}
MISSILE_OF_SKILL: dict[str, Missile] = {"archery": "bow", "crossbow": "crossbow", "athletics": "thrown"}


# A weapon's modifiers to these count only on its own attacks.
OWN_TARGETS = ("attack", "ranged", "damage", "melee-damage")


@frozen(kw_only=True, repr=False, eq=False)
class _Gear(Row):
    # These count while it is worn, or in hand.
    modifiers: Modifiers = Factory(dict)
    # This is too long to stand beside its numbers, as `text` does, so only the sheet and the lookup show it.
    description: Prose = ""

    def modifier_targets(self) -> list[str]:
        return list(self.modifiers)

    def problem(self) -> str:
        changes_hp = MAX_HP in self.modifiers or TEMPORARY_HP in self.modifiers
        return "only an effect can change max-hp or temp-hp." if changes_hp else ""


@frozen(kw_only=True, repr=False, unsafe_hash=False)
class Weapon(_Gear):
    KIND = "weapons"

    skill: Id = "melee"
    # With no damage, a hit brings only its chances and results.
    damage: DiceText = ""
    types: tuple[DamageType, ...] = ()
    accuracy: int = 0
    # With no reliability, it never wears.
    reliability: Count | None = None
    max_reliability: Count | None = None
    hands: Count = 1
    missile: Missile = ""
    range: str = ""
    # A throwing weapon is swung with this skill. With none, that is the listed weapon's, or else Melee.
    swung_with: Id = ""
    # A monster makes this many attacks with it in a round.
    attacks: Positive = 1
    silver: DiceText = ""
    traits: tuple[Trait, ...] = ()
    chances: dict[Id, Percent] = Factory(dict)
    results: tuple[Consequence, ...] = ()
    stun: int | None = None
    # With any listed, no other defense meets it, unless a talent or a knack gives that defense.
    defenses: tuple[Id, ...] = ()
    # A parry with a blade cuts it off, and deals this much damage to its owner.
    severed_for: Count = 0
    focus: Count = 0
    shield: Literal["", "light", "medium", "heavy"] = ""
    encumbrance: Count = 0
    oil: Id = ""
    # The oil has been on it for this many rounds.
    oil_age: Count = 0
    trouble: WeaponTrouble = ""

    @property
    def broken(self) -> bool:
        return self.reliability == 0

    @property
    def is_in_hand(self) -> bool:
        return not self.broken and self.trouble not in ("dropped", "stuck")

    @property
    def is_body(self) -> bool:
        return "natural" in self.traits or "unarmed" in self.traits

    @property
    def shoots(self) -> bool:
        return self.missile in _AMMUNITION

    @property
    def ammunition(self) -> str:
        """What each attack takes from the stock. It is empty for a weapon that stays in hand."""
        return self.id if self.missile == "thrown" else _AMMUNITION.get(self.missile, "")

    def references(self) -> References:
        skills = [(Skill, id) for id in (self.skill, self.swung_with) if id]
        defenses = [(Defense, id) for id in self.defenses]
        return [*skills, *defenses, *((EffectRule, id) for id in self.chances), *rows_named_by(self.results)]


@frozen(kw_only=True, repr=False, unsafe_hash=False)
class Armor(_Gear):
    KIND = "armor"

    covers: tuple[Literal["head", "body", "legs", "all"], ...]
    sp: Count
    encumbrance: Count = 0
    resists: tuple[Literal[DamageType, "bleed", "poison"], ...] = ()
    # With no layer given, its SP decides.
    layer: Literal["", "light", "medium", "heavy"] = ""
    # This is the SP that it has lost at each location.
    worn: dict[Id, Count] = Factory(dict)
