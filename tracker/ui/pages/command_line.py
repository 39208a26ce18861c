"""The `:` line: the command language, with completion, history and errors in place."""

from functools import partial
from typing import NamedTuple

from tracker.commands.completion import completions
from tracker.commands.parser import is_blank
from tracker.errors import TrackerError
from tracker.matching import shared_start
from tracker.text import counted
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    chip_lines_around,
    clip_text,
    pad_lines,
    width_of,
    wrap_line,
)
from tracker.ui.state.controller import Controller, Hints, Mode

_WORDS_THAT_QUIT = ("q", "quit", "wq")
_MOST_ERROR_LINES = 4
_LEAST_HEIGHT = 3
_MOST_PASTED_LINES_SHOWN = 5


class _TabCycle(NamedTuple):
    """The completions that Tab steps through while it is pressed again and again."""

    text_before: str
    words: list[str]
    current: int


class CommandLine(Mode):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._edit = LineEdit()
        self._error = ""
        self._history_index = len(controller.command_history)
        # This keeps the unfinished line while older ones are recalled.
        self._unfinished = ""
        self._cycle: _TabCycle | None = None
        # These were pasted after the line that is being edited, and wait for Enter as it does.
        self._later_lines: list[str] = []

    def press(self, key: str) -> None:
        self._error = ""
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key == "enter":
            if self._run_all_lines():
                self.close()
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        else:
            self._edit.press(key)

    def paste(self, text: str) -> None:
        """Nothing runs until Enter, however many lines there are."""
        first, *later = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if self._later_lines:
            self._later_lines += [line for line in (first, *later) if line.strip()]
        else:
            self._edit.insert(first)
            self._later_lines = [line for line in later if line.strip()]

    def _run_all_lines(self) -> bool:
        """Run them as a script does, and return whether all ran. A bad one stays to be mended, with those after it."""
        while self._run_line():
            if not self._later_lines:
                return True
            self._edit.insert(self._later_lines.pop(0))
        return False

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, str):
            text = self._cycle.text_before if self._cycle else self._edit.text
            start = len(text) if self._cycle else completions(self.controller.scene, text)[0]
            self._cycle = None
            self._edit.set(text[:start] + (value if value.endswith("=") else f"{value} "))
        super().use_mouse(value, wheel, is_double)

    def _run_line(self) -> bool:
        """Run what is typed, and return whether another line may follow."""
        line = self._edit.text.strip()
        if line in _WORDS_THAT_QUIT:
            self.close()
            self.controller.main_mode.press("q")
            return False
        if not is_blank(line):
            self._remember(line)
            try:
                self.controller.apply(partial(self.controller.session.run_line, line))
            except TrackerError as error:
                self._error = str(error)
                return False
        self._edit.set("")
        return True

    def _remember(self, line: str) -> None:
        history = self.controller.command_history
        if not history or history[-1] != line:
            history.append(line)
        self._history_index = len(history)

    def _recall(self, step: int) -> None:
        history = self.controller.command_history
        if self._history_index >= len(history):
            self._unfinished = self._edit.text
        self._history_index = min(max(self._history_index + step, 0), len(history))
        self._edit.set(history[self._history_index] if self._history_index < len(history) else self._unfinished)

    def _complete(self, step: int) -> None:
        """Complete as far as all the words agree. Where that adds nothing, step through them."""
        if self._cycle:
            self._show_cycle(self._cycle._replace(current=(self._cycle.current + step) % len(self._cycle.words)))
            return
        text = self._edit.text
        start, words, _ = completions(self.controller.scene, text)
        shared = shared_start(words)
        if len(words) == 1:
            self._edit.set(text[:start] + (shared if shared.endswith("=") else f"{shared} "))
        elif len(shared) > len(text) - start:
            self._edit.set(text[:start] + shared)
        elif words:
            self._show_cycle(_TabCycle(text[:start], words, 0 if step > 0 else len(words) - 1))

    def _show_cycle(self, cycle: _TabCycle) -> None:
        self._cycle = cycle
        self._edit.set(cycle.text_before + cycle.words[cycle.current])

    def hints(self) -> Hints:
        run = f"run {len(self._later_lines) + 1} lines" if self._later_lines else "run"
        return [("Enter", run), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]

    def draw_dock(self, width: int, max_height: int) -> Picture:
        lines: list[Line] = [[(": ", "key"), *self._edit.draw(width - 2)]]
        lines += self._waiting_lines(width, max_height - _LEAST_HEIGHT)
        spots = []
        if self._error:
            lines += wrap_line([(self._error, "bad")], width)[:_MOST_ERROR_LINES]
        elif not self._later_lines:
            lines += self._completion_lines(width)
            spots = _word_spots(lines[1], row=1)
        return Picture(pad_lines(lines, _LEAST_HEIGHT), "Command", spots=spots)

    def _waiting_lines(self, width: int, room: int) -> list[Line]:
        shown = self._later_lines[: max(min(room, _MOST_PASTED_LINES_SHOWN), 0)]
        lines: list[Line] = [[(": ", "muted"), (clip_text(line, width - 2), "")] for line in shown]
        if len(shown) < len(self._later_lines):
            lines.append([(f"  and {counted(len(self._later_lines) - len(shown), 'more line')}", "muted")])
        return lines

    def _completion_lines(self, width: int) -> list[Line]:
        _, words, usage = completions(self.controller.scene, self._edit.text)
        current = None
        if self._cycle:
            words, current = self._cycle.words, self._cycle.current
        chips = [[(word, "chosen" if index == current else "info")] for index, word in enumerate(words)]
        return [*pad_lines(chip_lines_around(chips, current or 0, width, 1), 1), [(clip_text(usage, width), "muted")]]


def _word_spots(line: Line, row: int) -> list[ClickSpot]:
    """The gaps between the words are muted, and the words are not."""
    return [
        ClickSpot(row, width_of(line[:index]), width_of(line[: index + 1]), text)
        for index, (text, role) in enumerate(line)
        if role in ("info", "chosen")
    ]
