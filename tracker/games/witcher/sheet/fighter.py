"""A Witcher combatant's sheet, as it is saved."""

from typing import Literal

from attrs import Factory, field, frozen

from tracker.games.witcher.rows.basics import DamageType, Limb, Stat
from tracker.games.witcher.rows.consequences import Trigger
from tracker.games.witcher.rows.gear import Armor, Weapon
from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, DiceText, Id, Positive, Prose
from tracker.rules.ruleset import Scene
from tracker.text import counted, spaced

DEFAULT_STAT = 5
WoundStage = Literal["fresh", "stabilized", "treated", "healed"]

SECONDS_IN_A_ROUND = 3


def physique_of(body: int, will: int) -> int:
    return (body + will) // 2


def pool_of(physique: int) -> int:
    """The hit points, and the Stamina, that a physique gives."""
    return 5 * physique


@frozen(kw_only=True)
class Wound:
    id: Id
    # A wound that is "healed" has left a penalty for life.
    stage: WoundStage = field(default="fresh", metadata=ALWAYS)
    # A wound of the arm's row that has no side is on a monster's tail.
    limb: Limb = ""
    # These two count a doctor's successful turns, and a healing spell's successful uses.
    hands: Count = 0
    spells: Count = 0
    # Once it is treated, it heals in this many days.
    days: Count | None = None
    # It has healed for this long. Older saves and imports give whole days `rested` in its place.
    healed_minutes: int = 0
    rested: Count = 0
    # Good surgery makes it heal twice as fast.
    quickened: bool = False
    # It was suffered again after it had been treated.
    reopened: bool = False
    # Its next Stun save is due in this many turns.
    save_in: Count = 0
    # This many were lost, as of teeth.
    count: Count = 0

    @property
    def key(self) -> str:
        """A name that tells it from the same wound on the other limb."""
        return f"{self.id}-{self.limb}" if self.limb else self.id


@frozen(kw_only=True, repr=False)
class Prosthetic:
    part: Literal["arm", "leg"]
    limb: Limb
    grade: Id
    trained: Count = 0
    on: bool = True


@frozen(kw_only=True, repr=False)
class Sway:
    """What a verbal attack or tool has left on this listener."""

    source: Id
    by: Id
    amount: int = 0
    until: int | None = None


@frozen(kw_only=True, repr=False)
class OwnSpell:
    """A spell that was made up at the table, in the words of the command that cast it."""

    id: Id
    name: str
    sta: Count = 0
    defense: Id = ""
    dice: DiceText = ""
    type: DamageType = ""
    effect: Id = ""
    rounds: Count = 0

    @property
    def summary(self) -> str:
        time = f"for {counted(self.rounds, 'round')}" if self.effect and self.rounds else ""
        parts = (f"{self.dice} {self.type}" if self.dice else "", f"{spaced(self.effect)} {time}")
        return "; ".join(filter(None, map(str.strip, parts))) or "What it does is left to you."


@frozen(kw_only=True, slots=False, repr=False, unsafe_hash=False)
class Fighter(Combatant):
    sta: Count
    # With a maximum of 0, it never tires.
    max_sta: Count
    resolve: Count
    max_resolve: Count
    stats: dict[Stat, Count] = Factory(dict)
    # Each skill has its ranks here, without its stat.
    skills: dict[Id, int] = Factory(dict)
    # STUN and REC are derived from the stats, unless the sheet lists them.
    stun: Count | None = None
    rec: Count | None = None
    # This stands in for INT in Awareness.
    senses: Count | None = None
    vigor: Count = 0
    creature: Id = "humanoid"
    race: Id = ""
    school: Id = ""
    profession: Id = ""
    plan: Literal["humanoid", "monster"] = "humanoid"
    weight: Id = "light"
    major: bool = False
    hand: Literal["right", "left"] = "right"
    # A prompt opens on this defense until another has been used.
    usual_defense: Id = "dodge"
    # It carries this many kilograms.
    load: Count = 0
    regeneration: Count = 0
    # It regenerates only while it has fewer hit points than this.
    regenerates_under: Count = 0
    # A hit of more than this brings it down.
    flies: Count = 0
    resists: tuple[Id, ...] = ()
    immune: tuple[Id, ...] = ()
    susceptible: tuple[Id, ...] = ()
    # A knack is something that only some can do: phase or shared-stealth.
    knacks: tuple[Id, ...] = ()
    # The GM is reminded of these as its turn opens.
    abilities: Prose = ""
    spells: tuple[Id, ...] = ()
    own_spells: tuple[OwnSpell, ...] = ()
    # It wears an amulet with this much focus.
    amulet: Count = 0
    priest: bool = False
    triggers: tuple[Trigger, ...] = ()
    # These describe a mount or a vehicle. Anything with ramming dice can be ridden.
    ram: DiceText = ""
    control: int = 0
    vehicle: Literal["", "drawn", "sailed"] = ""
    # The rest is how it stands in this fight.
    mount: Id = ""
    bareback: bool = False
    adrenaline: Count = 0
    luck_spent: Count = 0
    death_saves: Count = 0
    # It last defended in this round.
    defended_in: int = -1
    # It made this many defenses in that round.
    defenses: Count = 0
    # In this round, and since its turn last opened, it took this action.
    acted_in: Count = 0
    action: str = ""
    # It took this as its extra action, in the round of `no_extra_in`.
    extra_action: str = ""
    # In this round it took an extra action, or an action that fills the turn.
    no_extra_in: Count = 0
    # In this round it took an action that fills the turn.
    whole_turn_in: Count = 0
    # It last cast in this round, and has put `cast_sta` Stamina into magic during it.
    cast_in: Count = 0
    cast_sta: Count = 0
    # It has been struck since its last turn opened.
    struck: bool = False
    # While a lost turn lasts, this is the reason.
    turn_lost: str = ""
    goal: str = ""
    sways: tuple[Sway, ...] = ()
    # This is its own SP at each location, beneath any pieces of armor.
    sp: dict[Id, Count] = Factory(dict)
    max_sp: dict[Id, Positive] = Factory(dict)
    armor: tuple[Armor, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    wounds: tuple[Wound, ...] = ()
    prosthetics: tuple[Prosthetic, ...] = ()

    def score(self, stat: Stat) -> int:
        """The stat as the sheet lists it, before any wound or effect."""
        return self.stats.get(stat, DEFAULT_STAT)

    @property
    def physique(self) -> int:
        return physique_of(self.score("body"), self.score("will"))

    @property
    def derived_pool(self) -> int:
        """The hit points, and the Stamina, that its stats give it."""
        return pool_of(max(self.physique, 1))

    @property
    def derived_resolve(self) -> int:
        return (self.score("will") + self.score("int")) // 2 * 5

    @property
    def is_priest(self) -> bool:
        return self.priest or self.profession == "priest"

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
        for weapon in self.weapons:
            if weapon.id == id:
                return weapon
        return None


WitcherScene = Scene[Fighter]
