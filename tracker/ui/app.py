"""The GM's app: it connects Textual's events to the desk, and the desk's pictures to the widgets."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size

from tracker.storage import preferences
from tracker.ui import files
from tracker.ui.canvas import Canvas
from tracker.ui.desk import Desk
from tracker.ui.frame import THEMES, Frame
from tracker.ui.layout import Layout, Painter

_PANES = ("header", "initiative", "cards", "log", "page", "dock", "footer")
_POLL_SECONDS = 1.0


class TrackerApp(Frame):
    TITLE = "Combat tracker"

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        desk.host = self
        self._painter = Painter(desk)
        self._panes = {id: Canvas(id, self._painter.picture) for id in _PANES}
        self._body = Container(*(self._panes[id] for id in ("initiative", "cards", "log")), id="body")
        self._arrangement: Layout | None = None
        self._repaint_is_due = False

    def compose(self) -> ComposeResult:
        self._arrange(self.size)
        yield from (self._panes["header"], self._body, *(self._panes[id] for id in ("page", "dock", "footer")))

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self._poll)

    # From Textual to the desk

    def handle_press(self, key: str) -> None:
        self.desk.press(key)
        self._changed()

    def handle_paste(self, text: str) -> None:
        self.desk.paste(text)
        self._changed()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        self.desk.point(event.pane, event.value, event.wheel, event.twice)
        self._changed()

    def on_resize(self, event: events.Resize) -> None:
        self._repaint(event.size)

    def _poll(self) -> None:
        if self.desk.idle():
            self._changed()

    def put_away(self) -> None:
        files.put_away(self.desk)

    # What the desk asks of its host

    def leave(self) -> None:
        self.exit()

    def switch_theme(self) -> None:
        name = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[name]
        preferences.write("theme", name)

    def in_background(self, job: Callable[[], None]) -> None:
        Thread(target=job, daemon=True).start()

    def wake(self) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the app has closed meanwhile
            self.call_later(self._changed)

    # From the desk to the screen

    def _changed(self) -> None:
        """A burst of keys is painted once, after the last."""
        if not self._repaint_is_due:
            self._repaint_is_due = True
            self.call_later(self._repaint)

    def _repaint(self, size: Size | None = None) -> None:
        self._repaint_is_due = False
        before = self._arrangement
        layout = self._arrange(size or self.size)
        for id, pane in self._panes.items():
            if id not in layout.shown or (layout != before and id != "header"):
                pane.forget()
                pane.refresh()
            else:
                pane.redraw()

    def _arrange(self, size: Size) -> Layout:
        layout = self._painter.layout(*size)
        if layout != self._arrangement:
            self._arrangement = layout
            if self._body.has_class("wide") != layout.wide:
                self._body.set_class(layout.wide, "wide")
            self._body.display = "cards" in layout.shown
            self._body.styles.grid_rows = (
                f"1fr {layout.log_height}" if "log" in layout.shown and not layout.wide else "1fr"
            )
            for id in ("log", "page", "dock"):
                self._panes[id].display = id in layout.shown
            self._panes["dock"].styles.height = layout.dock_height
            self._panes["footer"].styles.height = layout.footer_height
        return layout
