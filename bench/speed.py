"""The real app beside an empty Textual app, each in a 120x36 pseudo-terminal. Prints ratios. Linux only.

A start's ratio is the median of pairs, so it need not be that of the two medians printed beside it.

.venv/bin/python -m bench.speed
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from compileall import compile_dir
from pathlib import Path
from statistics import median

import tracker
from bench.terminal import Terminal
from tracker.play.new_fights import new_fight
from tracker.storage.disk import places

STARTS = 101
RUNS = 3
PRESSES = 20  # of each key, in each run
IDLE_SECONDS = 10
TRACKER = str(Path(sys.executable).with_name("tracker"))
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    presses = 0
    def compose(self):
        yield Static("ready")
    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"ready {self.presses}")

Empty().run()
"""
# Each: its name, the two measures that it divides, and the most that it may be.
RATIOS = (
    ("First frame, 12 fighters / empty app", "small start", "empty start", 1.6),
    ("Next turn / empty app's key", "small next", "empty key", 4),
    ("Damage, its Enter / empty app's key", "small damage", "empty key", 4),
    ("Damage, all three keys / empty app's key", "small damage keys", "empty key", 4),
    ("Next turn, 200 fighters / 12", "large next", "small next", 2),
    ("Damage, 200 fighters / 12", "large damage", "small damage", 2),
    ("First frame, 200 fighters / 12", "large start", "small start", 2),
    ("Peak memory, 200 fighters / empty app", "large memory", "empty memory", 2.5),
    ("crit complex 9 / empty app's first frame", "lookup", "empty start", 0.5),
)


def build(name: str, fighters: int, log_lines: int) -> None:
    with new_fight(places.fight_path(name), "witcher", seed=1) as session:
        for number in range(4):
            session.run_line(f"create Hero{number} hp=900000 weapons=arming-sword armor=brigandine")
        session.run_line(f"add {fighters - 4} ghoul hp=900000")
        session.run_line("effect all bleed")
        logged = len(session.run_line("start").log)
        while logged < log_lines:
            for line in ("next", f"hit ghoul{logged % (fighters - 4) + 1} 9"):
                logged += len(session.run_line(line).log)


def first_frame(terminal: Terminal, marker: bytes) -> float:
    while marker not in terminal.output:
        if not terminal.read(30):
            raise SystemExit(f"The app never drew itself:\n{terminal.text}")
    return time.perf_counter() - terminal.started


def press(terminal: Terminal, key: str) -> float:
    """From the key to the last byte of its repaint."""
    sent = time.perf_counter()
    terminal.send(key)
    terminal.read(5)
    return terminal.settle(0.08) - sent


def peak_memory(terminal: Terminal) -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def cpu_seconds(terminal: Terminal) -> float:
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_starts(samples: dict[str, list[float]]) -> None:
    """Back to back, since the machine's speed drifts from one second to the next."""
    starts = {
        "empty": [sys.executable, "-c", EMPTY_APP],
        **{name: [TRACKER, "play", name] for name in ("small", "large")},
    }
    for name, command in starts.items():
        with Terminal(command) as terminal:
            samples[f"{name} start"].append(first_frame(terminal, b"ready" if name == "empty" else b"help"))
    started = time.perf_counter()
    subprocess.run([TRACKER, "crit", "complex", "9"], check=True, capture_output=True)
    samples["lookup"].append(time.perf_counter() - started)


def measure_keys(samples: dict[str, list[float]]) -> None:
    with Terminal([sys.executable, "-c", EMPTY_APP]) as terminal:
        first_frame(terminal, b"ready")
        terminal.settle(0.3)
        samples["empty key"] += [press(terminal, "n") for _ in range(PRESSES)]
        samples["empty memory"].append(peak_memory(terminal))
    for name in ("small", "large"):
        with Terminal([TRACKER, "play", name]) as terminal:
            first_frame(terminal, b"help")
            terminal.settle(0.3)
            for _ in range(PRESSES):
                samples[f"{name} next"].append(press(terminal, "n"))
                samples[f"{name} damage keys"] += [press(terminal, key) for key in "d7\r"]
                samples[f"{name} damage"].append(samples[f"{name} damage keys"][-1])
            samples[f"{name} memory"].append(peak_memory(terminal))
            terminal.send("q")
            terminal.wait_for_exit()


def idle_share() -> float:
    with Terminal([TRACKER, "play", "large"]) as terminal:
        first_frame(terminal, b"help")
        terminal.settle(3)
        before = cpu_seconds(terminal)
        time.sleep(IDLE_SECONDS)
        return (cpu_seconds(terminal) - before) / IDLE_SECONDS


def record_size(name: str) -> int:
    history = places.history_of(places.fight_path(name))
    subprocess.run([TRACKER, "run", name], input=b"damage ghoul1 7", check=True, capture_output=True)
    return len(history.read_bytes().splitlines()[-2])


def ratio_of(ours: list[float], base: list[float], is_paired: bool) -> float:
    """The machine's speed drifts, so a start is compared only with the one that was timed beside it."""
    if is_paired:
        return median(own / other for own, other in zip(ours, base, strict=True))
    return median(ours) / median(base)


def main() -> None:
    compile_dir(Path(tracker.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        build("small", 12, 200)
        build("large", 200, 20_000)
        samples: dict[str, list[float]] = defaultdict(list)
        for _ in range(STARTS):
            measure_starts(samples)
        for _ in range(RUNS):
            measure_keys(samples)
        medians = {name: median(values) * (1 if "memory" in name else 1000) for name, values in samples.items()}
        for title, ours, base, most in RATIOS:
            ratio = ratio_of(samples[ours], samples[base], is_paired=base.endswith("start"))
            unit = "MB" if "memory" in ours else "ms"
            figures = f"{medians[ours]:.1f} / {medians[base]:.1f} {unit}"
            print(f"{title:<44}{ratio:5.2f}  at most {most:<4} {figures:<20} {'MISSED' * (ratio > most)}")
        print(f"Idle, 200 fighters: {idle_share():.1%} of one core")
        print(f"The record of 7 damage: {record_size('small')} bytes with 12 fighters, {record_size('large')} with 200")


if __name__ == "__main__":
    main()
