"""Fleeing and surrender."""

from typing import Any

from tracker.errors import Refusal
from tracker.rules.arguments import Who
from tracker.rules.hooks import Departure
from tracker.rules.ruleset import Scene


def flee(scene: Scene[Any], args: Who) -> None:
    _leave(scene, args, "flees")


def surrender(scene: Scene[Any], args: Who) -> None:
    _leave(scene, args, "surrenders")


def _leave(scene: Scene[Any], args: Who, how: Departure) -> None:
    named = scene.many(args.who)
    if not any(who.state == "up" for who in named):
        raise Refusal(f"{named[0].standing}, and only one who is up can flee or surrender.")
    for who in named:
        if who.state != "up":
            scene.warn(f"{who.standing}, and stays", who)
    # A mount may have left with its rider before its own place in the list comes.
    for who in scene.one_by_one(named):
        if who.state == "up":
            scene.rules.mechanisms.leave_fight(scene, who, how)
