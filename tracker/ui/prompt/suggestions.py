"""What a prompt offers before anything is typed."""

from typing import Any

from tracker.model.types import Data
from tracker.rules import turns
from tracker.rules.scene import Scene
from tracker.rules.verb import Param, Verb
from tracker.ui.selection import Selection


def suggested(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> Any:
    if param.suggest and (value := param.suggest(scene, args)) is not None:
        return value
    selected = selection.one(scene)
    if param.role == "actor":
        who = scene.acting or selected
        return [who.id] if who else None
    if param.role == "subject":
        return (selection.subjects(scene) if param.many else [selected.id] if selected else None) or None
    if param.role == "target":
        return _targets(scene, selection, verb, param, args) or None
    return None


def _targets(scene: Scene[Any], selection: Selection, verb: Verb, param: Param, args: Data) -> list[str]:
    """The marked; else the selected, if an opponent; else the last target; else the first opponent standing."""
    actor = scene.one(args) or scene.acting
    if marked := [id for id in selection.marked if scene.find(id) and not (actor and id == actor.id)]:
        return marked if param.many else marked[:1]
    opponents = [who for who in scene.rules.order(scene) if actor and who.side != actor.side and not who.gone]
    if actor is None or not opponents:
        return []
    if any(who.id == selection.id for who in opponents):
        return [selection.id]
    ids = [
        who.id for who in [who for who in opponents if scene.rules.takes_turns(who) and who.state == "up"] or opponents
    ]
    attackers = turns.group_of(scene, actor) if verb.name == "group" else [actor]
    return [
        who.habits["target"] if who.habits.get("target") in ids else ids[place % len(ids)]
        for place, who in enumerate(attackers)
    ]
