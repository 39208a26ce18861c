"""Install the tracker as a GM would, from a wheel and from git, and play the example fight in each.

Run it with .venv's Python, which has pyte. It needs a POSIX pseudo-terminal.
"""

import fcntl
import json
import os
import pty
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import time
import venv
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = "Battlefield at dusk"
COLUMNS, ROWS = 120, 36
PATIENCE = 60  # seconds, for any one thing to happen
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def require(holds, complaint):
    if not holds:
        sys.exit(f"install: {complaint}")


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def wheel(scratch):
    output(sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    return str(next(scratch.glob("*.whl")))


def repository(scratch):
    """A commit of the tree as it stands, so that a change can be tried before it lands."""
    copy = scratch / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    git = ("git", "-C", copy, "-c", "user.name=CI", "-c", "user.email=ci@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "--no-verify", "-m", "The tree under test")):
        output(*git, *step)
    return f"git+{copy.as_uri()}"


class Installed:
    """A new environment, and a user who has never run the tracker."""

    def __init__(self, folder, source):
        venv.create(folder / "env", with_pip=True)
        self.python, self.tracker = folder / "env/bin/python", folder / "env/bin/tracker"
        output(self.python, *PIP, "install", source, cwd=folder)
        home, self.desk = folder / "home", folder / "desk"
        home.mkdir()
        self.desk.mkdir()
        self.env = {"HOME": str(home), "PATH": os.defpath, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.env["XDG_DATA_HOME"] = str(home / "data")
        data = output(self.python, "-c", "import platformdirs; print(platformdirs.user_data_dir())", env=self.env)
        self.data = Path(data.strip()) / "combat-tracker"
        require(self.data.is_relative_to(home), f"the data folder {self.data} is outside the user's home")

    def run(self, *command):
        return output(*command, cwd=self.desk, env=self.env)

    def lost_hp(self):
        combatants = json.loads(self.run(self.tracker, "show", EXAMPLE, "--json"))["combatants"]
        return sum(each["max_hp"] - each["hp"] for each in combatants)


class Terminal:
    def __init__(self, installed):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        streams = {"stdin": slave, "stdout": slave, "stderr": slave}
        self.process = subprocess.Popen(
            [installed.tracker], cwd=installed.desk, env=installed.env, start_new_session=True, **streams
        )
        os.close(slave)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def shows(self, text):
        return any(text in line for line in self.screen.display)

    def press(self, keys, until, wanted):
        os.write(self.master, keys.encode())
        deadline = time.monotonic() + PATIENCE
        while not until():
            require(time.monotonic() < deadline, "\n".join([f"waited in vain for {wanted}:", *self.screen.display]))
            try:
                while select.select([self.master], [], [], 0.1)[0] and (chunk := os.read(self.master, 65536)):
                    self.stream.feed(chunk)
            except OSError:  # the program has let go of the terminal
                time.sleep(0.1)


def check_files(installed):
    package = Path(installed.run(installed.python, "-c", "import tracker; print(tracker.__path__[0])").strip())
    require(package.is_relative_to(installed.python.parent.parent), f"the package was found in {package}")
    content = [path.relative_to(ROOT) for path in (ROOT / "content").rglob("*.toml")]
    require(content, "the checkout has no content")
    missing = [str(path) for path in content if not (package / path).is_file()]
    require(not missing, f"the package lacks {', '.join(missing)}")


def check_shell(installed):
    version = installed.run(installed.tracker, "--version")
    require(version == installed.run(installed.python, "-m", "tracker", "--version"), "python -m tracker differs")
    require("Examples" in installed.run(installed.tracker, "--help"), "--help has no examples")
    row = installed.run(installed.tracker, "crit", "simple", "9")
    require("ribs" in row.lower() and "\x1b" not in row, f"a piped lookup printed {row!r}")


def check_play(installed):
    with Terminal(installed) as terminal:
        terminal.press("", lambda: terminal.shows("Example"), "the welcome")
        terminal.press("\r", lambda: terminal.shows("Ghoul 1"), "the example fight")
        terminal.press("d7\r", lambda: installed.lost_hp() == 7, "7 damage")
        terminal.press("q", lambda: terminal.process.poll() is not None, "it to quit")
        require(terminal.process.returncode == 0, f"it quit with {terminal.process.returncode}")
    require((installed.data / "saves" / f"{EXAMPLE}.toml").is_file(), f"there is no save in {installed.data}")


def check_import(installed):
    party = installed.desk / "party.csv"
    party.write_text("Name,REF,Weapons\nMira,8,dagger\n", encoding="utf-8")
    installed.run(installed.tracker, "import", party.name)
    require(any((installed.data / "library").rglob("mira.toml")), f"there is no library in {installed.data}")
    require(list(installed.desk.iterdir()) == [party], "files were left in the working folder")


def main():
    for source in (wheel, repository):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            installed = Installed(folder, source(folder))
            for check in (check_files, check_shell, check_play, check_import):
                check(installed)
        print(f"Installed from a {source.__name__}, and played the example.")


if __name__ == "__main__":
    main()
