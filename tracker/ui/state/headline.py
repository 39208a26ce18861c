"""What the footer says after an action, where the log alone would let it slip by."""

from collections.abc import Sequence
from typing import Any

from tracker.model.log import Entry
from tracker.play.differences import harm_done
from tracker.rules.ruleset import Scene

_ENTRIES_TAKEN_IN = 5
_LONGEST = 150


def headline(before: Scene[Any], after: Scene[Any], log: Sequence[Entry]) -> str:
    if after.head.running and _foes_stand(before) and not _foes_stand(after):
        return "No foe is left standing. Z ends the fight, and says who needs care."
    summary = harm_done(before, after) if len(log) > _ENTRIES_TAKEN_IN else ""
    return summary if len(summary) <= _LONGEST else f"{summary[:_LONGEST].rpartition(' · ')[0]} · …"


def _foes_stand(scene: Scene[Any]) -> bool:
    return any(
        who.side == "foe" and who.state in ("up", "dying") and scene.rules.takes_turns(who) for who in scene.combatants
    )
