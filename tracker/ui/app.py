"""The GM's app: it connects Textual's events to the controller, and the controller's pictures to the widgets."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from textual.app import ComposeResult

from tracker.storage import preferences
from tracker.ui import fight_files
from tracker.ui.panes.layout import Painter
from tracker.ui.state.controller import Controller
from tracker.ui.terminal.base_app import THEMES, BaseApp
from tracker.ui.terminal.canvas import Canvas

_POLL_SECONDS = 1.0
_AFTER_THE_FIRST_FRAME = 0.1  # seconds


class TrackerApp(BaseApp):
    TITLE = "Combat tracker"

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        controller.host = self
        self._canvas = Canvas(Painter(controller).screen)
        self._repaint_is_due = False

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_timer(_AFTER_THE_FIRST_FRAME, self._load_the_rest)
        self.set_interval(_POLL_SECONDS, self._poll)

    def _load_the_rest(self) -> None:
        """The fight is on the screen; what the keys will need is loaded while the GM takes it in."""
        from tracker.ui.actions import own_actions

        if self.controller.is_open:
            own_actions(self.controller.session.rules.id)

    # From Textual to the controller

    def handle_press(self, key: str) -> None:
        self.controller.press(key)
        self._changed()

    def handle_paste(self, text: str) -> None:
        self.controller.paste(text)
        self._changed()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        self.controller.point(event.pane, event.value, event.wheel, event.twice)
        self._changed()

    def _poll(self) -> None:
        if self.controller.idle():
            self._changed()

    def put_away(self) -> None:
        fight_files.put_away(self.controller)

    # What the controller asks of its host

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

    # From the controller to the screen

    def _changed(self) -> None:
        """A burst of keys is painted once, after the last."""
        if not self._repaint_is_due:
            self._repaint_is_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_is_due = False
        self._canvas.redraw()
