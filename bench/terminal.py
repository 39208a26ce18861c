"""A program in a real pseudo-terminal, for the speed bench and the tests. POSIX only."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command: list[str], size: tuple[int, int] = (120, 36), **environment: str) -> None:
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.modes_before = termios.tcgetattr(self._master)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, keys: str) -> None:
        """All in one write, as a burst arrives."""
        os.write(self._master, keys.encode())

    def read(self, timeout: float) -> bytes:
        try:
            chunk = os.read(self._master, 1 << 16) if select.select([self._master], [], [], timeout)[0] else b""
        except OSError:  # the program has closed its end
            chunk = b""
        self.output += chunk
        return chunk

    def settle(self, quiet: float) -> float:
        """Reads until nothing has come for that long, and returns when the last of it came."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    @property
    def text(self) -> str:
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def wait_for(self, text: str, timeout: float = 60) -> None:
        deadline = time.monotonic() + timeout
        while text not in self.text:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} never appeared on:\n{self.text}")
            self.read(0.05)

    def wait_for_exit(self, timeout: float = 60) -> int:
        deadline = time.monotonic() + timeout
        while self._master >= 0 and self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.05)
        if self._master >= 0:
            self.settle(0.05)
        return self.process.wait(timeout)

    @property
    def modes(self) -> list[object]:
        return termios.tcgetattr(self._master)

    def hang_up(self) -> None:
        """As closing the terminal's window does."""
        if self._master >= 0:
            os.close(self._master)
            self._master = -1
