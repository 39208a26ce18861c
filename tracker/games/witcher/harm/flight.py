"""A flier brought down by a stun or a heavy hit."""

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.common import effects
from tracker.rules.common.effects import with_rows

_LANDING_DC = 16


def bring_down(scene: WitcherScene, who: Fighter, why: str) -> None:
    """End a flight, with a check to land unhurt. Nothing happens to one that is not in the air."""
    for effect, rule in with_rows(scene, scene.now(who), EffectRule):
        if "flying" in rule.flags:
            effects.drop(scene, who, effect.id, why)
            if not scene.now(who).gone and not checks.beats(scene, who, "athletics", _LANDING_DC, "landing"):
                scene.remind(f"{who.name} falls: give it the damage for its height", who)
