"""Working out a row's formulas in a fight."""

from typing import Any

from tracker.dice.expression import dice
from tracker.model.combatant import Combatant
from tracker.model.durations import seconds_in
from tracker.model.formulas import filled_in
from tracker.rules.hooks import ORIGIN_NUMBERS, Origin
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import BaseConsequence, Lasting


def dice_of(scene: Scene[Any], formula: str, origin: Origin, who: Combatant) -> str:
    """The formula as plain dice. A number of a sheet is the user's, or that of `who` if there is no user."""

    def value_of(name: str) -> int:
        if name in ORIGIN_NUMBERS or name in origin.numbers:
            return origin.numbers.get(name, 0)
        return scene.viewer.sheet_number(scene, scene.now(origin.user) if origin.user else who, name)

    return filled_in(formula, value_of)


def roll(scene: Scene[Any], formula: str, origin: Origin, who: Combatant, purpose: str) -> int:
    return scene.amount(dice_of(scene, formula, origin, who), purpose) if formula else 0


def highest(scene: Scene[Any], formula: str, origin: Origin, who: Combatant) -> int:
    """The formula's value where nothing can be rolled, as on a card."""
    return dice(dice_of(scene, formula, origin, who)).highest if formula else 0


def rounds_of(scene: Scene[Any], timed: BaseConsequence | Lasting, origin: Origin, who: Combatant) -> int | None:
    """Roll a length of time, in rounds. It is None if none is given."""
    if not (timed.rounds or timed.minutes or timed.hours or timed.days):
        return None

    def rolled(formula: str, unit: str) -> int:
        return max(roll(scene, formula, origin, who, unit), 0)

    seconds = seconds_in(rolled(timed.days, "days"), rolled(timed.hours, "hours"), rolled(timed.minutes, "minutes"))
    return scene.rounds_in(seconds) + rolled(timed.rounds, "rounds")
