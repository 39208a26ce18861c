"""Every use of Textual's private API. Check this file first when Textual is upgraded."""

import re
import sys
from collections.abc import Iterable, Iterator

from textual import constants
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message

if sys.platform == "win32":
    from textual.drivers import win32 as driver
else:
    from textual.drivers import linux_driver as driver

_ESCAPE = "\x1b"
# After Esc, this is the kitty protocol's way to say that Esc was the whole key.
_END_OF_ESCAPE_KEY = "[27u"
_ESCAPE_BEFORE_A_KEY = re.compile(r"\x1b(?=[^\[O])")
# A Mac's Option+Left, Right and Backspace are sent as Esc and another key. Each is given its kitty spelling here.
_WORD_KEYS = {
    "\x1bb": "\x1b[1;3D",
    "\x1b\x1b[D": "\x1b[1;3D",
    "\x1bf": "\x1b[1;3C",
    "\x1b\x1b[C": "\x1b[1;3C",
    "\x1b\x7f": "\x1b[127;3u",
    "\x1b\x08": "\x1b[127;3u",
}
_WORD_KEY = re.compile("|".join(map(re.escape, _WORD_KEYS)))
# Windows sends this for a key that has no character, such as Shift alone.
_NO_CHARACTER = "\0"


class AppWithoutTraceback(App[None]):
    """Textual prints a traceback for a fault. This app raises it instead, once the terminal is restored."""

    def __init__(self) -> None:
        super().__init__()
        # The canvas is the only widget, so the screen needs no room for Textual's tooltips or toasts.
        self._disable_tooltips = self._disable_notifications = True

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def run_to_end(self) -> None:
        self.run()
        if self._exception:
            raise self._exception


class _EscapeParser(XTermParser):
    """Textual takes Esc and the next key for one sequence: the Esc is then lost, or becomes `^` or Ctrl+Left."""

    _escape_is_pending = False

    def feed(self, data: str) -> Iterable[Message]:
        if not data:
            return super().feed(data)  # This tells the parser that the input has ended.
        data = _respell_word_keys(data.replace(_NO_CHARACTER, ""))
        if not data:
            return ()
        marked = _ESCAPE_BEFORE_A_KEY.sub(_ESCAPE + _END_OF_ESCAPE_KEY, data)
        if self._escape_is_pending and data[:1] not in "[O":
            marked = _END_OF_ESCAPE_KEY + marked
        self._escape_is_pending = data.endswith(_ESCAPE)
        return super().feed(marked)

    def tick(self) -> Iterator[Message]:
        for message in super().tick():
            self._escape_is_pending = False
            yield message


def _respell_word_keys(data: str) -> str:
    """One key arrives alone in its read, or repeated if it is held. Amid other keys, Esc and `b` are two keys."""
    has_other_keys = bool(_WORD_KEY.sub("", data))
    return data if has_other_keys else _WORD_KEY.sub(lambda found: _WORD_KEYS[found[0]], data)


def keep_escape_apart() -> None:
    """The drivers build their own parser, so it is replaced where they look for it."""
    if not constants.DISABLE_KITTY_KEY:
        driver.XTermParser = _EscapeParser  # type: ignore[attr-defined, misc, unused-ignore]
