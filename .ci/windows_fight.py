"""Play the example fight on the full screen under Wine. `.ci/windows` sets Wine up, and names the checkout.

The keys go through Wine's console. That console mangles escape codes, so the screen is read from a pipe instead.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
import tomllib
from pathlib import Path

import pyte

COLUMNS, ROWS = 120, 36
PATIENCE_SECONDS = 120
# The `tracker` command would refuse to draw into a pipe.
START = "from tracker.ui.start import play; play(None, seed=1)"


class WineScreen:
    def __init__(self, checkout: Path) -> None:
        self._keyboard, console = pty.openpty()
        fcntl.ioctl(console, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        self.process = subprocess.Popen(
            ["wine", checkout / ".venv/Scripts/python.exe", "-X", "utf8", "-c", START],
            cwd=checkout,
            stdin=console,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"COLUMNS": str(COLUMNS), "LINES": str(ROWS), "TRACKER_HOME": f"Z:{checkout}"},
            start_new_session=True,
        )
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)

    def press(self, keys: str, until_shown: str) -> None:
        os.write(self._keyboard, keys.encode())
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(until_shown in line for line in self._screen.display):
            if time.monotonic() > deadline or self.process.poll() is not None:
                sys.exit("\n".join([f"{until_shown!r} never appeared on:", *self._screen.display]))
            if select.select([self.process.stdout], [], [], 0.1)[0]:
                self._stream.feed(self.process.stdout.read1())

    def quit(self) -> int:
        os.write(self._keyboard, b"q")
        self.process.communicate(timeout=PATIENCE_SECONDS)
        return self.process.returncode


def main() -> None:
    checkout = Path(sys.argv[1])
    screen = WineScreen(checkout)
    screen.press("", until_shown="Welcome")
    screen.press("\r", until_shown="Ghoul 1")
    screen.press("n19\r17\r15\r12\r10\r9\r", until_shown="Wren's turn")
    screen.press("d7\r", until_shown="23/30")
    screen.press("d5\run", until_shown="Hanson's turn")
    screen.press(":damage ghouls 99\rZ", until_shown="The fight is over")
    status = screen.quit()
    saved = tomllib.loads((checkout / "saves/Battlefield at dusk.toml").read_text(encoding="utf-8"))
    wren = next(each for each in saved["combatants"] if each["name"] == "Wren")
    if (status, wren["hp"]) != (0, 23):
        sys.exit(f"It quit with {status}, and saved Wren with {wren['hp']} HP, not 23.")
    print("Played the example fight on the full screen.")


if __name__ == "__main__":
    main()
