"""The `:` line: the command language, with completion, history and errors in place."""

from functools import partial
from os.path import commonprefix

from tracker.commands.completion import completions
from tracker.commands.parser import is_blank
from tracker.errors import TrackerError
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, clipped, flowed, wrapped
from tracker.ui.state.controller import Controller, Hints, Mode


class CommandLine(Mode):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._edit = LineEdit()
        self._error = ""
        self._recalled = len(controller.lines_typed)
        self._draft = ""
        self._cycle: tuple[str, list[str], int] | None = None  # while Tab is pressed again and again

    def press(self, key: str) -> None:
        cycle, self._cycle, self._error = self._cycle, None, ""
        if key == "enter":
            self._run()
        elif key in ("tab", "shift+tab"):
            self._complete(cycle, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        else:
            self._edit.press(key)

    def paste(self, text: str) -> None:
        """Several lines run as a script does, up to the first bad one."""
        *whole, rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in whole:
            self._edit.insert(line)
            if not self._run(stay=True):
                return
        self._edit.insert(rest)

    def _run(self, stay: bool = False) -> bool:
        line, typed = self._edit.text.strip(), self.controller.lines_typed
        if line in ("q", "quit", "wq"):
            self.close()
            self.controller.modes[0].press("q")
            return False
        if not is_blank(line):
            if line not in typed[-1:]:
                typed.append(line)
            self._recalled = len(typed)
            try:
                self.controller.do(partial(self.controller.session.run_line, line))
            except TrackerError as error:
                self._error = str(error)
                return False
        self._edit.set("")
        if not stay:
            self.close()
        return True

    def _recall(self, step: int) -> None:
        typed = self.controller.lines_typed
        if self._recalled >= len(typed):
            self._draft = self._edit.text
        self._recalled = min(max(self._recalled + step, 0), len(typed))
        self._edit.set(typed[self._recalled] if self._recalled < len(typed) else self._draft)

    def _complete(self, cycle: tuple[str, list[str], int] | None, step: int) -> None:
        text = self._edit.text
        if cycle is None:
            start, candidates, _ = completions(self.controller.scene, text)
            if len(candidates) == 1:
                self._edit.set(text[:start] + candidates[0] + " " * (not candidates[0].endswith("=")))
            elif len(shared := commonprefix(candidates)) > len(text) - start:  # noqa: RUF071
                self._edit.set(text[:start] + shared)
            elif candidates:
                cycle = text[:start], candidates, -1 if step > 0 else 0
        if cycle:
            lead, candidates, at = cycle
            self._cycle = lead, candidates, (at + step) % len(candidates)
            self._edit.set(lead + candidates[self._cycle[2]])

    def hints(self) -> Hints:
        return [("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]

    def dock(self, width: int, most: int) -> Picture:
        lines: list[Line] = [[(": ", "key"), *self._edit.drawn(width - 2)]]
        if self._error:
            lines += wrapped([(self._error, "bad")], width)[:4]
        else:
            _, candidates, usage = completions(self.controller.scene, self._edit.text)
            candidates, at = self._cycle[1:] if self._cycle else (candidates, -1)
            chips, rows = flowed(
                [[(each, "chosen" if place == at else "info")] for place, each in enumerate(candidates)], width
            )
            lines += [chips[rows[max(at, 0)]] if chips else [], [(clipped(usage, width), "muted")]]
        return Picture(lines + [[]] * (3 - len(lines)), "Command")
