"""What the footer says after an action, where the log alone would let it slip by."""

from collections.abc import Sequence
from typing import Any

from tracker.model.log import Entry
from tracker.play.differences import harm_done
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import DOT

# An action that logs more entries than this gets a summary.
_ENTRIES_READ_AT_A_GLANCE = 5
_LONGEST_SUMMARY = 150


def headline(before: Scene[Any], after: Scene[Any], log: Sequence[Entry]) -> str:
    if after.head.running and has_standing_foe(before) and not has_standing_foe(after):
        return "No foe is left standing. Z ends the fight, and says who needs care."
    # The log gives all that befalls one combatant on a line or two.
    victims = {entry.target for entry in log if entry.kind == "damage"}
    if len(log) <= _ENTRIES_READ_AT_A_GLANCE or len(victims) <= 1:
        return ""
    return _clip_at_a_dot(harm_done(before, after))


def _clip_at_a_dot(summary: str) -> str:
    if len(summary) <= _LONGEST_SUMMARY:
        return summary
    kept, _, _ = summary[:_LONGEST_SUMMARY].rpartition(DOT)
    return f"{kept}{DOT}…"


def has_standing_foe(scene: Scene[Any]) -> bool:
    foes = [who for who in scene.combatants if who.side == "foe"]
    return any(who.state in ("up", "dying") and scene.viewer.takes_turns(who) for who in foes)
