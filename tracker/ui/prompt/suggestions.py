"""What a prompt offers before anything is typed."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.common import turns
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.ui.prompt.candidates import acting_combatant
from tracker.ui.state.selection import Selection, has_member


def suggest_value(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> Any:
    """The parameter's own suggestion, or else the combatants that its role points to. None means no suggestion."""
    value = param.suggestion_for(scene, args)
    if value is not None:
        return value
    if param.role == "actor":
        return _prefer_suitable(scene, param, _likely_actors(scene, selection)) or None
    if param.role == "subject":
        return _prefer_suitable(scene, param, _likely_subjects(scene, selection, param)) or None
    if param.role == "target":
        return _likely_targets(scene, selection, verb, param, args) or None
    return None


def _likely_actors(scene: Scene[Any], selection: Selection) -> list[str]:
    who = scene.acting or selection.combatant(scene)
    return [who.id] if who and not who.gone else []


def _likely_subjects(scene: Scene[Any], selection: Selection, param: Param) -> list[str]:
    if param.many:
        return selection.subjects(scene)
    selected = selection.combatant(scene)
    return [selected.id] if selected else []


def _prefer_suitable(scene: Scene[Any], param: Param, likely: list[str]) -> list[str]:
    """Keep the likely ones for whom the command makes sense. If there are none, look for one other."""
    suits = param.suits
    if suits is None:
        return likely

    def is_suitable(who: Combatant) -> bool:
        return (param.fallen or not who.gone) and suits(scene, who)

    suitable = [who.id for who in scene.many(likely) if is_suitable(who)]
    if suitable:
        return suitable
    acting_then_party = sorted(scene.combatants, key=lambda who: (who.id != scene.head.acting, who.side != "party"))
    return next(([who.id] for who in acting_then_party if is_suitable(who)), likely)


def _likely_targets(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> list[str]:
    """The marked come first, then a selected opponent, then the last target, and then the first opponent standing."""
    actor = acting_combatant(scene, args)
    actor_id = actor.id if actor else None
    marked = [id for id in selection.marked if scene.find(id) and id != actor_id]
    if marked:
        return marked if param.many else marked[:1]
    if actor is None:
        return []
    opponents = [who for who in scene.rules.order(scene) if who.side != actor.side and not who.gone]
    if not opponents:
        return []
    if has_member(opponents, selection.id):
        return [selection.id]
    standing = [who for who in opponents if scene.rules.takes_turns(who) and who.state == "up"]
    attackers = turns.group_of(scene, actor) if verb.whole_group else [actor]
    return _share_out_targets(attackers, [who.id for who in standing or opponents])


def _share_out_targets(attackers: list[Combatant], target_ids: list[str]) -> list[str]:
    """Each attacker keeps its last target if it can. The others take the targets in turn."""
    chosen = []
    for index, attacker in enumerate(attackers):
        last_target = attacker.habits.get("target", "")
        chosen.append(last_target if last_target in target_ids else target_ids[index % len(target_ids)])
    return chosen
