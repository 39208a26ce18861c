"""Ctrl+C, SIGTERM and a closed terminal stop a script between two lines, never in the middle of one."""

import signal
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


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

    def __enter__(self) -> "Interruptions":
        with suppress(ValueError):  # only the main thread takes signals
            heeded = (number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN)
            self._before = {number: signal.signal(number, self._receive) for number in heeded}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def between(self, lines: Iterator[str]) -> Iterator[str]:
        while (line := self._next(lines)) is not None:
            yield line
            self._lines_done += 1

    def _next(self, lines: Iterator[str]) -> str | None:
        self._waiting = True
        try:
            if self._received:
                raise Interrupted(self._received, self._lines_done)
            return next(lines, None)
        finally:
            self._waiting = False

    def _receive(self, number: int, _: object) -> None:
        # Should the line be stuck, a second signal ends the process on the spot, which is as safe as any kill.
        signal.signal(number, signal.SIG_DFL)
        self._received = number
        if self._waiting:
            self._waiting = False
            raise Interrupted(number, self._lines_done)
