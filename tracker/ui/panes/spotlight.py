"""The one or two combatants whom the GM is concerned with."""

from typing import NamedTuple

from tracker.model.combatant import Combatant
from tracker.rules.common import turn_order
from tracker.ui.state.controller import Controller


class Subject(NamedTuple):
    who: Combatant
    mark: str
    # This says why it is shown.
    reason: str


class Spotlight(NamedTuple):
    actor: Subject | None
    other: Subject | None
    # This is the id of the prompt's target, or else of the selected combatant. The cards scroll to it.
    chosen_id: str


def find_spotlight(controller: Controller) -> Spotlight:
    """The one who acts, and the prompt's target or the selected one. If they are the same, the next to act is shown."""
    scene = controller.scene
    named = controller.mode.named_combatants()
    subject = scene.find(named.who[0]) if named.who else None
    target = scene.find(named.target[0]) if named.target else None
    acting = subject if target and subject else scene.acting
    chosen = target or subject or controller.selection.combatant(scene)
    actor = Subject(acting, "▶", "acts") if acting else None
    if chosen is None:
        return Spotlight(actor, None, "")
    if acting is None or chosen.id != acting.id:
        return Spotlight(actor, Subject(chosen, "›", "target" if target else "selected"), chosen.id)
    up_next = turn_order.up_next(scene)
    if up_next is None or up_next.id == acting.id:
        return Spotlight(actor, None, chosen.id)
    return Spotlight(actor, Subject(up_next, "", "acts next"), chosen.id)
