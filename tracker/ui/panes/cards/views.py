"""What the cards pane shows of one row, whether it draws boxes or lines."""

from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_card
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card, Meter, Tag
from tracker.ui.panes.initiative import GROUP_HANDLE, group_name
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, has_member


class CardView(NamedTuple):
    id: str
    handle: str
    name: str
    side: str
    card: Card
    is_acting: bool
    is_selected: bool
    is_marked: bool


class CardCache:
    """A combatant is immutable, so its card holds until it is replaced or the content or the settings change."""

    def __init__(self) -> None:
        self._cards: dict[str, tuple[Combatant, Card]] = {}
        self._content_and_settings: tuple[object, ...] = ()

    def card(self, scene: Scene[Any], who: Combatant) -> Card:
        content_and_settings = (scene.content, scene.head.settings)
        if content_and_settings != self._content_and_settings:
            self._cards = {}
            self._content_and_settings = content_and_settings
        cached_for, card = self._cards.get(who.id, (None, None))
        if card is None or cached_for is not who:
            card = full_card(scene, who)
            self._cards[who.id] = who, card
        return card


def card_view(controller: Controller, cache: CardCache, row: Members, is_selected: bool) -> CardView:
    first, is_group = row[0], len(row) > 1
    return CardView(
        id=first.id,
        handle=GROUP_HANDLE if is_group else first.handle,
        name=group_name(row) if is_group else first.name,
        side=first.side,
        card=_group_card(row) if is_group else cache.card(controller.scene, first),
        is_acting=has_member(row, controller.scene.head.acting),
        is_selected=is_selected,
        is_marked=any(who.id in controller.selection.marked for who in row),
    )


def _group_card(members: Members) -> Card:
    living = [who for who in members if not who.gone]
    total = Meter("HP", sum(max(who.hp, 0) for who in living), sum(who.max_hp for who in members))
    tags = tuple(Tag(f"{who.handle} {who.hp}", "warn" if who.effects else "") for who in living)
    return Card((total,), (), tags)
