"""The mechanisms' part of a sheet: its own triggers, what the library keeps, and checking it."""

from typing import Any

from attrs import evolve

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import stock, uses
from tracker.rules.fields import list_entries
from tracker.rules.ruleset import Field, Scene
from tracker.rules.shapes import BaseTrigger


def triggers_field(kind: type[BaseTrigger]) -> Field:
    def write(scene: Scene[Any], who: Any, value: Any) -> Any:
        entries = list_entries(value)
        if not all(isinstance(each, dict) for each in entries):
            raise Refusal("a trigger is a table in a library file, or is made in the sheet's form.")
        return evolve(who, triggers=tuple(from_plain(kind, each) for each in entries))

    hint = "what happens by itself at some moment, such as when it is hit"
    return Field("triggers", "Triggers", lambda who: [each.name or each.at for each in who.triggers], write, hint)


def for_the_library(scene: Scene[Any], who: Combatant, triggers: tuple[BaseTrigger, ...]) -> Data:
    """Its stock and its triggers, as fields. A library sheet has all the uses of its abilities."""
    return {"stock": stock.as_list(uses.carried(scene, who)), "triggers": to_plain(triggers)}


def verify(scene: Scene[Any], who: Combatant) -> None:
    """Refuse a combatant whose abilities, castings, own effects or own triggers the rules could not run."""
    for id in who.ranks:
        scene.content.require(scene.viewer.ability_row, id)
    for casting in who.castings:
        if casting.kind not in scene.viewer.kinds_by_name:
            raise Refusal(f"There are no {casting.kind} for {casting.name} to be one of.", casting.kind)
        scene.content.require(scene.viewer.kinds_by_name[casting.kind], casting.id)
    for effect, row in effects.with_rows(scene, who, scene.viewer.effect_row):
        if effect.own:
            scene.rules.check_row(scene.content, row)
