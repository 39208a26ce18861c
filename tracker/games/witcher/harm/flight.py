"""A flier brought down by a stun or a heavy hit."""

from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.common import effects
from tracker.rules.common.effects import with_rows
from tracker.rules.hooks import Origin

_LANDING_DC = 16
# A fall from this height is 100 dice.
HIGHEST_FALL = 200


def set_height(scene: WitcherScene, who: Fighter, meters: int) -> None:
    for effect, rule in with_rows(scene, scene.now(who), EffectRule):
        if "flying" in rule.flags:
            effects.set_strength(scene, who, effect, meters)


def bring_down(scene: WitcherScene, who: Fighter, why: str) -> None:
    """End a flight, with a check to land unhurt. Nothing happens to one that is not in the air."""
    for effect, rule in with_rows(scene, scene.now(who), EffectRule):
        if "flying" in rule.flags:
            effects.drop(scene, who, effect.id, why)
            if not scene.now(who).gone and not checks.beats(scene, who, "athletics", _LANDING_DC, "landing"):
                _fall(scene, who, effect.amount)


def _fall(scene: WitcherScene, who: Fighter, height: int) -> None:
    """The strength of a flight is its height in meters, if the GM gave one."""
    meters = min(scene.overrule_number("drop", height, "meters fallen"), HIGHEST_FALL)
    if meters > 0:
        # A blow can bring a flier down, so this module cannot import the one that lands blows.
        scene.rules.mechanisms.apply(scene, scene.now(who), [Consequence(falls=str(meters))], Origin())
    else:
        scene.remind(f"{who.name} falls from an unknown height: the command fall deals the damage", who)
