"""Conditions coming and going."""

from attrs import evolve

from tracker.games.argosa.harm import vitals
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common import effects


def held(scene: ArgosaScene, who: Fighter) -> list[tuple[Effect, Condition]]:
    return [(each, scene.content.row(Condition, each.id)) for each in scene.now(who).effects if not each.label]


def give(scene: ArgosaScene, who: Fighter, id: str, rounds: int | None = None, by: Fighter | None = None) -> None:
    rule, who = scene.content.row(Condition, id), scene.now(who)
    if who.state == "dead" or Profile(scene, who).is_immune(rule.id, rule.nature):
        scene.say("note", f"{who.name} is {'dead' if who.gone else 'immune'}: no {rule.title}", target=who)
        return
    _gain(scene, who, Effect(id=rule.id, rounds=rule.rounds if rounds is None else rounds, by=by.id if by else ""))
    if rule.drains and rule.drains not in who.lacks:
        scene.update(who, losses=who.losses | {rule.drains: who.losses.get(rule.drains, 0) + 1})
        scene.say("note", f"{who.name} loses 1 {rule.drains.title()} ({rule.title})", target=who)
    if rule.drains or rule.flags or rule.modifiers or rule.caps:
        vitals.settle(scene, who)


def _gain(scene: ArgosaScene, who: Fighter, effect: Effect) -> None:
    """Gained again, it is new again: a stun in the turn that is being lost takes the next action too."""
    gained = effects.gain(scene, who, effect).effect(effect.id)
    if gained and (gained.age or gained.sources):
        effects.put(scene, who, evolve(gained, age=0))


def lose_action(scene: ArgosaScene, who: Fighter, whole_turn: bool = False) -> None:
    """Shown as Stunned, but not a stun: the undead lose it too."""
    _gain(scene, who, Effect(id="stunned"))
    if whole_turn:
        scene.update(who, move_lost=True)


def end(scene: ArgosaScene, who: Fighter, id: str, why: str = "") -> None:
    before = scene.now(who)
    effect = before.effect(id)
    who = effects.drop(scene, who, id, why)
    if effect is None or effect.label:
        return
    if id == "prone" and who.wounds:
        kept = tuple(each for each in who.wounds if not scene.content.row(Trauma, each.id).keeps_prone)
        scene.update(who, wounds=kept)
    if id == "stunned" and who.move_lost:
        scene.update(who, move_lost=False)
    if scene.content.row(Condition, id).wakes and not who.hp and not who.gone:
        scene.update(who, hp=1)
    if who.state != "up" and not effect.sources:
        vitals.settle(scene, before)


def end_those(scene: ArgosaScene, who: Fighter, moment: str, why: str) -> None:
    for effect, rule in held(scene, who):
        if rule.ends_with == moment and (moment != "turn" or (effect.age and effect.rounds is None)):
            end(scene, who, effect.id, why)
