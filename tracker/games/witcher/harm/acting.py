"""Whether a combatant is free to act, and the actions that use up its turn."""

from tracker.games.witcher.harm.conditions import end_effects_with_flag
from tracker.games.witcher.sheet import turn
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.sources import effects_with_flag
from tracker.rules.common import effects


def note_action(
    scene: WitcherScene, who: Fighter, deed: str = "action", is_extra: bool = False, keeping: str = ""
) -> None:
    """Note that the combatant acts, which ends some effects. With no deed named, it uses up no action.

    If the rules would not let it act, the GM is warned, and the action goes ahead.
    """
    if not scene.quiet:
        _warn_if_it_may_not_act(scene, scene.now(who), deed, is_extra)
    note_deed(scene, who, deed, is_extra)
    end_effects_with_flag(scene, who, "ends-on-acting", keeping)


def _warn_if_it_may_not_act(scene: WitcherScene, who: Fighter, deed: str, is_extra: bool) -> None:
    hindrance = next(
        (effects.title(scene, each) for each in effects_with_flag(scene, who, "no-actions")), who.turn_lost
    )
    if who.state not in ("up", "dying") or hindrance:
        scene.warn(f"{who.name} should not be able to act: {hindrance or who.state}", who)
    elif turn.has_spent_whole_turn(scene, who):
        warn_if_turn_is_spent(scene, who)
    elif deed and not is_extra and turn.has_acted(scene, who):
        _warn_of_second_action(scene, who)


def _warn_of_second_action(scene: WitcherScene, who: Fighter) -> None:
    advice = "no extra action is left"
    if turn.has_extra_action(scene, who):
        advice = f"as its extra action, this would be at -3 and cost {turn.extra_action_cost(scene)} STA"
    scene.warn(f"{who.name} has acted this turn already ({who.action}); {advice}", who)


def note_deed(scene: WitcherScene, who: Fighter, deed: str, is_extra: bool) -> None:
    """Keep what the combatant has done this turn. The odds and the simulator have no use for it."""
    if not deed or scene.quiet or not scene.head.running:
        return
    if is_extra:
        scene.update(who, extra_action=deed)
    elif not turn.has_acted(scene, scene.now(who)):
        scene.update(who, acted_in=scene.round, action=deed)


def note_defense(scene: WitcherScene, who: Fighter) -> None:
    who = scene.now(who)
    if not scene.quiet and scene.head.running:
        scene.update(who, defended_in=scene.round, defenses=turn.defenses_made(scene, who) + 1)
    elif who.defended_in != scene.round:
        scene.update(who, defended_in=scene.round)


def open_turn(scene: WitcherScene, who: Fighter) -> None:
    """What it did out of turn does not use up the turn that opens."""
    if who.acted_in or who.extra_action:
        scene.update(who, acted_in=0, action="", extra_action="")


def warn_if_turn_is_spent(scene: WitcherScene, who: Fighter) -> None:
    if turn.has_spent_whole_turn(scene, scene.now(who)):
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
