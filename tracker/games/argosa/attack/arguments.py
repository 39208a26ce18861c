"""The arguments of an attack, which the attack itself, its odds and the tactics all use."""

from typing import Literal

from tracker.rules.arguments import WhoAndTarget


class AttackArguments(WhoAndTarget):
    weapon: str = ""
    attacks: Literal["", "full", "once"] = ""
    adv: bool = False
    disadv: bool = False
    two_handed: bool = False
    instead: bool = False
    thrown: bool = False
    melee: bool = False
    situations: tuple[str, ...] = ()
    knockout: bool = False
    mod: int = 0
    miss: int = 0
    counts_as: tuple[str, ...] = ()

    @property
    def is_free_attack(self) -> bool:
        return "free" in self.situations or "leaving" in self.situations

    @property
    def charges(self) -> bool:
        return "charge" in self.situations


PLAIN_ATTACK = AttackArguments()
