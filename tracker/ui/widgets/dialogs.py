"""Small docked dialogs: a choice by letter, and a line of text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.errors import TrackerError
from tracker.matching import choose_word
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import ClickSpot, Picture, wrap_line
from tracker.ui.state.controller import Controller, Hints, KeyClick, Mode

_MOST_QUESTION_LINES = 6
_MOST_NOTE_LINES = 4


class Reply(NamedTuple):
    key: str
    label: str
    run: Callable[[], None]


class Question(Mode):
    def __init__(
        self, controller: Controller, title: str, text: str, replies: Sequence[Reply], takes_enter: bool = True
    ) -> None:
        """A question that opens by itself should take no Enter, which may have been meant for something else."""
        super().__init__(controller)
        self._title = title
        self._text = text
        self._replies = replies
        self._index = 0 if takes_enter else None

    @property
    def takes_text(self) -> bool:
        return False

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            self._move(1 if key == "down" else -1)
            return
        reply = self._reply_for(key)
        if reply:
            self.close()
            reply.run()

    def _move(self, step: int) -> None:
        self._index = 0 if self._index is None else (self._index + step) % len(self._replies)

    def _reply_for(self, key: str) -> Reply | None:
        if key == "enter" and self._index is not None:
            return self._replies[self._index]
        return next((reply for reply in self._replies if reply.key == key), None)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "accept"), ("Esc", "leave it")]

    def draw_dock(self, width: int, max_height: int) -> Picture:
        lines = wrap_line([(self._text, "")], width)[:_MOST_QUESTION_LINES] if self._text else []
        spots = [ClickSpot(y, 0, width, KeyClick(reply.key)) for y, reply in enumerate(self._replies, len(lines))]
        for index, reply in enumerate(self._replies):
            key = f"Shift+{reply.key}" if reply.key.isupper() else reply.key
            lines.append([(f"{key}  ", "key"), (reply.label, "chosen" if index == self._index else "")])
        return Picture(lines, self._title, spots=spots)


class AskText(Mode):
    """If `accept` refuses what was typed, the reason shows in place and the text stays."""

    def __init__(
        self,
        controller: Controller,
        title: str,
        accept: Callable[[str], None],
        text: str = "",
        hint: str = "",
        options: Sequence[str] = (),
    ) -> None:
        super().__init__(controller)
        self._title = title
        self._accept = accept
        self._hint = hint
        self._options = options
        self._edit = LineEdit(text, selected=True)
        self._error = ""

    @property
    def text(self) -> str:
        return self._edit.text

    def set_text(self, text: str, hint: str) -> None:
        self._edit.set(text)
        self._hint = hint
        self._error = ""

    def press(self, key: str) -> None:
        self._error = ""
        if key == "enter":
            self._submit()
        elif key in ("tab", "down", "up") and self._options:
            self._cycle_options(-1 if key == "up" else 1)
        else:
            self._edit.press(key)

    def _cycle_options(self, step: int) -> None:
        index = self._options.index(self.text) if self.text in self._options else -1
        self._edit = LineEdit(self._options[(index + step) % len(self._options)], selected=True)

    def _submit(self) -> None:
        text = self.text.strip()
        meant = choose_word(text, self._options) if text else []
        try:
            self._accept(meant[0] if len(meant) == 1 else text)
        except TrackerError as error:
            self._error = str(error)
        else:
            self.close()

    def paste(self, text: str) -> None:
        self._edit.insert(text.strip())

    def hints(self) -> Hints:
        if self._options:
            return [("Enter", "accept"), ("Tab", "next choice"), ("Esc", "cancel")]
        return [("Enter", "accept"), ("Esc", "cancel")]

    def draw_dock(self, width: int, max_height: int) -> Picture:
        note = (self._error, "bad") if self._error else (self._hint or ", ".join(self._options), "muted")
        return Picture([self._edit.draw(width), *wrap_line([note], width)[:_MOST_NOTE_LINES]], self._title)
