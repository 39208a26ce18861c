"""Drives the controller by keys and reads the panes as text. Without Textual, it is quick enough for every prompt."""

import re

from tests.table import Seen, seen_in
from tracker.rules.common.summary import fight_json
from tracker.ui.drawing.spans import width_of
from tracker.ui.panes.layout import ScreenLayout
from tracker.ui.prompt.odds import sampled as sampled_odds
from tracker.ui.start import start_controller

# Background jobs are run at once here, so a full sample would hold up every key of a spell's prompt.
sampled_odds.TRIES = 3
sampled_odds.REST_SECONDS = 0

NAMES = {"⏎": "enter", "⎋": "escape", "⇥": "tab", "⇤": "shift+tab", "⌫": "backspace"}
NAMES |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}


def keys(text):
    """`d7⏎` is three keys. A key with no symbol is written in braces, as {ctrl+r}."""
    return [NAMES.get(symbol, name or symbol) for name, symbol in re.findall(r"\{([a-z+]+)\}|(.)", text)]


class Keyboard:
    def __init__(self, fight=None, seed=1):
        self.controller = start_controller(fight, seed)
        self.controller.host = self
        self._layout = ScreenLayout(self.controller)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.controller.set_session(None)

    def leave(self):
        pass

    def switch_theme(self):
        pass

    def run_in_background(self, job):
        job()

    def request_repaint(self):
        pass

    def type(self, text):
        for key in keys(text):
            self.controller.press(key)
        assert "fault of its own" not in self.controller.message
        return self

    def pane(self, name, width=76, height=20, faultless=True):
        screen = self._layout.draw_screen(width + 4, height + 4)
        assert {sum(map(width_of, row)) for row in screen.rows} == {width + 4}
        picture = self._layout.draw_pane(name, width, height // 2 if name == "dock" else height)
        lines = ("".join(text for text, _ in line).rstrip() for line in picture.lines)
        text = "\n".join([picture.title, *lines, picture.subtitle])
        assert not faultless or "fault of its own" not in text
        return text

    @property
    def dock(self):
        self.pane("dock")  # The odds come in after the first drawing.
        return self.pane("dock")

    @property
    def full_log(self):
        """The text and the steps of every entry, which the pane gives in short."""
        actions = reversed(list(self.controller.session.actions()))
        return "\n".join(text for action in actions for entry in action.log for text in (entry.text, *entry.steps))

    @property
    def page(self):
        return self.pane("page")

    @property
    def is_on_main_screen(self):
        return self.controller.is_on_main_screen

    @property
    def fight(self):
        return Seen(fight_json(self.controller.scene, self.controller.session.name))

    def __getitem__(self, name):
        return seen_in(self.controller.session, name)
