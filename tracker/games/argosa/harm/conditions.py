"""Giving and ending conditions."""

from attrs import evolve

from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common import effects
from tracker.rules.common.effects import NO_TERMS, Terms
from tracker.rules.common.mechanisms import triggers
from tracker.rules.hooks import Source


def current(scene: ArgosaScene, who: Fighter) -> list[tuple[Effect, Condition]]:
    """Each condition that the fighter has at this moment, with its row."""
    return effects.with_rows(scene, scene.now(who), Condition)


def give(
    scene: ArgosaScene,
    who: Fighter,
    id: str,
    rounds: int | None = None,
    by: Fighter | None = None,
    amount: int = 0,
    terms: Terms = NO_TERMS,
) -> None:
    rule = scene.content.row(Condition, id)
    who = scene.now(who)
    if who.state == "dead" or Profile(scene, who).ignores(rule):
        scene.say("note", f"{who.name} is {'dead' if who.gone else 'immune'}: no {rule.title}", target=who)
        return
    if rounds is None and not terms.turn_of:
        rounds = rule.rounds
    effect = terms.on(Effect(id=rule.id, rounds=rounds, amount=amount, by=by.id if by else ""))
    _gain(scene, who, evolve(effect, sources=(by.id,)) if by and rule.held else effect)
    if rule.drains and rule.drains not in who.lacks:
        scene.update(who, losses=who.losses_with({rule.drains: 1}))
        scene.say("note", f"{who.name} loses 1 {rule.drains.title()} ({rule.title})", target=who)
    if rule.drains or rule.flags or rule.modifiers or rule.caps:
        vitals.update_state(scene, who)


def _gain(scene: ArgosaScene, who: Fighter, effect: Effect) -> None:
    """A condition that is gained again starts afresh, so a stun during a lost turn takes the next action too."""
    gained = effects.gain(scene, who, effect).effect(effect.id)
    if gained and (gained.age or gained.sources):
        effects.put(scene, who, evolve(gained, age=0))


def lose_action(scene: ArgosaScene, who: Fighter, whole_turn: bool = False) -> None:
    """Take away the next action. It shows as Stunned, but even those immune to stuns lose it."""
    _gain(scene, who, Effect(id="stunned"))
    if whole_turn:
        scene.update(who, move_lost=True)


def end(scene: ArgosaScene, who: Fighter, id: str, why: str = "") -> None:
    before = scene.now(who)
    effect = before.effect(id)
    who = effects.drop(scene, who, id, why)
    rule = effects.row_of(scene, effect, Condition) if effect else None
    if effect is None or rule is None:
        return
    if id == "prone" and who.wounds:
        kept = tuple(each for each in who.wounds if not scene.content.row(Trauma, each.id).keeps_prone)
        scene.update(who, wounds=kept)
    if id == "stunned" and who.move_lost:
        scene.update(who, move_lost=False)
    if rule.wakes and not who.hp and not who.gone:
        scene.update(who, hp=1)
    if (who.state != "up" and not effect.sources) or rule.modifiers:
        vitals.update_state(scene, before)
    triggers.after_ending(scene, who, Source(rule, effect.amount, effect))


def end_at(scene: ArgosaScene, who: Fighter, moment: str, why: str) -> None:
    """End the conditions that last until this moment: a turn's end, an attack or sleep."""
    for effect, rule in current(scene, who):
        # One that was gained during this turn, or that the GM has timed, outlasts the turn.
        outlasts_turn = effect.age == 0 or effect.rounds is not None or bool(effect.turn_of)
        if rule.ends_with == moment and not (moment == "turn" and outlasts_turn):
            end(scene, who, effect.id, why)
