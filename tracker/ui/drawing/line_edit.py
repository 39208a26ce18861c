"""One line of text being typed. Textual's Input takes the focus some frames late, and loses fast typing meanwhile."""

import re

from rich.cells import cell_len

from tracker import limits
from tracker.text import inert
from tracker.ui.drawing.spans import Line


class LineEdit:
    def __init__(self, text: str = "", selected: bool = False) -> None:
        self.text = text
        self.cursor = len(text)
        self._selected = selected and bool(text)  # typing replaces it

    def set(self, text: str) -> None:
        self.text, self.cursor, self._selected = text, len(text), False

    def select_all(self) -> None:
        self._selected = bool(self.text)

    def insert(self, text: str) -> None:
        if self._selected:
            self.set("")
        text = inert(text[: limits.LINE_LENGTH - len(self.text)])
        self._replace(self.cursor, self.cursor, text)

    def press(self, key: str) -> bool:
        """Whether it was a key that edits."""
        at, end = self.cursor, len(self.text)
        word = len(re.sub(r"\S*\s*$", "", self.text[max(at - 200, 0) : at])) + max(at - 200, 0)
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end, "ctrl+left": word}
        cuts = {
            "backspace": (at - 1, at),
            "delete": (at, at + 1),
            "ctrl+w": (word, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
        }
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.cursor, self._selected = min(max(moves[key], 0), end), False
        elif key in cuts:
            start, stop = (0, end) if self._selected else cuts[key]
            self._replace(max(start, 0), stop, "")
        else:
            return False
        return True

    def _replace(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.cursor, self._selected = start + len(text), False

    def drawn(self, width: int = 60) -> Line:
        """The part around the cursor."""
        before = self.text[max(self.cursor - width, 0) : self.cursor]
        while cell_len(before) >= width > 0:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 : self.cursor + width]
        return [(before, "chosen" if self._selected else "typed"), (under or " ", "cursor"), (after, "typed")]
