"""How soon the simulator and a prompt's sampled odds first show a figure, and how keys fare meanwhile. POSIX only.

.venv/bin/python -m bench.estimates
"""

import os
import tempfile
import time
from compileall import compile_dir
from pathlib import Path
from statistics import median

import tracker
from bench.speed import TRACKER
from bench.terminal import Terminal
from tracker.play.examples import examples
from tracker.play.new_fights import new_fight
from tracker.storage.disk import places

REPEATS = 5
PAUSE_BETWEEN_KEYS = 0.12
ESTIMATE = b"The party wins"
LARGE = [*(f"create Hero{number} weapons=arming-sword armor=brigandine" for number in range(10)), "add 40 ghoul"]
CASTER = ["create Mage will=9 vigor=5 spell-casting=7 spells=aenye init=30", "add 4 ghoul init=1", "start"]


def build(name: str, game: str, lines: list[str]) -> None:
    with new_fight(places.fight_path(name), game, seed=1) as session:
        for line in lines:
            session.run_line(line)


def seconds_until(terminal: Terminal, keys: str, marker: bytes) -> float:
    seen, sent = len(terminal.output), time.perf_counter()
    terminal.send(keys)
    while marker not in terminal.output[seen:]:
        if not terminal.read(30):
            raise SystemExit(f"{marker!r} never appeared on:\n{terminal.text}")
    return time.perf_counter() - sent


def opened(name: str) -> Terminal:
    terminal = Terminal([TRACKER, "play", name])
    terminal.wait_for("help")
    terminal.settle(0.5)
    return terminal


def simulator(name: str) -> dict[str, float]:
    """The simulator's key is the first that the app is given, so it pays for loading the rules."""
    with opened(name) as terminal:
        times = {"first estimate": seconds_until(terminal, "M", ESTIMATE)}
        times["a sweep's"] = seconds_until(terminal, "s", b"So far")
        times["leaving it"] = seconds_until(terminal, "q", b"Party")
    with Terminal([TRACKER, "simulate", name]) as terminal:
        return times | {"in the shell, from its start": seconds_until(terminal, "", ESTIMATE)}


def opening_help(terminal: Terminal) -> float:
    """Each key comes after a pause, so that it waits for no earlier frame, and finds the sampling at work."""
    times = []
    for marker in (b"letters", b"Magic") * 3:
        terminal.settle(PAUSE_BETWEEN_KEYS)
        times.append(seconds_until(terminal, "?", marker))
    return median(times)


def prompt(name: str) -> dict[str, float]:
    with opened(name) as terminal:
        seconds_until(terminal, "m", b"Magic")
        # The first opening costs more, whether or not anything is being sampled.
        opening_help(terminal)
        times = {"first odds": seconds_until(terminal, "aenye ghoul1,ghoul2,ghoul3 ", b"sampled")}
        times["a key while it samples"] = opening_help(terminal)
        terminal.wait_for("sampled ±3%")
        terminal.settle(0.5)
        return times | {"a key afterwards": opening_help(terminal)}


def report(name: str, runs: list[dict[str, float]]) -> None:
    print(f"{name}, median of {len(runs)}")
    for measure in runs[0]:
        print(f"  {measure}: {1000 * median(each[measure] for each in runs):.0f} ms")


def main() -> None:
    compile_dir(Path(tracker.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        fights = {each.name: (each.game, each.lines) for each in examples()}
        for name, (game, lines) in (fights | {"50 fighters": ("witcher", LARGE)}).items():
            build(name, game, lines)
            report(name, [simulator(name) for _ in range(REPEATS)])
        build("A spell", "witcher", CASTER)
        report("A spell at three ghouls", [prompt("A spell") for _ in range(REPEATS)])


if __name__ == "__main__":
    main()
