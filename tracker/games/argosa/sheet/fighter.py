"""An Argosa combatant, as it is saved. The numbers that follow from these fields are in `profile.py`."""

import re
from typing import Annotated, Literal

from attrs import Factory, field, frozen

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import Attribute, DamageType, Trigger
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.rows.options import Period
from tracker.games.argosa.rows.trauma import Outcome
from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, Data, DiceText, Id, Name, Percent, Prose, between
from tracker.rules.ruleset import Scene
from tracker.text import folded, quoted

ROUNDS_A_MINUTE = 10
AVERAGE_SCORE = 10
SHOT = "shot"  # This in a PC's `spent` says that it has used ammunition which is not counted.
ALL_DAMAGE = "all"
BodyPart = Literal["", "hand", "forearm", "arm", "foot", "shin", "leg"]
_HIT_DICE = re.compile(r"(\d{1,2})([+-]\d{1,3})?", re.ASCII)


def _read_hit_dice(written: str) -> str:
    text = written.replace(" ", "").replace("<1", "0")
    if text and not _HIT_DICE.fullmatch(text):
        raise Refusal(f"expected Hit Dice such as 4 or 4+3, or 0 for less than one; found {quoted(written)}.")
    return text


def _read_regeneration(written: str) -> str:
    if folded(written) in (ALL_DAMAGE, "alldamage"):
        return ALL_DAMAGE
    return dice(written).text if written else ""


@frozen(kw_only=True)
class Wound:
    """What a trauma has left on a fighter."""

    id: Id  # This names its row of trauma.
    outcome: Outcome = "always"  # This part of the row says how it heals.
    days: Count | None = None
    rounds: Count | None = None
    treated: bool = False
    limb: Literal["", "left", "right"] = ""
    part: BodyPart = ""
    item: str = ""
    losses: dict[Attribute, Count] = Factory(dict)
    tick: DiceText = ""  # A weapon that is still in the wound deals this damage each turn.
    tick_type: DamageType = ""
    by: Id = ""
    bandaged: Count = 0  # The bandage holds for this many more turns.
    seen_turn: bool = False  # A turn of its bearer has opened since the wound was dealt.
    tried_in: Count = 0  # Its bearer last tried to end it in this round.


@frozen(kw_only=True)
class Harm:
    """The last blow or the like that a fighter suffered, which a Rescue or a reaction can take back."""

    # These hold the fighter's fields that it changed, as plain data.
    before: Data = Factory(dict)
    after: Data = Factory(dict)
    damage: Count = 0  # This may be more than the hit points that there were to lose.
    later_damage: Count = 0  # Its poison or its trauma dealt this much more.
    # Only an attack has these: whether it was melee, ranged or critical, by how much it beat the AC, and its die.
    kinds: tuple[Id, ...] = ()
    margin: int = 0
    natural: Count = 0
    round: Count = 0
    drops_to_zero: bool = False  # It does so by a trauma or the like, whatever its damage.
    ends_castings: bool = False
    rescue_tried: bool = False


@frozen(kw_only=True, slots=False)
class Fighter(Combatant):
    stats: dict[Attribute, Count] = Factory(dict)  # These are the unhurt scores. An absent one is average.
    lacks: tuple[Attribute, ...] = ()
    losses: dict[Attribute, Count] = Factory(dict)  # Each wound holds its own losses besides these.
    luck: Count = field(default=11, metadata=ALWAYS)
    max_luck: Count = 0  # It counts only if it is above the Luck of the fighter's level.
    rerolls: Count = 0
    level: Annotated[int, between(1, 20)] = 1
    calling: Id = ""  # This is the fighter's class.
    race: Id = ""
    style: Id = ""  # This is a fighter's default style, and the next is one that it has taken up for this fight.
    swapped_style: Id = ""
    trained_with: tuple[Id, ...] = ()  # These weapons are not off-class for it, whatever its class says.
    ranger: Id = ""  # The fighter is the beast of the combatant with this id.
    hd: Annotated[str, _read_hit_dice] = ""  # Only a monster has Hit Dice.
    rank: Literal["", "heavy", "boss"] = ""
    bonus: int | None = None
    ac: int | None = None  # This is the unhurt AC, with everything that the fighter wears.
    armor: Literal["", "light", "medium", "heavy"] = ""
    shield: bool = False
    helmet: bool = False
    skills: tuple[Id, ...] = ()
    traits: tuple[Id, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    magic_resistance: Percent = 0
    spells: tuple[Id, ...] = ()
    spell_int: Count = 0  # A monster casts with this in place of its Int.
    ddm: Annotated[int, between(1, 100)] = 1  # This is its tally of Dark & Dangerous Magic.
    favour: bool = False
    fear: Count = 0  # Foes of up to this many Hit Dice or levels must pass a Will check, or flee.
    regen: Annotated[str, _read_regeneration] = ""
    regen_stopped_by: tuple[Id, ...] = ()
    move: str = ""  # This says in words how it moves, if that is not on foot.
    appearing: str = ""  # This says how many of its kind are met together.
    special: Prose = ""  # This says what else it can do, which the rules leave to the GM.
    resists: tuple[Id, ...] = ()
    immune: tuple[Id, ...] = ()
    susceptible: tuple[Id, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[Name, ...] = ()
    magic: tuple[Name, ...] = ()  # These are the fighter's magic items.
    wounds: tuple[Wound, ...] = ()
    dropped: tuple[Id, ...] = ()
    unloaded: tuple[Id, ...] = ()
    reloaded_in: Count = 0
    spent: tuple[Id, ...] = ()  # The fighter has used these, which serve once a fight or once a turn.
    shield_sacrificed: bool = False
    move_lost: bool = False  # The move is lost as well as the action that Stunned takes.
    healed_while_down: bool = False
    rescue_spent: bool = False
    used: dict[Period, dict[Id, Count]] = Factory(dict)  # It has used each limited option this often in each period.
    ammo: Literal["", "low", "out"] = ""
    ammo_tally: Count = 1
    last_harm: Harm | None = None

    @property
    def is_pc(self) -> bool:
        """A hireling or a pet is on the party's side too, but it has Hit Dice and so is no PC."""
        return self.true_side == "party" and not self.hd

    @property
    def wounded(self) -> bool:
        return self.hp * 2 <= self.max_hp

    @property
    def hit_dice(self) -> tuple[int, int]:
        """The number of dice and the extra hit points: `4+3` gives (4, 3)."""
        found = _HIT_DICE.fullmatch(self.hd)
        return (int(found[1]), int(found[2] or 0)) if found else (0, 0)

    @property
    def hd_or_level(self) -> int:
        """A character's level counts as its Hit Dice wherever a rule goes by those."""
        return self.hit_dice[0] if self.hd else self.level

    def unhurt_score(self, attribute: Attribute) -> int:
        return self.stats.get(attribute, AVERAGE_SCORE)

    def losses_with(self, more: dict[Attribute, int]) -> dict[Attribute, int]:
        """The fighter's attribute losses with some more added."""
        return self.losses | {attribute: self.losses.get(attribute, 0) + lost for attribute, lost in more.items()}

    def weapon(self, id: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.id == id), None)


ArgosaScene = Scene[Fighter]
