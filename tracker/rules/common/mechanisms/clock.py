"""Time that passes with no turns taken: `wait`, rests, and the time between two fights."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.durations import DAY, duration_text
from tracker.rules.arguments import TimeArguments
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import castings, triggers, uses
from tracker.rules.ruleset import Scene
from tracker.text import listed

# Dice that harm and dice that heal could go on for ever, so only this many rounds are played for one combatant.
_MOST_ROUNDS_PLAYED = 600
_MOST_STEPS_SHOWN = 6
_ROUTINE_KINDS = ("damage", "heal", "roll", "gear", "note")
_EACH_ROUND = ("turn-opens", "before-acting", "turn-closes", "round-closes")


def advance(scene: Scene[Any], seconds: int) -> None:
    scene.amend(elapsed=scene.head.elapsed + seconds)


def wait(scene: Scene[Any], args: TimeArguments) -> None:
    if not args.seconds:
        raise Refusal("Say how long, in minutes, hours or days.")
    pass_time(scene, scene.combatants, args.seconds)
    advance(scene, args.seconds)


def pass_time(scene: Scene[Any], combatants: Sequence[Combatant], seconds: int) -> None:
    """Let time pass for these combatants. All that is timed runs its course, with its ticks and its healing."""
    living = [who for who in combatants if who.state != "dead"]
    _offer_tending(scene, living)
    scene.say("note", f"Time passes: {duration_text(seconds)}", told=True)
    for who in living:
        _drop_what_needs_turns(scene, who)
    for who in scene.one_by_one(living, "time"):
        _run_course(scene, who, scene.rounds_in(seconds))
        _count_days(scene, scene.now(who), seconds)
        _warn_of_endless_harm(scene, scene.now(who))
    for who in combatants:
        _run_down_castings(scene, who, scene.rounds_in(seconds))


def rest(scene: Scene[Any], who: Combatant, seconds: int) -> None:
    """Run down all that is timed on one who rests. A rest has its own healing and days, so nothing ticks."""
    rounds = scene.rounds_in(seconds)
    _drop_what_needs_turns(scene, who)
    scene.rules.mechanisms.calm_down(scene, scene.now(who))
    _run_down_effects(scene, who, rounds)
    scene.rules.mechanisms.after_rounds(scene, scene.now(who), rounds)
    _run_down_castings(scene, who, rounds)


def after_rest(scene: Scene[Any], resting: Sequence[Combatant], seconds: int) -> None:
    """Characters may take the same rest one by one, so the fight's clock moves only when the whole party rests."""
    ids = {who.id for who in resting}
    party = [who for who in scene.combatants if who.side == "party" and scene.viewer.takes_turns(who)]
    if all(who.id in ids for who in party):
        advance(scene, seconds)


def _offer_tending(scene: Scene[Any], living: Sequence[Combatant]) -> None:
    game = scene.rules.mechanisms
    harms = {who.id: game.endless_harm(scene, who) for who in living if who.side == "party"}
    patients = [who for who in living if harms.get(who.id)]
    if not patients:
        return
    cases = listed((f"{who.name} ({', '.join(harms[who.id])})" for who in patients), "and", most=3)
    if scene.choose(Choice("tend", ("yes", "no"), f"First tend {cases}?", "no")) == "yes":
        for who in scene.one_by_one(patients, "tending"):
            game.tend(scene, who)


def _warn_of_endless_harm(scene: Scene[Any], who: Combatant) -> None:
    harms = [] if who.gone else scene.rules.mechanisms.endless_harm(scene, who)
    if harms:
        scene.warn(f"{who.name} still needs tending, and nothing was rolled for it: {listed(harms, 'and')}", who)


def _drop_what_needs_turns(scene: Scene[Any], who: Combatant) -> None:
    for casting in scene.now(who).castings:
        if casting.upkeep:
            castings.end(scene, casting.key, "no upkeep is paid while time passes")
        elif casting.contested:
            castings.end(scene, casting.key, "it is resisted as time passes")


def _run_down_castings(scene: Scene[Any], who: Combatant, rounds: int) -> None:
    for casting in scene.now(who).castings:
        castings.run_down(scene, casting, rounds)


