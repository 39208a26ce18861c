"""The blow behind a trauma, for the rows that repeat its damage or involve its dealer."""

from typing import NamedTuple

from tracker.games.argosa.rows.basics import DamageType
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter

_UNKNOWN_WEAPON = "1d6"


class Cause(NamedTuple):
    """What is known of the blow behind a trauma."""

    by: Fighter | None = None
    damage: str = ""
    kind: DamageType = ""
    drug_hours: int = 0
    depth: int = 0  # This many rows have led to the present one.


NO_CAUSE = Cause()


def weapon_damage(scene: ArgosaScene, cause: Cause) -> str:
    """The damage dice of the weapon behind a trauma. The GM is warned if they have to be guessed."""
    if not cause.damage and not scene.offers("damage"):
        scene.warn(f"Neither the attacker nor the damage dice were given, so the weapon deals {_UNKNOWN_WEAPON}")
    return cause.damage or _UNKNOWN_WEAPON
