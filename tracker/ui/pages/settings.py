"""The page of settings."""

from collections.abc import Sequence

from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.settings import SettingsArguments
from tracker.rules.common.verbs import RULE
from tracker.rules.ruleset import Setting
from tracker.ui.drawing.spans import Line, labelled_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.list_page import ListItem, ListPage


class SettingsPage(ListPage):
    preview_height = 6

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Settings, saved with this fight")

    def items(self) -> Sequence[ListItem]:
        scene = self.controller.scene
        return [ListItem(setting.id, scene.setting(setting.id), setting) for setting in scene.rules.settings]

    def preview(self, item: ListItem, width: int) -> list[Line]:
        setting: Setting = item.value
        present_value = self.controller.scene.setting(setting.id)
        rows = []
        for value, meaning in setting.values.items():
            mark = "●" if value == present_value else "○"
            rows.append((f"{mark} {value}", meaning))
        return [[(setting.title, "bold")], *labelled_lines(rows, width, "info")]

    def choose(self, item: ListItem) -> None:
        setting: Setting = item.value
        values = list(setting.values)
        index = values.index(self.controller.scene.setting(setting.id))
        change = SettingsArguments(fields={setting.id: values[(index + 1) % len(values)]})
        self.controller.run(Command(RULE.name, to_stored(change)))

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "switch"), ("Esc", "back")]
