"""One line of text being typed. Textual's Input takes the focus some frames late, and loses fast typing meanwhile."""

import re

from rich.cells import cell_len

from tracker import limits
from tracker.text import inert
from tracker.ui.drawing.spans import Line

_LAST_WORD = re.compile(r"\S*\s*$")
_NEXT_WORD = re.compile(r"\s*\S*")
# The search for a word's start looks back only this far, so that a huge pasted line stays quick to edit.
_LONGEST_WORD = 200


class LineEdit:
    def __init__(self, text: str = "", selected: bool = False) -> None:
        """Typing replaces a text that is selected."""
        self.text = text
        self.cursor = len(text)
        self._is_selected = selected and bool(text)

    def set(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)
        self._is_selected = False

    def select_all(self) -> None:
        self._is_selected = bool(self.text)

    def insert(self, text: str) -> None:
        if self._is_selected:
            self.set("")
        room = limits.LINE_LENGTH - len(self.text)
        self._replace(self.cursor, self.cursor, inert(text[:room]))

    def press(self, key: str) -> bool:
        """Handle a key, and return whether it was one that edits."""
        cursor, end, word_start = self.cursor, len(self.text), self._word_start()
        moves = {
            "left": max(cursor - 1, 0),
            "right": min(cursor + 1, end),
            "home": 0,
            "ctrl+a": 0,
            "end": end,
            "ctrl+e": end,
            "ctrl+left": word_start,
            "ctrl+right": self._word_end(),
        }
        cuts = {
            "backspace": (max(cursor - 1, 0), cursor),
            "delete": (cursor, cursor + 1),
            "ctrl+w": (word_start, cursor),
            "ctrl+u": (0, cursor),
            "ctrl+k": (cursor, end),
        }
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.cursor = moves[key]
            self._is_selected = False
        elif key in cuts:
            start, stop = (0, end) if self._is_selected else cuts[key]
            self._replace(start, stop, "")
        else:
            return False
        return True

    def _word_start(self) -> int:
        earliest = max(self.cursor - _LONGEST_WORD, 0)
        before_the_word = _LAST_WORD.sub("", self.text[earliest : self.cursor])
        return earliest + len(before_the_word)

    def _word_end(self) -> int:
        word = _NEXT_WORD.match(self.text, self.cursor)
        return word.end() if word else self.cursor

    def _replace(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.cursor = start + len(text)
        self._is_selected = False

    def draw(self, width: int) -> Line:
        """Draw the part of the text that is around the cursor."""
        before = self.text[max(self.cursor - width, 0) : self.cursor]
        while before and cell_len(before) >= width:
            before = before[1:]
        under = self.text[self.cursor : self.cursor + 1] or " "
        after = self.text[self.cursor + 1 : self.cursor + width]
        return [(before, "chosen" if self._is_selected else "typed"), (under, "cursor"), (after, "typed")]
