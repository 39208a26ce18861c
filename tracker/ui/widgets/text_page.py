"""A page of text to scroll through."""

from collections.abc import Callable

from tracker.ui.drawing.spans import Line, Picture
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.scrolling import more_text, steps_for_key


class TextPage(Mode):
    """Give it a function that makes its lines for a width, or override `lines`."""

    is_page = True

    def __init__(
        self, controller: Controller, title: str = "", make_lines: Callable[[int], list[Line]] | None = None
    ) -> None:
        super().__init__(controller)
        self.title = title
        self.top = 0
        self._make_lines = make_lines

    def lines(self, width: int) -> list[Line]:
        return self._make_lines(width) if self._make_lines else []

    @property
    def takes_text(self) -> bool:
        return False

    def press(self, key: str) -> None:
        if key in ("q", "?", "enter"):
            self.back()
            return
        steps = steps_for_key("pagedown" if key == " " else key, self.controller.page_height - 1)
        self.top = max(self.top + steps, 0)

    def hints(self) -> Hints:
        return [("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]

    def draw_page(self, width: int, height: int) -> Picture:
        lines = self.lines(width)
        self.top = min(self.top, max(len(lines) - height, 0))
        return Picture(lines[self.top : self.top + height], self.title, more_text(self.top, height, len(lines)))
