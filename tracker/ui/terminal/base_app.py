"""What the GM's app and the players' view share: the styles, keys in order, and a clean way out."""

import asyncio
import os
import signal
from contextlib import suppress

from textual import events
from textual.app import App

from tracker.storage import preferences
from tracker.ui.terminal.keyboard import keep_escape_apart, keys_of

THEMES = {"dark": "textual-dark", "light": "textual-light"}
_ENDING_SIGNALS = ("SIGTERM", "SIGINT", "SIGBREAK")


class BaseApp(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # it opens some frames after its key; ours is a mode like any other
    AUTO_FOCUS = None

    def __init__(self) -> None:
        keep_escape_apart()
        super().__init__()
        if "TEXTUAL_THEME" not in os.environ:
            self.theme = THEMES.get(preferences.read("theme"), THEMES["dark"])

    def get_css_variables(self) -> dict[str, str]:
        # A solid grey: the theme's own muted text is translucent, which a partial style cannot carry.
        return super().get_css_variables() | {"muted": "#8f96a0" if self.current_theme.dark else "#5c636e"}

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

    def _fatal_error(self) -> None:
        """Textual would print a traceback. `run_to_end` raises the fault instead, once the terminal is restored."""
        self._close_messages_no_wait()

    def run_to_end(self) -> None:
        self.run()
        if self._exception:
            raise self._exception

    def exit_on_signals(self) -> None:
        loop = asyncio.get_running_loop()
        for name in _ENDING_SIGNALS:
            if hasattr(signal, name) and not self.is_headless:
                with suppress(ValueError):  # not the main thread
                    signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(self.exit))
        if hasattr(signal, "SIGHUP") and not self.is_headless:
            signal.signal(signal.SIGHUP, lambda *_: loop.call_soon_threadsafe(self._hang_up))

    def _hang_up(self) -> None:
        """With the terminal gone, Textual would wait for ever to restore it, and keep the fight locked."""
        try:
            self.put_away()
        finally:
            os._exit(0)

    def put_away(self) -> None:
        """Saves what must not be lost."""