def _run_course(scene: Scene[Any], who: Combatant, rounds: int) -> None:
    """Go from the end of one effect to the end of the next."""
    game, left, may_play = scene.rules.mechanisms, rounds, _MOST_ROUNDS_PLAYED
    game.calm_down(scene, who)
    _run_down_effects(scene, who, 0)
    while left and scene.now(who).state != "dead":
        timers = [*(each.rounds for each in scene.now(who).effects), *game.own_timers(scene.now(who))]
        stretch = min([left, *filter(None, timers)])
        may_play -= _play_rounds(scene, who, stretch, may_play)
        _run_down_effects(scene, who, stretch)
        if scene.now(who).state != "dead":
            game.after_rounds(scene, scene.now(who), stretch)
        left -= stretch


def _run_down_effects(scene: Scene[Any], who: Combatant, rounds: int) -> None:
    """An effect that lasts until a turn or the end of a round is over at once."""
    for effect in scene.now(who).effects:
        held = scene.now(who).effect(effect.id)
        if held is None or not held.is_timed:
            continue
        if held.rounds is None or held.rounds <= rounds:
            scene.rules.end_effect(scene, scene.now(who), held.id, "time is up")
        elif rounds:
            effects.put(scene, who, evolve(held, rounds=held.rounds - rounds))


def _play_rounds(scene: Scene[Any], who: Combatant, rounds: int, most: int) -> int:
    """Play the ticks and the healing of these rounds, and say how many rounds that took.

    Once a round changes nothing and rolls nothing, the rest would be the same, and are skipped.
    """
    start, logged, played = scene.now(who), len(scene.log), 0
    while played < min(rounds, most) and not scene.now(who).gone:
        before, asked = scene.now(who), len(scene.asked)
        with scene.occasion("round", who):
            _play_round(scene, before)
        if scene.now(who) == before and len(scene.asked) == asked:
            break
        played += 1
    _sum_up(scene, start, logged, played)
    if played == most and 0 < most < rounds:
        scene.warn(f"Only {_MOST_ROUNDS_PLAYED} rounds of {who.name}'s damage and healing were played", who)
    return played


def _play_round(scene: Scene[Any], who: Combatant) -> None:
    can_be_harmed = who.state != "dying" and who.hp > 0
    if can_be_harmed:
        scene.rules.mechanisms.tick_timed_harm(scene, who)
    for source, trigger in triggers.waiting_for(scene, who, *_EACH_ROUND):
        now = scene.now(who)
        is_timed = source.effect is not None and source.effect.is_timed
        if any(result.damage for result in trigger.results):
            is_due = is_timed and can_be_harmed
        else:
            is_due = any(result.heal for result in trigger.results) and now.hp < now.max_hp + now.temporary_hp
        if is_due and not trigger.on and not now.gone:
            triggers.fire_one(scene, now, source, trigger)
    if who.suffered:
        scene.update(who, suffered=())


def _sum_up(scene: Scene[Any], before: Combatant, logged: int, rounds: int) -> None:
    """Put one entry in the place of each round's damage and healing. The first of those become its steps."""
    if len(scene.log) == logged:
        return
    entries, after = scene.log[logged:], scene.now(before)
    routine = [each for each in entries if each.kind in _ROUTINE_KINDS]
    del scene.log[logged:]
    if rounds:
        steps = [each.text for each in routine[:_MOST_STEPS_SHOWN]]
        if len(routine) > len(steps):
            steps.append("and so on")
        text = f"{before.name}, over {effects.rounds_text(scene, rounds)}: {before.hp} → {after.hp} HP"
        kind = "heal" if after.hp >= before.hp else "damage"
        is_told = before.true_side == "party"
        scene.say(kind, text, *steps, target=before, amount=abs(after.hp - before.hp), told=is_told)
    scene.log += [each for each in entries if each.kind not in _ROUTINE_KINDS]


def _count_days(scene: Scene[Any], who: Combatant, seconds: int) -> None:
    """Several short waits add up to a day. Only those to whom days matter keep the part that is left over."""
    if who.gone or not (scene.rules.wounds(scene, who) or len(uses.carried(scene, who)) < len(who.stock)):
        return
    days, part_of_day = divmod(who.part_of_day + seconds, DAY)
    scene.update(who, part_of_day=part_of_day)
    if days:
        scene.rules.mechanisms.after_days(scene, scene.now(who), days)
        uses.renew(scene, who, "day")
