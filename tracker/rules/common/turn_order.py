"""Who is yet to act, and who acts together."""

from collections.abc import Iterator

from tracker.model.fight import C
from tracker.rules.ruleset import Scene


def _yet_to_act(scene: Scene[C]) -> Iterator[C]:
    number = scene.round
    return (who for who in scene.viewer.order(scene) if who.last_turn < number and scene.viewer.takes_turns(who))


def still_to_act(scene: Scene[C]) -> list[C]:
    return list(_yet_to_act(scene))


def next_to_act(scene: Scene[C]) -> C | None:
    """The first in this round's order whose turn has not yet opened."""
    return next(_yet_to_act(scene), None)


def coming_up(scene: Scene[C]) -> list[C]:
    """Those who act after the acting one: the rest of this round, and then the next round as the order stands."""
    if not scene.head.running:
        return []
    return still_to_act(scene) + [who for who in scene.viewer.order(scene) if scene.viewer.takes_turns(who)]


def up_next(scene: Scene[C]) -> C | None:
    return next(iter(coming_up(scene)), None)


def is_waiting(scene: Scene[C], who: C) -> bool:
    return who.delayed == scene.round and scene.head.running and not who.gone


def group_of(scene: Scene[C], who: C) -> list[C]:
    """The acting one, and those of its group who follow it directly."""
    members = [who]
    for each in still_to_act(scene):
        if not who.group or each.group != who.group:
            break
        members.append(each)
    return members
