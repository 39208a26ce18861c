"""The limited uses of abilities. They are counted in the stock, where a pool with no count is full."""

from typing import Any, get_args

from tracker.model.combatant import Combatant
from tracker.rules.common.mechanisms import numbers, stock
from tracker.rules.hooks import Origin, Source
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import AbilityRow, Renewal
from tracker.text import spaced

_SHORTEST_FIRST: tuple[Renewal, ...] = get_args(Renewal)


def abilities_of(scene: Scene[Any], who: Combatant) -> list[Source[AbilityRow]]:
    """The combatant's abilities, whether its sheet lists them or the game gives them to it."""
    return [each for each in scene.viewer.sources(scene, who) if isinstance(each.row, AbilityRow)]


def pools_of(scene: Scene[Any], who: Combatant) -> dict[str, Source[AbilityRow]]:
    """Each pool of uses that the combatant has, with an ability that draws on it."""
    return {pool_of(each.row): each for each in abilities_of(scene, who) if each.row.uses}


def pool_of(row: AbilityRow) -> str:
    return row.pool or row.id


def pool_title(row: AbilityRow) -> str:
    return spaced(row.pool) or row.title


def full(scene: Scene[Any], who: Combatant, ability: Source[AbilityRow]) -> int:
    return max(numbers.highest(scene, ability.row.uses, Origin(numbers={"rank": ability.amount}), who), 0)


def left(scene: Scene[Any], who: Combatant, ability: Source[AbilityRow]) -> int | None:
    """It is None if the ability has no limit. A stat block asks too, of one who is in no fight."""
    if not ability.row.uses:
        return None
    counted = stock.left(scene.now(who), pool_of(ability.row))
    return full(scene, who, ability) if counted is None else counted


def spend(scene: Scene[Any], who: Combatant, ability: Source[AbilityRow]) -> None:
    if ability.row.uses:
        stock.take(scene, who, pool_of(ability.row), full(scene, who, ability), pool_title(ability.row))


def restore(scene: Scene[Any], who: Combatant, ability: Source[AbilityRow]) -> None:
    who = scene.now(who)
    before, most = left(scene, who, ability), full(scene, who, ability)
    if before is not None and before < most:
        stock.forget(scene, who, pool_of(ability.row))
        scene.say("gear", f"{who.name}, {pool_title(ability.row)}: {before} → {most}", target=who)


def restore_ability(scene: Scene[Any], who: Combatant, id: str) -> None:
    for ability in abilities_of(scene, scene.now(who)):
        if ability.row.id == id:
            restore(scene, who, ability)


def renew(scene: Scene[Any], who: Combatant, after: Renewal) -> None:
    """Give back the uses that return after this, or after anything shorter."""
    if not scene.now(who).stock:
        return
    for ability in pools_of(scene, scene.now(who)).values():
        if _SHORTEST_FIRST.index(ability.row.returns) <= _SHORTEST_FIRST.index(after):
            restore(scene, who, ability)


def recharge(scene: Scene[Any], who: Combatant) -> None:
    """As a turn opens, roll for each spent ability that may return."""
    if not who.stock:
        return
    for ability in pools_of(scene, who).values():
        if ability.row.recharge and left(scene, who, ability) == 0:
            with scene.occasion(ability.row.id, who):
                if scene.chance(ability.row.recharge, f"{who.name}'s {ability.row.title} recharges"):
                    restore(scene, who, ability)


def carried(scene: Scene[Any], who: Combatant) -> dict[str, int]:
    """The stock without the uses of abilities."""
    pools = pools_of(scene, who) if who.stock else {}
    return {item: count for item, count in who.stock.items() if item not in pools}
