"""What a prompt offers before anything is typed."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.common import turns
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.ui.state.selection import Selection


def suggested(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> Any:
    if (value := param.suggestion_for(scene, args)) is not None:
        return value
    selected = selection.one(scene)
    if param.role == "actor":
        who = scene.acting or selected
        return _suiting(scene, param, [who.id] if who and not who.gone else [])
    if param.role == "subject":
        return _suiting(scene, param, selection.subjects(scene) if param.many else [selected.id] if selected else [])
    if param.role == "target":
        return _targets(scene, selection, verb, param, args) or None
    return None


def _suiting(scene: Scene[Any], param: Param, likely: list[str]) -> list[str] | None:
    """The likely ones, if the command makes sense for them; else the acting one or the first for whom it does."""
    suits = param.suits
    if suits is None:
        return likely or None

    def fits(who: Combatant) -> bool:
        return (param.fallen or not who.gone) and suits(scene, who)

    others = sorted(scene.combatants, key=lambda who: (who.id != scene.head.acting, who.side != "party"))
    fitting = [who.id for who in scene.many(likely) if fits(who)]
    return fitting or [who.id for who in others if fits(who)][:1] or likely or None


def _targets(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> list[str]:
    """The marked; else the selected, if an opponent; else the last target; else the first opponent standing."""
    actor = scene.one(args.get("who", ())) or scene.acting
    if marked := [id for id in selection.marked if scene.find(id) and not (actor and id == actor.id)]:
        return marked if param.many else marked[:1]
    opponents = [who for who in scene.rules.order(scene) if actor and who.side != actor.side and not who.gone]
    if actor is None or not opponents:
        return []
    if any(who.id == selection.id for who in opponents):
        return [selection.id]
    standing = [who for who in opponents if scene.rules.takes_turns(who) and who.state == "up"]
    ids = [who.id for who in standing or opponents]
    attackers = turns.group_of(scene, actor) if verb.whole_group else [actor]
    return [
        who.habits["target"] if who.habits.get("target") in ids else ids[place % len(ids)]
        for place, who in enumerate(attackers)
    ]
