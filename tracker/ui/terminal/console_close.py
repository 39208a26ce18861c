"""Saving when a Windows console is closed. Python's signal handlers get no time to run before Windows ends us."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CTRL_CLOSE_EVENT = 2


@contextmanager
def on_console_close(finish: Callable[[], None]) -> Iterator[None]:
    """Windows calls `finish` on a thread of its own, and ends the process when it returns, or after 5 seconds."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event == _CTRL_CLOSE_EVENT:
                finish()
            return event == _CTRL_CLOSE_EVENT

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
