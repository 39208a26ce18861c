"""The moves of verbal combat."""

from typing import Literal

from attrs import frozen

from tracker.games.witcher.rows.basics import Skill, Stat
from tracker.model.types import Count, DiceText, Id
from tracker.rules.content import References, Row


@frozen(kw_only=True, eq=False, repr=False)
class VerbalMove(Row):
    KIND = "arguments"

    role: Literal["attack", "tool", "defense"]
    # This follows "tries to" in the log, where the move's name would not fit.
    verb: str = ""
    kind: Literal["", "empathetic", "antagonistic"] = ""
    # The speaker uses the best of these. A tool with none needs no roll.
    skills: tuple[Id, ...] = ()
    damage: DiceText = ""
    stat: Stat | None = None
    # The speaker must beat three times this stat of the target's, and the target rolls no defense.
    dc_stat: Stat | None = None
    # These say what happens when this move wins an argument: the first time, the second time, and so on.
    closings: tuple[str, ...] = ()
    counters: bool = False
    ends: bool = False
    # A success leaves a modifier of `amount` on its target, and this says what the modifier changes.
    sways: Literal["", "damage", "own-rolls", "their-rolls", "their-defense", "reputation"] = ""
    amount: int = 0
    per_crowns: Count = 0
    # The modifier counts only for this attack, or this kind of attack.
    scope: Id = ""
    stacks: bool = False
    once: bool = False
    lasts: Literal["argument", "round", "day", "life"] = "argument"
    replaces: Id = ""

    def references(self) -> References:
        return [(Skill, id) for id in self.skills]
