"""Counting what a fighter may do only so often in a round, a fight, a day or the like."""

from typing import get_args

from tracker.games.argosa.rows.basics import Ability
from tracker.games.argosa.rows.options import Period
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin

_SHORTEST_FIRST: tuple[Period, ...] = get_args(Period)


def times_used(who: Fighter, per: Period, name: str) -> int:
    return who.used.get(per, {}).get(name, 0)


def count(scene: ArgosaScene, who: Fighter, per: Period, name: str) -> None:
    who = scene.now(who)
    counts = who.used.get(per, {}) | {name: times_used(who, per, name) + 1}
    scene.update(who, used=who.used | {per: counts})


def name_of(row: Ability, target: Fighter) -> str:
    """The name under which an option's uses are counted."""
    name = (row.limit and row.limit.shared_as) or row.id
    return f"{name}-{target.id}" if row.limit and row.limit.per == "target" else name


def is_reached(scene: ArgosaScene, who: Fighter, row: Ability, target: Fighter) -> bool:
    if row.limit is None:
        return False
    return times_used(who, row.limit.per, name_of(row, target)) >= numbers.highest(
        scene, row.limit.times, Origin(), who
    )


def still_counted(who: Fighter, after: Period) -> dict[Period, dict[str, int]]:
    """The counts that are left once this period, and every shorter one, is over."""
    longer = _SHORTEST_FIRST[_SHORTEST_FIRST.index(after) + 1 :]
    return {per: counts for per, counts in who.used.items() if per in longer}


def renew(scene: ArgosaScene, who: Fighter, after: Period) -> None:
    who = scene.now(who)
    if who.used:
        scene.update(who, used=still_counted(who, after))
