"""The page that shows a combatant's full sheet."""

from tracker.ui.drawing.spans import Line, Picture
from tracker.ui.form.opening import edit_selected
from tracker.ui.panes.sheet_lines import sheet_lines
from tracker.ui.state.controller import Hints, WindowSize
from tracker.ui.widgets.scrolling import steps_for_key
from tracker.ui.widgets.text_page import TextPage

_KEYS_THAT_KEEP_IT_OPEN = ("d", "h", "x", "X", "E", "u", "ctrl+r", "?")
_WINDOW_WIDTH = 116
_LEAST_WINDOW_HEIGHT = 24


class SheetPage(TextPage):
    """The main screen's keys work here too, so one Enter too many costs nothing."""

    def lines(self, width: int) -> list[Line]:
        return sheet_lines(self.controller.scene, self.controller.selection.require(self.controller.scene), width)

    def window_size(self) -> WindowSize:
        return WindowSize(_WINDOW_WIDTH, max(len(self.lines(_WINDOW_WIDTH)), _LEAST_WINDOW_HEIGHT))

    def draw_page(self, width: int, height: int) -> Picture:
        who = self.controller.selection.require(self.controller.scene)
        self.title = f"{who.name} · {who.handle} · {who.side}"
        return super().draw_page(width, height)

    def press(self, key: str) -> None:
        if key == "e":
            edit_selected(self.controller)
        elif key in ("left", "right", "j", "k"):
            self.controller.selection.move(self.controller.scene, 1 if key in ("right", "j") else -1)
        elif key in ("q", " ", "enter") or steps_for_key(key, 1):
            super().press(key)
        else:
            if key not in _KEYS_THAT_KEEP_IT_OPEN:
                self.close()
            self.controller.main_mode.press(key)

    def hints(self) -> Hints:
        return [
            ("e", "edit"),
            ("↑↓", "scroll"),
            ("←→", "another"),
            ("d", "damage"),
            ("h", "heal"),
            ("x", "clear"),
            ("Esc", "back"),
        ]
