"""What the players may see of a fight. Whatever is not put in here cannot reach their screen."""

from itertools import islice
from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.log import Entry
from tracker.play.players.secrets import Secrets
from tracker.play.session import Session
from tracker.rules.common import turn_order
from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card

_ACTIONS_SHOWN = 60


class Seen(NamedTuple):
    """A combatant as the players see it. One of the party has a card, and a foe only a word for its condition."""

    name: str
    is_acting: bool
    is_next: bool
    card: Card | None
    condition: str = ""


class PlayersView(NamedTuple):
    name: str
    stage: str
    order: list[Seen]
    log: list[Entry]


def players_view(session: Session) -> PlayersView:
    scene = session.scene()
    actions = list(islice(session.actions(), _ACTIONS_SHOWN))
    secrets = Secrets(session.fight, actions)
    next_id = next((who.id for who in turn_order.coming_up(scene) if not who.hidden), "")
    order = []
    for who in scene.viewer.order(scene):
        if who.hidden:
            continue
        seen = Seen(who.name, who.id == scene.head.acting, who.id == next_id, card=None)
        if who.true_side == "party":
            order.append(seen._replace(card=_public_card(scene, who, secrets)))
        else:
            order.append(seen._replace(condition=_condition(who)))
    log = [
        Entry(entry.kind, entry.told)
        for action in reversed(actions)
        for entry in action.log
        if entry.told and not secrets.are_told_by(entry)
    ]
    return PlayersView(session.name, scene.head.stage, order, log)


def _condition(who: Combatant) -> str:
    if who.state == "up":
        return who.health_word
    return who.state_word if who.state == "fled" else "down"


def _public_card(scene: Scene[Any], who: Combatant, secrets: Secrets) -> Card:
    card = full_card(scene, who)
    tags = tuple(tag for tag in card.tags if not tag.is_private and tag.about not in secrets.hidden)
    return card._replace(tags=tags)
