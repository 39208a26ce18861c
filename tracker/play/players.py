"""What the players may see of a fight. Whatever is not put in here cannot reach their screen."""

from itertools import islice
from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.log import Entry
from tracker.play.session import Session
from tracker.rules.common import turns
from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card
from tracker.text import folded

_ACTIONS_SHOWN = 60


class Seen(NamedTuple):
    name: str
    is_acting: bool
    is_next: bool
    card: Card | None  # of the party
    condition: str = ""  # of a foe


class PlayersView(NamedTuple):
    name: str
    stage: str
    order: list[Seen]
    log: list[Entry]


def condition(who: Combatant) -> str:
    if who.state != "up":
        return "fled" if who.state == "fled" else "down"
    return "unhurt" if who.hp >= who.max_hp else "hurt" if 2 * who.hp > who.max_hp else "badly hurt"


def players_view(session: Session) -> PlayersView:
    scene = session.scene()
    order = [who for who in scene.rules.order(scene) if not who.hidden]
    coming = [who for who in (*turns.still_to_act(scene), *order) if not who.hidden and scene.rules.takes_turns(who)]
    following = coming[0].id if coming and scene.head.running else ""
    seen = [
        Seen(who.name, who.id == scene.head.acting, who.id == following, *_numbers_or_condition(scene, who))
        for who in order
    ]
    return PlayersView(session.name, scene.head.stage, seen, _told(session))


def _numbers_or_condition(scene: Scene[Any], who: Combatant) -> tuple[Card | None, str]:
    if who.side != "party":
        return None, condition(who)
    # The GM's own reminders are notes, and a tag may name a hidden mount.
    private = [folded(each.label) for each in who.effects if each.label] + _hidden_names(scene.combatants)
    card = full_card(scene, who)
    return card._replace(tags=tuple(tag for tag in card.tags if not _mentions(tag.text, private))), ""


def _told(session: Session) -> list[Entry]:
    hidden = {who.id for who in session.fight.combatants if who.hidden}
    names = _hidden_names(session.fight.combatants)
    actions = reversed(list(islice(session.actions(), _ACTIONS_SHOWN)))
    return [
        Entry(entry.kind, entry.told)
        for action in actions
        for entry in action.log
        if entry.told and entry.target not in hidden and not _mentions(entry.told, names)
    ]


def _hidden_names(combatants: Any) -> list[str]:
    return [folded(name) for who in combatants if who.hidden for name in (who.name, who.id)]


def _mentions(text: str, names: list[str]) -> bool:
    return any(name in folded(text) for name in names)
