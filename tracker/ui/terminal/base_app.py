"""What the GM's app and the players' view share: the styles, keys in order, and a clean way out."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from textual import events

from tracker.storage import preferences
from tracker.ui.drawing.boxes import Block
from tracker.ui.terminal.canvas import Canvas
from tracker.ui.terminal.console_close import on_console_close
from tracker.ui.terminal.internals import AppWithoutTraceback, keep_escape_apart
from tracker.ui.terminal.keyboard import keys_of

THEMES = {"dark": "textual-dark", "light": "textual-light"}
# Not every system has all of these.
_ENDING_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")
# Windows allows a program this long after its console is closed.
_SECONDS_TO_CLOSE = 5


class BaseApp(AppWithoutTraceback, inherit_css=False):
    """Textual's own styles are for widgets that are not used here. Ours are in `roles.py`."""

    # Textual's palette opens some frames after its key, and would lose what is typed meanwhile.
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, draw_block: Callable[[int, int], Block]) -> None:
        keep_escape_apart()
        super().__init__()
        self.canvas = Canvas(draw_block)
        if "TEXTUAL_THEME" not in os.environ:
            self.theme = THEMES.get(preferences.read("theme"), THEMES["dark"])

    def get_default_screen(self) -> Canvas:
        return self.canvas

    async def on_event(self, event: events.Event) -> None:
        """Every key is handled here, to the end, before the next is looked at. No widget has the focus."""
        if isinstance(event, events.Key):
            for key in keys_of(event):
                self.handle_press(key)
        elif isinstance(event, events.Paste):
            self.handle_paste(event.text)
        else:
            await super().on_event(event)

    def handle_press(self, key: str) -> None:
        raise NotImplementedError

    def handle_paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def save_before_exit(self) -> None:
        """A subclass saves here what must not be lost when the terminal goes away."""

    def run_to_end(self) -> None:
        with on_console_close(self._wait_for_last_save):
            super().run_to_end()

    def _wait_for_last_save(self) -> None:
        """The app's own thread saves, between two keys, and then ends the process."""
        self.call_later(self._exit_without_terminal)
        time.sleep(_SECONDS_TO_CLOSE)

    def exit_on_signals(self) -> None:
        if self.is_headless:
            return
        loop = asyncio.get_running_loop()
        for name in _ENDING_SIGNALS:
            if hasattr(signal, name):
                # Only the main thread may set a handler.
                with suppress(ValueError):
                    signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(self.exit))
        if hasattr(signal, "SIGHUP"):
            signal.signal(signal.SIGHUP, lambda *_: loop.call_soon_threadsafe(self._exit_without_terminal))

    def _exit_without_terminal(self) -> None:
        """With the terminal gone, Textual would wait for ever to restore it, and keep the fight locked."""
        try:
            self.save_before_exit()
        finally:
            os._exit(0)
