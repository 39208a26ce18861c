"""The one widget: it draws a picture with the Line API, and decides nothing."""

from collections.abc import Callable
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.text import inert
from tracker.ui.spans import Line, Picture

_ROLES = "bold muted good warn bad info accent key typed cursor chosen selected gone"


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"canvas--{role}" for role in _ROLES.split()}
    ALLOW_SELECT = False

    class Pointed(Message):
        """A click on a spot, or a turn of the wheel."""

        def __init__(self, pane: str, value: object = None, wheel: int = 0, twice: bool = False) -> None:
            super().__init__()
            self.pane, self.value, self.wheel, self.twice = pane, value, wheel, twice

    def __init__(self, id: str, draw: Callable[[str, int, int], Picture]) -> None:
        super().__init__(id=id)
        self._draw_picture = draw
        self.picture = Picture([])
        self._drawn_for = Size(0, 0)
        self._role_styles: dict[str, Style] = {}
        self._strips: dict[int, tuple[Line, Strip]] = {}

    def redraw(self, size: Size | None = None) -> None:
        """Repaints only the lines that differ."""
        old, self._drawn_for = self.picture, size or self.size
        if not self._drawn_for.width:
            return
        self.picture = new = self._draw_picture(self.id or "", *self._drawn_for)
        if old.title != new.title:
            self.border_title = Content(inert(new.title))
        if old.subtitle != new.subtitle:
            self.border_subtitle = Content(inert(new.subtitle))
        rows = range(max(len(old.lines), len(new.lines)))
        if changed := [y for y in rows if old.lines[y : y + 1] != new.lines[y : y + 1]]:
            self.refresh(*(Region(0, y, self._drawn_for.width, 1) for y in changed))

    def forget(self) -> None:
        """For a hidden pane, which is drawn anew when it comes back."""
        self._drawn_for = Size(0, 0)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_for:
            self.redraw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, width = self.picture.lines[y] if y < len(self.picture.lines) else [], self._drawn_for.width
        drawn = self._strips.get(y)
        if drawn is None or drawn[0] != line or drawn[1].cell_length != width:
            segments = [
                Segment(text if text.isprintable() else inert(text), self._style(roles)) for text, roles in line if text
            ]
            drawn = self._strips[y] = line, Strip(segments).adjust_cell_length(width, self._style("")).simplify()
        return drawn[1]

    def _style(self, roles: str) -> Style:
        if roles not in self._role_styles:
            parts = (self.get_component_rich_style(f"canvas--{role}", partial=True) for role in roles.split())
            self._role_styles[roles] = sum(parts, self.rich_style)
        return self._role_styles[roles]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles.clear()
        self._strips.clear()

    def on_click(self, event: events.Click) -> None:
        if at := event.get_content_offset(self):
            for spot in self.picture.spots:
                if spot.row == at.y and spot.start <= at.x < spot.end:
                    self.post_message(self.Pointed(self.id or "", spot.value, twice=event.chain > 1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pointed(self.id or "", wheel=1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pointed(self.id or "", wheel=-1))
