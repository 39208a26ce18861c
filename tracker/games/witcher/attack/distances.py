"""The last distance given between two combatants. Prompts offer it again, and no rule reads it."""

from collections.abc import Sequence

from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import ranges
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile


def _key(one: str, other: str) -> str:
    return "distance-" + "-to-".join(sorted((one, other)))


def last_between(scene: WitcherScene, one: str, other: str) -> int | None:
    meters = scene.head.memory.get(_key(one, other), "")
    return int(meters) if meters.isdecimal() else None


def note(scene: WitcherScene, who: Fighter, targets: Sequence[Fighter], weapon: Weapon, distance: int | None) -> None:
    """Keep the distance of an attack, and warn if it is too far. Any attack without one makes the last one stale."""
    if scene.quiet:
        return
    if distance is not None and (why := ranges.why_too_far(Profile(scene, who), weapon, distance)):
        scene.warn(why, who)
    keys = {_key(who.id, target.id) for target in targets}
    memory = {key: value for key, value in scene.head.memory.items() if key not in keys}
    if distance is not None and weapon.missile:
        memory |= dict.fromkeys(sorted(keys), str(distance))
    if memory != scene.head.memory:
        scene.amend(memory=memory)
