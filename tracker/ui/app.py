"""The GM's app. It hands Textual's events to the controller, and repaints the canvas afterwards."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from tracker.storage import preferences
from tracker.ui.pages import fight_files
from tracker.ui.panes.layout import ScreenLayout
from tracker.ui.state.controller import Controller
from tracker.ui.terminal.base_app import THEMES, BaseApp
from tracker.ui.terminal.canvas import Canvas

_POLL_SECONDS = 1.0


class TrackerApp(BaseApp):
    TITLE = "Combat tracker"

    def __init__(self, controller: Controller) -> None:
        super().__init__(ScreenLayout(controller).draw_screen)
        self.controller = controller
        controller.host = self
        self._repaint_is_due = False

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self._poll)

    # From Textual to the controller

    def handle_press(self, key: str) -> None:
        self.controller.press(key)
        self._schedule_repaint()

    def handle_paste(self, text: str) -> None:
        self.controller.paste(text)
        self._schedule_repaint()

    def on_canvas_mouse_used(self, event: Canvas.MouseUsed) -> None:
        self.controller.use_mouse(event.pane, event.value, event.wheel, event.is_double)
        self._schedule_repaint()

    def _poll(self) -> None:
        if self.controller.poll():
            self._schedule_repaint()

    def save_before_exit(self) -> None:
        fight_files.close_before_exit(self.controller)

    # What the controller asks of its host

    def leave(self) -> None:
        self.exit()

    def switch_theme(self) -> None:
        name = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[name]
        preferences.write("theme", name)

    def run_in_background(self, job: Callable[[], None]) -> None:
        Thread(target=job, daemon=True).start()

    def request_repaint(self) -> None:
        # The app may have closed while a background job ran.
        with suppress(RuntimeError):
            self.call_later(self._schedule_repaint)

    # Painting

    def _schedule_repaint(self) -> None:
        """A burst of keys is painted once, after the last."""
        if not self._repaint_is_due:
            self._repaint_is_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_is_due = False
        self.canvas.redraw()
