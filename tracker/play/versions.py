"""The two versions of a fight that was played in two places, in the words by which a GM knows each."""

from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.storage.saves.questions import Version
from tracker.text import inert, sentence_case


class Described(NamedTuple):
    moment: str
    last_actions: str  # The latest comes first, so that it is the last to be cut off.
    hurt: str


def describe(version: Version, other: Version) -> Described:
    fight = version.fight
    acting = fight.find(fight.acting)
    moment = sentence_case(fight.stage) + (f", {acting.name}'s turn" if acting and fight.running else "")
    actions = ", after ".join(reversed(version.last_actions)) or "not known"
    return Described(inert(moment), inert(actions), inert(", ".join(_hit_points(fight, other.fight))) or "nobody")


def _hit_points(fight: Fight[Any], other: Fight[Any]) -> list[str]:
    """Those who are hurt. The ones who tell the two versions apart come first."""

    def is_the_same(who: Combatant) -> bool:
        twin = other.find(who.id)
        return twin is not None and twin.hp == who.hp

    hurt = sorted((who for who in fight.combatants if who.hp < who.max_hp), key=is_the_same)
    return [f"{who.name} {who.hp}/{who.max_hp}" for who in hurt]
