"""Small docked dialogs: a choice by letter, and a line of text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.errors import TrackerError
from tracker.text import folded
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, wrapped
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.list_completion import completed, offers


class Reply(NamedTuple):
    key: str
    label: str
    run: Callable[[], None]


class Question(Mode):
    def __init__(
        self, controller: Controller, title: str, text: str, replies: Sequence[Reply], takes_enter: bool = True
    ) -> None:
        """One that opens by itself takes no Enter, which may have been meant for something else."""
        super().__init__(controller)
        self._title, self._text, self._replies = title, text, replies
        self._at = 0 if takes_enter else None

    def press(self, key: str) -> None:
        chosen = next((reply for reply in self._replies if reply.key == key), None)
        if key in ("up", "down"):
            self._at = 0 if self._at is None else (self._at + (1 if key == "down" else -1)) % len(self._replies)
        elif key == "enter" and self._at is not None:
            chosen = self._replies[self._at]
        if chosen:
            self.close()
            chosen.run()

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "accept"), ("Esc", "leave it")]

    def dock(self, width: int, most: int) -> Picture:
        lines = wrapped([(self._text, "")], width)[:6] if self._text else []
        for at, reply in enumerate(self._replies):
            lines.append(
                [
                    (f"{'Shift+' * reply.key.isupper()}{reply.key}  ", "key"),
                    (reply.label, "chosen" if at == self._at else ""),
                ]
            )
        return Picture(lines, self._title)


class AskText(Mode):
    """If what was typed is refused, the reason shows in place and the text stays."""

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
        self._title, self._accept, self._hint, self._options = title, accept, hint, options
        self._edit = LineEdit(text, selected=True)
        self._error = ""

    @property
    def text(self) -> str:
        return self._edit.text

    def replace(self, text: str, hint: str) -> None:
        self._edit.set(text)
        self._hint, self._error = hint, ""

    def press(self, key: str) -> None:
        self._error = ""
        if key == "enter":
            self._submit()
        elif key in ("tab", "down", "up") and self._options:
            at = self._options.index(self._edit.text) if self._edit.text in self._options else -1
            self._edit = LineEdit(self._options[(at + (-1 if key == "up" else 1)) % len(self._options)], selected=True)
        else:
            self._edit.press(key)

    def _submit(self) -> None:
        text = self._edit.text.strip()
        meant = [each for each in self._options if text and folded(each).startswith(folded(text))]
        try:
            self._accept(meant[0] if len(meant) == 1 else text)
        except TrackerError as error:
            self._error = str(error)
        else:
            self.close()

    def paste(self, text: str) -> None:
        self._edit.insert(text.strip())

    def hints(self) -> Hints:
        return [("Enter", "accept"), *([("Tab", "next choice")] if self._options else []), ("Esc", "cancel")]

    def dock(self, width: int, most: int) -> Picture:
        note: Line = [(self._error, "bad")] if self._error else [(self._hint or ", ".join(self._options), "muted")]
        return Picture([self._edit.drawn(width), *wrapped(note, width)[:4]], self._title)


class AskList(AskText):
    """A list with commas, whose entries are completed from a catalog. What is there already is added to."""

    def __init__(
        self,
        controller: Controller,
        title: str,
        accept: Callable[[str], None],
        text: str,
        hint: str,
        catalog: Sequence[str],
    ) -> None:
        super().__init__(controller, title, lambda typed: accept(completed(catalog, typed)))
        self._catalog, self._example = catalog, hint
        self._show(f"{text}, " if text else "")

    def press(self, key: str) -> None:
        found = offers(self._catalog, self.text)
        if key == "tab" and found:
            self._show(f"{self.text.rpartition(',')[0]}, {found[0]}, ".lstrip(", "))
            return
        super().press(key)
        self._hint = self._offered()

    def _show(self, text: str) -> None:
        self._edit.set(text)
        self._hint = self._offered()

    def _offered(self) -> str:
        return " · ".join(offers(self._catalog, self.text)) or f"Not listed. For example: {self._example}"

    def hints(self) -> Hints:
        return [("Enter", "accept"), ("Tab", "complete"), (",", "another"), ("Ctrl+U", "empty it"), ("Esc", "cancel")]
