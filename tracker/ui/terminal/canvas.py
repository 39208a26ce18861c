"""The one widget, which is the whole screen. It shows a block of lines with the Line API, and decides nothing.

The panes are not widgets of their own, because Textual would lay the whole screen out again whenever a prompt opens
or closes. That makes each such key several times slower.
"""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.theme import Theme

from tracker.text import inert
from tracker.ui.drawing.boxes import Block
from tracker.ui.drawing.spans import Line, Span
from tracker.ui.terminal.roles import role_styles, with_gaps_joined

_MOST_CACHED_PIECES = 1000


class Canvas(Screen[None], inherit_css=False):
    ALLOW_SELECT = False

    class MouseUsed(Message):
        """A click, or a turn of the wheel: 1 is down and -1 is up."""

        def __init__(self, pane: str, value: object, wheel: int = 0, is_double: bool = False) -> None:
            super().__init__()
            self.pane = pane
            self.value = value
            self.wheel = wheel
            self.is_double = is_double

    def __init__(self, draw_block: Callable[[int, int], Block]) -> None:
        super().__init__()
        self._draw_block = draw_block
        self._block = Block([], 0, [])
        self._drawn_size = Size(0, 0)
        self._role_styles: dict[str, Style] = {}
        self._style_cache: dict[str, Style] = {}
        self._segment_cache: dict[tuple[Span, ...], list[Segment]] = {}

    def redraw(self) -> None:
        """Draw the block again, and repaint only the rows that differ."""
        self._drawn_size = self.size
        if not self._drawn_size:
            return
        old_rows = self._block.rows
        self._block = self._draw_block(*self._drawn_size)
        changed = [y for y, row in enumerate(self._block.rows) if y >= len(old_rows) or row != old_rows[y]]
        if changed:
            self.refresh(*(Region(0, y, self._drawn_size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvas has no border or padding, so Textual's own pass over each line is skipped."""
        if self.size != self._drawn_size:
            self._drawn_size = self.size
            self._block = self._draw_block(*self.size)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        width = self._drawn_size.width
        row = self._block.rows[y] if y < len(self._block.rows) else [[(" " * width, "")]]
        return Strip([segment for piece in row for segment in self._segments_of(piece)], width)

    def _segments_of(self, piece: Line) -> list[Segment]:
        key = tuple(piece)
        if key not in self._segment_cache:
            if len(self._segment_cache) > _MOST_CACHED_PIECES:
                self._segment_cache.clear()
            segments = (self._segment_of(text, roles) for text, roles in with_gaps_joined(piece))
            self._segment_cache[key] = list(Segment.simplify(segments))
        return self._segment_cache[key]

    def _segment_of(self, text: str, roles: str) -> Segment:
        return Segment(text if text.isprintable() else inert(text), self._style_of(roles))

    def _style_of(self, roles: str) -> Style:
        if roles not in self._style_cache:
            self._role_styles = self._role_styles or role_styles(self.app.theme_variables, self.app.current_theme.dark)
            style = Style.chain(*(self._role_styles[role] for role in ("plain", *roles.split())))
            # Textual honors NO_COLOR by a line filter, so the filters are applied to a sample of the style.
            sample = [Segment(" ", style)]
            for line_filter in self.get_line_filters():
                sample = line_filter.apply(sample, Color.parse(self.app.theme_variables["background"]))
            self._style_cache[roles] = sample[0].style or Style()
        return self._style_cache[roles]

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._restyle)

    def _restyle(self, theme: Theme) -> None:
        self._role_styles.clear()
        self._style_cache.clear()
        self._segment_cache.clear()
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        pane, value = self._block.pane_and_value_at(event.x, event.y)
        self.post_message(self.MouseUsed(pane, value, is_double=event.chain > 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._post_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._post_wheel(event, -1)

    def _post_wheel(self, event: events.MouseEvent, wheel: int) -> None:
        pane, _ = self._block.pane_and_value_at(event.x, event.y)
        self.post_message(self.MouseUsed(pane, None, wheel))
