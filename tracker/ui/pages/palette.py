"""The command palette, which finds any action by name."""

from collections.abc import Sequence
from typing import get_args

from tracker.rules.next_steps import HelpGroup
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.state.key_names import key_name
from tracker.ui.state.screen_action import ScreenAction
from tracker.ui.widgets.list_page import ListItem, ListPage


class Palette(ListPage):
    window_width = 116

    def __init__(self, controller: Controller, actions: Sequence[ScreenAction]) -> None:
        super().__init__(controller, "Do anything")
        groups = get_args(HelpGroup)
        self._items = [
            ListItem(action.label, action.summary, action, key_name(action.key), action.group)
            for action in sorted(actions, key=lambda action: groups.index(action.group))
        ]

    def items(self) -> Sequence[ListItem]:
        return self._items

    def choose(self, item: ListItem) -> None:
        self.close()
        item.value.run(self.controller)

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")]
