"""Ctrl+C, SIGTERM and a closed terminal stop a script between two lines, never in the middle of one."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from threading import RLock
from typing import Any

import click

from tracker.ui.terminal.console_close import on_console_close

# Not every system has all of these.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Interrupted(click.ClickException):
    def __init__(self, number: int, lines_done: int) -> None:
        super().__init__(f"Interrupted after line {lines_done}; the fight is saved up to there.")
        self.exit_code = 128 + number  # type: ignore[misc]


class Interruptions:
    def __init__(self) -> None:
        self._received = 0
        self._waiting = False
        self._lines_done = 0
        self._before: dict[int, Any] = {}
        self._console_handlers = ExitStack()
        # The script holds this except while it waits for a line, so that no two threads save at once.
        self._right_to_save = RLock()

    def __enter__(self) -> "Interruptions":
        self._right_to_save.acquire()
        with suppress(ValueError):  # only the main thread takes signals
            heeded = (number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN)
            self._before = {number: signal.signal(number, self._receive) for number in heeded}
        return self

    def __exit__(self, *_: object) -> None:
        self._right_to_save.release()
        self._console_handlers.close()
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def on_console_close(self, save: Callable[[], None]) -> None:
        """On Windows no signal wakes a script that waits for a line, so the thread that hears the news saves."""

        def finish() -> None:
            self._received = signal.SIGTERM
            with self._right_to_save:
                save()

        self._console_handlers.enter_context(on_console_close(finish))

    def between(self, lines: Iterator[str]) -> Iterator[str]:
        while (line := self._next(lines)) is not None:
            yield line
            self._lines_done += 1

    def _next(self, lines: Iterator[str]) -> str | None:
        self._waiting = True
        try:
            self._right_to_save.release()
            line = None if self._received else next(lines, None)
        finally:
            self._waiting = False
            self._right_to_save.acquire()
        if self._received:
            raise Interrupted(self._received, self._lines_done)
        return line

    def _receive(self, number: int, _: object) -> None:
        # Should the line be stuck, a second signal ends the process on the spot, which is as safe as any kill.
        signal.signal(number, signal.SIG_DFL)
        self._received = number
        if self._waiting:
            self._waiting = False
            raise Interrupted(number, self._lines_done)
