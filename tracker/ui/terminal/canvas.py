"""The one widget. It shows a block of lines with the Line API, and decides nothing.

The panes are not widgets of their own: Textual lays the whole screen out again whenever a prompt docks or closes,
which made each such key several times slower.
"""

from collections.abc import Callable
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.text import inert
from tracker.ui.drawing.boxes import Block
from tracker.ui.drawing.spans import Line, Span

_ROLES = "bar bold muted good warn bad info accent key typed cursor chosen selected gone"
_PIECES_KEPT = 1000


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"canvas--{role}" for role in _ROLES.split()}
    ALLOW_SELECT = False

    class Pointed(Message):
        """A click, or a turn of the wheel."""

        def __init__(self, pane: str, value: object, wheel: int = 0, twice: bool = False) -> None:
            super().__init__()
            self.pane, self.value, self.wheel, self.twice = pane, value, wheel, twice

    def __init__(self, draw: Callable[[int, int], Block]) -> None:
        super().__init__()
        self._draw_block = draw
        self._block = Block([], 0, [])
        self._drawn_for = Size(0, 0)
        self._role_styles: dict[str, Style] = {}
        self._pieces: dict[tuple[Span, ...], list[Segment]] = {}

    def redraw(self) -> None:
        """Repaints only the rows that differ."""
        old, self._drawn_for = self._block.rows, self.size
        if self._drawn_for:
            self._block = self._draw_block(*self._drawn_for)
            if changed := [y for y, row in enumerate(self._block.rows) if old[y : y + 1] != [row]]:
                self.refresh(*(Region(0, y, self._drawn_for.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border or padding, so Textual's own pass over each line is skipped."""
        if self.size != self._drawn_for:
            self._drawn_for, self._block = self.size, self._draw_block(*self.size)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        width = self._drawn_for.width
        row = self._block.rows[y] if y < len(self._block.rows) else [[(" " * width, "")]]
        return Strip([segment for piece in row for segment in self._segments(piece)], width)

    def _segments(self, piece: Line) -> list[Segment]:
        key = tuple(piece)
        if key not in self._pieces:
            if len(self._pieces) > _PIECES_KEPT:
                self._pieces.clear()
            spans = ((text if text.isprintable() else inert(text), roles) for text, roles in piece if text)
            self._pieces[key] = [Segment(text, self._style(roles)) for text, roles in spans]
        return self._pieces[key]

    def _style(self, roles: str) -> Style:
        if roles not in self._role_styles:
            parts = (self.get_component_rich_style(f"canvas--{role}", partial=True) for role in roles.split())
            sample = [Segment(" ", sum(parts, self.rich_style))]
            for line_filter in self.get_line_filters():  # NO_COLOR is one
                sample = line_filter.apply(sample, self.background_colors[1])
            self._role_styles[roles] = sample[0].style or Style()
        return self._role_styles[roles]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles.clear()
        self._pieces.clear()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Pointed(*self._block.pointed_at(event.x, event.y), twice=event.chain > 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Pointed(self._block.pointed_at(event.x, event.y)[0], None, wheel=1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Pointed(self._block.pointed_at(event.x, event.y)[0], None, wheel=-1))
