"""What is the same in every game about using an ability."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.rules.arguments import Ids, to_stored
from tracker.rules.common.mechanisms import uses
from tracker.rules.common.mechanisms.abilities import UseArguments
from tracker.rules.hooks import Source
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import AbilityRow


def use_command(who: Combatant, row: AbilityRow, targets: Ids) -> Command:
    return Command("use", to_stored(UseArguments(who=(who.id,), ability=row.id, target=targets)))


def is_available(scene: Scene[Any], who: Combatant, ability: Source[Any]) -> bool:
    """Whether a use of it is left, and it is not running already."""
    return uses.left(scene, who, ability) != 0 and not is_running(who, ability.row.id)


def is_running(who: Combatant, id: str) -> bool:
    return any(casting.id == id for casting in who.castings)
