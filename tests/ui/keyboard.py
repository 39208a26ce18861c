"""The controller driven by keys and read as text, without Textual: quick enough to try every prompt."""

import re

from tests.table import Seen, seen_in
from tracker.rules.common.summary import described
from tracker.ui.drawing.spans import width_of
from tracker.ui.panes.layout import Painter
from tracker.ui.start import start_controller

NAMES = {"⏎": "enter", "⎋": "escape", "⇥": "tab", "⇤": "shift+tab", "⌫": "backspace"}
NAMES |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}


def keys(text):
    """`d7⏎` is three keys; any other is written as {ctrl+r}."""
    return [NAMES.get(key, key.strip("{}") if len(key) > 1 else key) for key in re.findall(r"\{[a-z+]+\}|.", text)]


class Keyboard:
    def __init__(self, fight=None, seed=1):
        self.controller = start_controller(fight, seed)
        self.controller.host = self
        self._painter = Painter(self.controller)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.controller.take(None)

    def leave(self):
        pass

    def switch_theme(self):
        pass

    def in_background(self, job):
        job()

    def wake(self):
        pass

    def type(self, text):
        for key in keys(text):
            self.controller.press(key)
        assert "fault of its own" not in self.controller.message
        return self

    def pane(self, name, width=76, height=20, faultless=True):
        screen = self._painter.screen(width + 4, height + 4)
        assert {sum(map(width_of, row)) for row in screen.rows} == {width + 4}
        picture = self._painter.picture(name, width, height // 2 if name == "dock" else height)
        lines = ("".join(text for text, _ in line).rstrip() for line in picture.lines)
        text = "\n".join([picture.title, *lines, picture.subtitle])
        assert not faultless or "fault of its own" not in text
        return text

    @property
    def dock(self):
        self.pane("dock")  # the odds come in after the first drawing
        return self.pane("dock")

    @property
    def page(self):
        return self.pane("page")

    @property
    def is_on_main_screen(self):
        return len(self.controller.modes) == 1

    @property
    def fight(self):
        return Seen(described(self.controller.scene, self.controller.session.name))

    def __getitem__(self, name):
        return seen_in(self.controller.session, name)
