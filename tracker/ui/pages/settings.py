"""The page of settings."""

from collections.abc import Sequence

from tracker.matching import Searchable, search
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.settings import SettingsArguments
from tracker.rules.common.verbs import RULE
from tracker.rules.ruleset import Setting
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.list_page import ListItem, ListPage

_CHANGED = "*"


class SettingsPage(ListPage):
    preview_height = 5
    previews_beside = False
    window_width = 96

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, f"Settings, saved with this fight · {_CHANGED} marks a changed one")

    def items(self) -> Sequence[ListItem]:
        scene = self.controller.scene
        groups = list(dict.fromkeys(setting.group for setting in scene.viewer.settings))
        items = []
        for setting in sorted(scene.viewer.settings, key=lambda each: groups.index(each.group)):
            value = scene.setting(setting.id)
            mark = " " if value == scene.viewer.default_settings[setting.id] else _CHANGED
            items.append(ListItem(setting.title, setting.values[value], setting, mark, setting.group))
        return items

    def matches(self) -> Sequence[ListItem]:
        """A setting is found as readily by its name on the command line as by its title."""
        return search(
            self.query.text,
            self.items(),
            lambda item: Searchable(item.label, item.group, item.detail, aliases=(item.value.id,)),
        )

    def preview(self, item: ListItem, width: int) -> list[Line]:
        setting: Setting = item.value
        present_value = self.controller.scene.setting(setting.id)
        default = self.controller.scene.viewer.default_settings[setting.id]
        lines: list[Line] = [[(setting.title, "bold")]]
        for value, meaning in setting.values.items():
            mark = "●" if value == present_value else "○"
            usual = ", the default" if value == default else ""
            line = [(f"{mark} ", "info"), (meaning, ""), (f"  (rule {setting.id}={value}{usual})", "muted")]
            lines += wrap_line(line, width, 2)
        return lines

    def choose(self, item: ListItem) -> None:
        setting: Setting = item.value
        values = list(setting.values)
        index = values.index(self.controller.scene.setting(setting.id))
        change = SettingsArguments(fields={setting.id: values[(index + 1) % len(values)]})
        self.controller.run(Command(RULE.name, to_stored(change)))

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "switch"), ("Esc", "back")]
