"""The moves of verbal combat."""

from typing import Literal

from attrs import frozen

from tracker.games.witcher.rows.basics import Skill, Stat
from tracker.model.types import Count, DiceText, Id
from tracker.rules.content import References, Row


@frozen(kw_only=True)
class Argument(Row):
    KIND = "arguments"

    role: Literal["attack", "tool", "defense"]
    verb: str = ""  # follows "tries to", where its name cannot
    kind: Literal["", "empathetic", "antagonistic"] = ""
    skills: tuple[Id, ...] = ()  # the speaker's best is used; a tool with none needs no roll
    damage: DiceText = ""
    stat: Stat | None = None
    dc_stat: Stat | None = None  # three times the target's, in place of a defense
    closings: tuple[str, ...] = ()  # as the final blow: the first time, the second…
    counters: bool = False
    ends: bool = False
    # What a success leaves on its target.
    sways: Literal["", "damage", "own-rolls", "their-rolls", "their-defense", "reputation"] = ""
    amount: int = 0
    per_crowns: Count = 0
    scope: Id = ""  # the attack, or the kind of attack, that it counts for
    stacks: bool = False
    once: bool = False
    lasts: Literal["argument", "round", "day", "life"] = "argument"
    replaces: Id = ""

    def references(self) -> References:
        return [(Skill, id) for id in self.skills]
