"""What is due as a turn opens and closes."""

from attrs import evolve

from tracker.games.argosa.actions import ammunition, escapes, reactions
from tracker.games.argosa.harm import acting, conditions, holds, landing, last_harm, vitals, wounds
from tracker.games.argosa.rows.basics import Condition, Influence
from tracker.games.argosa.sheet import gear, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import triggers


def open_turn(scene: ArgosaScene, who: Fighter) -> None:
    if "sneak" in who.spent:
        who = scene.update(who, spent=tuple(each for each in who.spent if each != "sneak"))
    acting.forget_action(scene, who)
    if who.wounds or who.effects:
        holds.end_lapsed(scene, who)
        _tick(scene, scene.now(who))
    triggers.fire(scene, who, "turn-opens")
    if who.wounds or who.effects:
        _age_wounds(scene, who)
        escapes.try_wounds_due(scene, who, "turn-opens")
        escapes.try_conditions_due(scene, who, "turn-opens")
        _lose_action_this_turn(scene, scene.now(who))
    triggers.fire(scene, who, "before-acting")
    if not scene.quiet:
        _remind(scene, scene.now(who))


def _tick(scene: ArgosaScene, who: Fighter) -> None:
    """Deal the damage that wounds and conditions do each turn."""
    for wound in who.wounds:
        if not wound.bandaged and wound.rounds != 0:
            rule = wounds.trauma_of(scene, wound)
            _deal_tick(scene, who, rule, wound.tick or rule.tick, wound.tick_type)
    for condition in effects.rows_on(scene, who, Condition):
        _deal_tick(scene, who, condition, condition.tick, condition.tick_type)


def tick_timed_harm(scene: ArgosaScene, who: Fighter) -> None:
    for wound in who.wounds:
        if wound.rounds and not wound.bandaged:
            rule = wounds.trauma_of(scene, wound)
            _deal_tick(scene, who, rule, wound.tick or rule.tick, wound.tick_type)
    for effect, condition in conditions.current(scene, who):
        if effect.is_timed:
            _deal_tick(scene, who, condition, condition.tick, condition.tick_type)


def _deal_tick(scene: ArgosaScene, who: Fighter, rule: Influence, dice: str, kind: str) -> None:
    if not dice or not scene.now(who).hp:
        return
    amount = landing.roll_damage(scene, dice, rule.title, who)
    if rule.physical:
        amount = max(amount, 1)
    landing.land(scene, who, amount, kind, rule.title, physical=rule.physical)


def _age_wounds(scene: ArgosaScene, who: Fighter) -> None:
    for wound in scene.now(who).wounds:
        if wound.rounds == 0:
            wounds.mend(scene, who, wound, "time is up")
            continue
        rounds = None if wound.rounds is None else wound.rounds - 1
        older = evolve(wound, seen_turn=True, rounds=rounds, bandaged=max(wound.bandaged - 1, 0))
        if older != wound:
            wounds.replace(scene, who, wound, older)
        if wound.bandaged == 1:
            scene.remind(f"{who.name}'s bandage gives out: the bleeding starts again next turn", who)


def _lose_action_this_turn(scene: ArgosaScene, who: Fighter) -> None:
    """An action that is lost as the turn opens is this turn's action, and not the next one's."""
    stunned = who.effect("stunned")
    if stunned and stunned.age == 0:
        effects.put(scene, who, evolve(stunned, age=1))


def _remind(scene: ArgosaScene, who: Fighter) -> None:
    profile = Profile(scene, who)
    if vitals.awaits_death_save(scene, who):
        scene.remind(f"{who.name} is at 0 hp: no rolls until the Death save, after the fight", who)
    elif profile.why_no_action:
        can_move = profile.is_active and not who.move_lost and not profile.has("cannot-move")
        loses = "may move, but not act" if can_move else "has no turn"
        scene.remind(f"{who.name} {loses} ({profile.why_no_action})", who)
    if who.state != "up":
        return
    for each in profile.influences:
        if each.reminder:
            scene.remind(f"{who.name}, {each.title}: {each.reminder}", who)
    if gear.is_shield_dropped(who):
        scene.remind(f"{who.name}'s shield is on the ground, to be picked up", who)
    for weapon in who.weapons:
        if weapon.id in who.dropped:
            scene.remind(f"{who.name}'s {weapon.title} is on the ground, to be picked up", who)
        elif weapon.id in who.unloaded:
            scene.remind(f"{who.name}'s {weapon.title} is not loaded, and reloading takes an action", who)


def close_turn(scene: ArgosaScene, who: Fighter) -> None:
    acting.forget_action(scene, who)
    if who.wounds:
        escapes.try_wounds_due(scene, who, "turn-closes")
    if who.effects:
        escapes.try_conditions_due(scene, who, "turn-closes")
        conditions.end_at(scene, who, "turn", "its turn is over")
    reactions.boss_attacks(scene, scene.now(who))


def close_fight(scene: ArgosaScene) -> None:
    for who in scene.combatants:
        for effect, rule in conditions.current(scene, who):
            if not who.gone and (rule.ends_with in ("turn", "attack", "roll") or effect.rounds == 0):
                conditions.end(scene, who, effect.id, "the fight is over")
        last_harm.forget(scene, who)
        limits.renew(scene, who, "fight")
        with scene.occasion("ammunition", who):
            ammunition.check_after_fight(scene, who)
        if who.swapped_style:
            scene.update(who, swapped_style="")
        if who.spent or who.reloaded_in:
            scene.update(who, spent=(), reloaded_in=0)
