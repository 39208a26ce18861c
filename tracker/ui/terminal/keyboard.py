"""Keys as the modes get them: a character, or a name such as `enter`; and Esc kept apart from what follows it."""

import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE = "\x1b"
_UNMISTAKABLE = "[27u"  # after Esc, the kitty protocol's way to say that Esc was the whole key
_ALONE = re.compile(r"\x1b(?=[^\[O])")
_SAME_AS = {"ctrl+h": "backspace", "ctrl+j": "enter", "ctrl+m": "enter", "ctrl+i": "tab"}


def keys_of(event: events.Key) -> list[str]:
    character = event.character if event.character and event.character.isprintable() else None
    if event.key.startswith("alt+"):
        return ["escape", character or event.key.removeprefix("alt+")]
    return [character or _SAME_AS.get(event.key, event.key)]


class BurstParser(XTermParser):
    """Textual takes Esc and the next key for one sequence: the Esc is then lost, or becomes `^` or Ctrl+Left."""

    _escape_is_pending = False

    def feed(self, data: str) -> Iterable[Message]:
        lead = _UNMISTAKABLE if self._escape_is_pending and data[:1] not in "[O" else ""
        self._escape_is_pending = data.endswith(_ESCAPE)
        return super().feed(lead + _ALONE.sub(_ESCAPE + _UNMISTAKABLE, data))

    def tick(self) -> Iterator[Message]:
        for message in super().tick():
            self._escape_is_pending = False
            yield message


def keep_escape_apart() -> None:
    """The drivers build their own parser, so it is replaced where they look for it."""
    if not constants.DISABLE_KITTY_KEY:
        driver = import_module("textual.drivers.win32" if sys.platform == "win32" else "textual.drivers.linux_driver")
        vars(driver)["XTermParser"] = BurstParser
