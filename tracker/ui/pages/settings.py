"""The settings screen."""

from collections.abc import Sequence
from functools import partial

from tracker.model.command import Command
from tracker.ui.drawing.spans import Line, labelled
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.lists import Item, Picker


class SettingsPage(Picker):
    preview_height = 6

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Settings, saved with this fight")

    def items(self) -> Sequence[Item]:
        scene = self.controller.scene
        return [Item(each.id, scene.setting(each.id), each) for each in scene.rules.settings]

    def preview(self, item: Item, width: int) -> list[Line]:
        values = [
            (f"{'●' if value == item.detail else '○'} {value}", text) for value, text in item.value.values.items()
        ]
        return [[(item.value.title, "bold")], *labelled(values, width, "info")]

    def choose(self, item: Item) -> None:
        values = list(item.value.values)
        following = values[(values.index(item.detail) + 1) % len(values)]
        self.controller.do(partial(self.controller.session.run, Command("rule", {"fields": {item.label: following}})))

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "switch"), ("Esc", "back")]
