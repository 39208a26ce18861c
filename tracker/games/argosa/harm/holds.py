"""Holds, such as a grab, which last only while their holder can keep them up."""

from attrs import evolve

from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.common import effects


def release(scene: ArgosaScene, holder: Fighter) -> None:
    """End every hold that this fighter has on another."""
    for who in scene.combatants:
        if who.effects or who.wounds:
            _end_holds_by(scene, who, holder.id)


def slip_away(scene: ArgosaScene, who: Fighter) -> None:
    """End every hold on a fighter who has left the fight."""
    for holder in scene.combatants:
        _end_holds_by(scene, scene.now(who), holder.id)


def end_lapsed(scene: ArgosaScene, who: Fighter) -> None:
    """End the holds on this fighter that nobody keeps up. An edited file or an earlier fight can leave one behind."""
    causers = [id for effect in who.effects for id in _holders_of(effect)] + [wound.by for wound in who.wounds]
    for id in dict.fromkeys(causers):
        holder = scene.find(id)
        if id and not (holder and Profile(scene, holder).is_active):
            _end_holds_by(scene, scene.now(who), id)


def _holders_of(effect: Effect) -> tuple[str, ...]:
    """Several can hold on at once. An older save names only the last of them."""
    return effect.sources or (effect.by,)


def _end_holds_by(scene: ArgosaScene, who: Fighter, holder_id: str) -> None:
    for effect, condition in effects.with_rows(scene, who, Condition):
        if not condition.held or holder_id not in _holders_of(effect):
            continue
        others = tuple(id for id in _holders_of(effect) if id != holder_id)
        if others:
            effects.put(scene, who, evolve(effect, sources=others, by=others[-1]))
        else:
            effects.drop(scene, who, effect.id, "nobody holds on")
    for wound in who.wounds:
        rule = scene.content.row(Trauma, wound.id)
        if rule.held and wound.by == holder_id:
            scene.update(who, wounds=tuple(each for each in scene.now(who).wounds if each != wound))
            scene.say("note", f"{who.name}: {rule.title} ends (nobody holds on)", target=who, told=True)
