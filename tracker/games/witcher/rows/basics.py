"""Stats, skills, bodies, and what a modifier can change."""

from typing import Literal

from attrs import frozen

from tracker.model.modifiers import FactorText
from tracker.model.types import Count, Id
from tracker.rules.content import References, Row

Stat = Literal["int", "ref", "dex", "body", "spd", "emp", "cra", "will", "luck"]
STATS: tuple[Stat, ...] = ("int", "ref", "dex", "body", "spd", "emp", "cra", "will", "luck")
DamageType = Literal["", "slashing", "piercing", "bludgeoning", "fire", "elemental", "acid"]
PHYSICAL = ("slashing", "piercing", "bludgeoning")
Limb = Literal["", "left", "right"]

# A modifier may name any of these, as well as a stat, a skill or a group of skills.
TARGETS = {
    "stun": "STUN",
    "rec": "REC",
    "enc": "Encumbrance",
    "max-sta": "Stamina",
    "max-hp": "maximum HP",
    "temp-hp": "temporary HP",
    "vigor": "Vigor",
    "mobility": "SPD, Dodge/Escape and Athletics",
    "actions": "all actions",
    "attack": "attacks",
    "ranged": "ranged attacks",
    "defense": "defenses",
    "checks": "skill checks",
    "arm": "that arm's actions",
    "sight": "Awareness by sight",
    "sp": "SP everywhere",
    "toxicity-limit": "the limit of toxicity",
    "pain": "the penalties of wounds and of being near death",
    "adrenaline-dice": "adrenaline dice gained",
    "leap": "LEAP",
    "reposition": "the length of a reposition",
    "blocks": "blocks and parries",
    "range-penalty": "the penalties of range",
    "shot-range": "the range of bows and crossbows",
    "shot-damage": "the damage of bows and crossbows",
    "light": "the level of light",
    "against": "attacks on it",
    "melee-against": "melee attacks on it",
    "versus": "attacks and defenses against its cause",
    "damage": "weapon damage",
    "melee-damage": "melee damage",
    "bleed-damage": "damage from bleeding",
    "head-hits": "head multiplier",
    "healing-days": "other wounds' healing days",
    "recover": "Stamina from recovering",
    "control": "Control checks",
    "init": "initiative",
    "wake": "saves to end it",
    "wound-threshold": "the wound threshold",
    "ev": "armor's encumbrance",
    "terrain": "the penalties of terrain",
    "criticals": "the roll for a critical's wound",
    "exposed": "its cause's attacks and defenses against it",
    "treatment": "checks to treat its wounds",
    "regeneration": "regeneration",
}


def damage_kinds(damage_type: str) -> tuple[str, ...]:
    """The names under which this type of damage can be resisted. Fire is one of the elements."""
    return (damage_type, "elemental") if damage_type == "fire" else (damage_type,)


@frozen(kw_only=True, eq=False, repr=False)
class Skill(Row):
    KIND = "skills"

    stat: Stat
    # A modifier that names one of these groups changes this skill.
    groups: tuple[Id, ...] = ()
    aliases: tuple[str, ...] = ()
    # Its weapons usually take this many hands, so a wounded arm hinders a check of it.
    hands: Count = 0
    # Its ranks are also those of the ability with the same id.
    is_ability: bool = False
    # A check of this other skill uses it instead, if that is better.
    serves_as: Id = ""

    def references(self) -> References:
        return [(Skill, self.serves_as)] if self.serves_as else []


@frozen(kw_only=True, eq=False, repr=False)
class Location(Row):
    KIND = "locations"
    ROLLED = True

    part: Literal["head", "torso", "arm", "leg", "limb", "tail"]
    side: Limb = ""
    aim: int
    damage: FactorText
    # A weak spot exists only on a sheet that gives it an SP. The creature's resistances do not count there.
    weak_spot: bool = False
    # These are the faces of the d10 that hit it, on each body plan that has it.
    humanoid: tuple[Count, ...] = ()
    monster: tuple[Count, ...] = ()
    monster_first_printing: tuple[Count, ...] = ()


@frozen(kw_only=True, eq=False, repr=False)
class CreatureClass(Row):
    KIND = "classes"

    # Each of these three is the metal whose damage the class does not halve. With none, it halves no weapon.
    weak_to: Literal["", "silver", "meteorite"] = ""
    novels_weak_to: Literal["", "silver", "meteorite"] = ""
    first_printing_weak_to: Literal["", "silver"] = ""
    # The first printing's rule passes over a creature that was added from a sheet with one of these in its name.
    # The wolf is the default, because a class that a saved fight or a GM's library holds may not list it.
    first_printing_except: tuple[str, ...] = ("wolf",)
    anatomy: bool = True
    legs: bool = True
    # The oil of this other class is the one that works on it.
    counts_as: Id = ""
    drinks_potions: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Weight(Row):
    KIND = "weights"

    charge: FactorText
