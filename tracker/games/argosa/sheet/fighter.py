"""An Argosa combatant. What is derived from these fields is in `profile`."""

import re
from typing import Annotated, Literal

from attrs import Factory, field, frozen

from tracker.errors import Refusal
from tracker.games.argosa.rows.basics import Attribute, DamageType
from tracker.games.argosa.rows.gear import Weapon
from tracker.model.combatant import Combatant
from tracker.model.plain import ALWAYS
from tracker.model.types import Count, DiceText, Id, Name, between
from tracker.rules.ruleset import Scene
from tracker.text import quoted

ROUNDS_A_MINUTE = 10
_HIT_DICE = re.compile(r"(\d{1,2})([+-]\d{1,3})?", re.ASCII)


def _hit_dice(written: str) -> str:
    text = written.replace(" ", "").replace("<1", "0")
    if text and not _HIT_DICE.fullmatch(text):
        raise Refusal(f"expected Hit Dice such as 4 or 4+3, or 0 for less than one; found {quoted(written)}.")
    return text


@frozen(kw_only=True)
class Wound:
    id: Id  # of its row
    outcome: Literal["always", "success", "failure"] = "always"  # the part of the row that says how it heals
    days: Count | None = None
    rounds: Count | None = None
    treated: bool = False
    limb: Literal["", "left", "right"] = ""
    part: Literal["", "hand", "forearm", "arm", "foot", "shin", "leg"] = ""
    item: str = ""
    losses: dict[Attribute, Count] = Factory(dict)
    tick: DiceText = ""  # the damage of the weapon that is still in it
    tick_type: DamageType = ""
    by: Id = ""
    bandaged: Count = 0  # turns for which the bandage still holds
    seen_turn: bool = False  # a turn of its bearer has opened since
    tried_in: Count = 0  # the round of the last try at ending it


@frozen(kw_only=True)
class Fighter(Combatant):
    stats: dict[Attribute, Count] = Factory(dict)  # unhurt; one that is absent is 10
    lacks: tuple[Attribute, ...] = ()
    losses: dict[Attribute, Count] = Factory(dict)  # beside those that a wound holds
    luck: Count = field(default=11, metadata=ALWAYS)
    max_luck: Count = 0  # counts where it is above that of its level
    rerolls: Count = 0
    level: Annotated[int, between(1, 20)] = 1
    calling: Id = ""
    hd: Annotated[str, _hit_dice] = ""  # a monster has them
    rank: Literal["", "heavy", "boss"] = ""
    bonus: int | None = None
    ac: int | None = None  # unhurt, with everything that it wears
    armor: Literal["", "light", "medium", "heavy"] = ""
    shield: bool = False
    helmet: bool = False
    skills: tuple[Id, ...] = ()
    traits: tuple[Id, ...] = ()
    resists: tuple[Id, ...] = ()
    immune: tuple[Id, ...] = ()
    susceptible: tuple[Id, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[Name, ...] = ()
    magic: tuple[Name, ...] = ()  # its magic items
    wounds: tuple[Wound, ...] = ()
    dropped: tuple[Id, ...] = ()
    unloaded: tuple[Id, ...] = ()
    reloaded_in: Count = 0
    spent: tuple[Id, ...] = ()  # what it can do once a fight, or once a turn, and has done
    shield_sacrificed: bool = False
    move_lost: bool = False  # with the action that Stunned takes
    healed_while_down: bool = False

    @property
    def is_pc(self) -> bool:
        """A hireling or a pet is on the party's side, but has Hit Dice."""
        return self.side == "party" and not self.hd

    @property
    def wounded(self) -> bool:
        return self.hp * 2 <= self.max_hp

    @property
    def hit_dice(self) -> tuple[int, int]:
        """`4+3` is (4, 3)."""
        found = _HIT_DICE.fullmatch(self.hd)
        return (int(found[1]), int(found[2] or 0)) if found else (0, 0)

    def weapon(self, id: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.id == id), None)


ArgosaScene = Scene[Fighter]
