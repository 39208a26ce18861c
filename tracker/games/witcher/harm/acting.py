"""Whether a combatant is free to act, and the actions that use up its turn."""

from tracker.games.witcher.harm.conditions import effects_with_flag, end_effects_with_flag
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.common import effects


def note_action(scene: WitcherScene, who: Fighter, keeping: str = "") -> None:
    """Note that the combatant acts, which ends some effects.

    If the rules would not let it act, the GM is warned, and the action goes ahead.
    """
    who = scene.now(who)
    hindrance = next(
        (effects.title(scene, each) for each in effects_with_flag(scene, who, "no-actions")), who.turn_lost
    )
    if who.state not in ("up", "dying") or hindrance:
        scene.warn(f"{who.name} should not be able to act: {hindrance or who.state}", who)
    else:
        warn_if_turn_is_spent(scene, who)
    end_effects_with_flag(scene, who, "ends-on-acting", keeping)


def warn_if_turn_is_spent(scene: WitcherScene, who: Fighter) -> None:
    if scene.head.running and scene.now(who).whole_turn_in == scene.round:
        scene.warn(f"{who.name} has spent this round's whole turn already", who)


def held_by(scene: WitcherScene, who: Fighter) -> str:
    """The title of an effect that keeps the combatant where it is. It is empty if there is none."""
    return next((effects.title(scene, each) for each in effects_with_flag(scene, who, "no-moving")), "")


def warn_if_held(scene: WitcherScene, who: Fighter) -> None:
    if hold := held_by(scene, who):
        scene.warn(f"{who.name} should not be able to move: {hold}", who)


def spend_whole_turn(scene: WitcherScene, who: Fighter) -> None:
    """Note an action that fills the turn, and so leaves no other this round (D2)."""
    scene.update(who, no_extra_in=scene.round, whole_turn_in=scene.round)


def lose_turn(scene: WitcherScene, who: Fighter, why: str) -> None:
    """Take away the turn that is open, or else the next. Outside a fight there is none to lose."""
    if scene.head.running:
        scene.update(who, turn_lost=why)
