"""The whole screen at one size, read as text and clicked on."""

import re

from tracker.ui.drawing.spans import width_of
from tracker.ui.panes.layout import ScreenLayout


class Screen:
    def __init__(self, gm, width, height):
        self._controller = gm.controller
        self._layout = ScreenLayout(gm.controller)
        self._size = (width, height)

    def _draw(self):
        block = self._layout.draw_screen(*self._size)
        assert ({sum(map(width_of, row)) for row in block.rows}, len(block.rows)) == ({self._size[0]}, self._size[1])
        return block

    @property
    def lines(self):
        lines = ["".join(text for piece in row for text, _ in piece) for row in self._draw().rows]
        assert not any("fault of its own" in line for line in lines)
        return lines

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def single_spaced(self):
        return re.sub(" +", " ", self.text)

    def roles_of(self, words):
        """Every role with which these words are drawn, anywhere on the screen."""
        found = [roles for row in self._draw().rows for piece in row for text, roles in piece if words in text]
        assert found, f"{words!r} is not on the screen"
        return {role for roles in found for role in roles.split()}

    def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        self._controller.use_mouse(*self._draw().pane_and_value_at(line.index(words), y), 0, False)
