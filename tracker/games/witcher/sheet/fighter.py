"""A Witcher combatant's sheet, as it is saved."""

from typing import Literal

from attrs import Factory, field, frozen

from tracker.games.witcher.rows.basics import Limb, Stat
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, DiceText, Id, Positive, Prose
from tracker.rules.ruleset import Scene

DEFAULT_STAT = 5
WoundStage = Literal["fresh", "stabilized", "treated", "healed"]


@frozen(kw_only=True)
class Wound:
    id: Id
    stage: WoundStage = field(default="fresh", metadata=ALWAYS)  # "healed" is what stays for life
    limb: Limb = ""
    hands: Count = 0  # a doctor's successful turns
    spells: Count = 0  # a healing spell's successful uses
    days: Count | None = None  # until it heals, once treated
    rested: Count = 0
    save_in: Count = 0  # turns until its next Stun save
    count: Count = 0  # of teeth

    @property
    def key(self) -> str:
        """Tells it from the same wound on the other limb."""
        return f"{self.id}-{self.limb}" if self.limb else self.id


@frozen(kw_only=True)
class Prosthetic:
    part: Literal["arm", "leg"]
    limb: Limb
    grade: Id
    trained: Count = 0
    on: bool = True


@frozen(kw_only=True)
class Sway:
    """What a verbal attack or tool has left on this listener."""

    source: Id
    by: Id
    amount: int = 0
    until: int | None = None


@frozen(kw_only=True)
class Fighter(Combatant):
    sta: Count
    max_sta: Count  # 0: it never tires
    resolve: Count
    max_resolve: Count
    stats: dict[Stat, Count] = Factory(dict)
    skills: dict[Id, int] = Factory(dict)  # ranks
    stun: Count | None = None  # as listed; with none, derived
    rec: Count | None = None
    senses: Count | None = None  # stands in for INT in Awareness
    vigor: Count = 0
    creature: Id = "humanoid"
    plan: Literal["humanoid", "monster"] = "humanoid"
    weight: Id = "light"
    major: bool = False
    hand: Literal["right", "left"] = "right"
    load: Count = 0  # kg
    regeneration: Count = 0
    regenerates_under: Count = 0  # HP
    flies: Count = 0  # a hit of more than this brings it down
    resists: tuple[Id, ...] = ()
    immune: tuple[Id, ...] = ()
    susceptible: tuple[Id, ...] = ()
    knacks: tuple[Id, ...] = ()  # what only some can do: phase, shared-stealth
    abilities: Prose = ""  # reminded as its turn opens
    spells: tuple[Id, ...] = ()
    priest: bool = False
    # As something to ride
    ram: DiceText = ""
    control: int = 0
    vehicle: Literal["", "drawn", "sailed"] = ""
    # As it stands in this fight
    mount: Id = ""
    bareback: bool = False
    temporary_hp: Count = 0  # the part of its HP that is
    adrenaline: Count = 0
    luck_spent: Count = 0
    death_saves: Count = 0
    defended_in: int = -1  # the round of its last defense
    no_extra_in: Count = 0  # the round in which it took an extra action, or one that fills the turn
    cast_in: Count = 0  # the round in which it last put Stamina into magic
    cast_sta: Count = 0
    struck: bool = False  # since its last turn opened
    turn_lost: str = ""  # why, while that turn lasts
    goal: str = ""
    sways: tuple[Sway, ...] = ()
    sp: dict[Id, Count] = Factory(dict)  # its own by location, beneath any pieces
    max_sp: dict[Id, Positive] = Factory(dict)
    armor: tuple[Armor, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    wounds: tuple[Wound, ...] = ()
    prosthetics: tuple[Prosthetic, ...] = ()

    def score(self, stat: Stat) -> int:
        """Unwounded."""
        return self.stats.get(stat, DEFAULT_STAT)

    @property
    def physique(self) -> int:
        return (self.score("body") + self.score("will")) // 2

    @property
    def derived_resolve(self) -> int:
        return (self.score("will") + self.score("int")) // 2 * 5

    @property
    def tireless(self) -> bool:
        return self.max_sta == 0

    @property
    def off_hand(self) -> Limb:
        return "left" if self.hand == "right" else "right"

    @property
    def luck_left(self) -> int:
        return max(self.score("luck") - self.luck_spent, 0)

    @property
    def wound_threshold(self) -> int:
        return self.max_hp // 5

    @property
    def below_threshold(self) -> bool:
        return self.hp < self.wound_threshold

    def weapon(self, id: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.id == id), None)


WitcherScene = Scene[Fighter]
