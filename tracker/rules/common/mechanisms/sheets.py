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
    rules, content = scene.rules, scene.content
    for id in who.ranks:
        content.require(rules.mechanisms.ability_row, id)
    kinds = {kind.KIND: kind for kind in rules.kinds}
    for casting in who.castings:
        if casting.kind not in kinds:
            raise Refusal(f"There are no {casting.kind} for {casting.name} to be one of.", casting.kind)
        content.require(kinds[casting.kind], casting.id)
    for effect, row in effects.with_rows(scene, who, rules.effect_row):
        if effect.own:
            rules.check_row(content, row)
