"""The command palette, which finds any action by name."""

from collections.abc import Sequence

from tracker.ui.state.controller import Controller, Hints
from tracker.ui.state.key_names import key_name
from tracker.ui.state.screen_action import ScreenAction
from tracker.ui.widgets.list_page import ListItem, ListPage


class Palette(ListPage):
    def __init__(self, controller: Controller, actions: Sequence[ScreenAction]) -> None:
        super().__init__(controller, "Do anything")
        self._items = [ListItem(action.label, action.summary, action, key_name(action.key)) for action in actions]

    def items(self) -> Sequence[ListItem]:
        return self._items

    def choose(self, item: ListItem) -> None:
        self.close()
        item.value.run(self.controller)

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")]
