"""The simulator beside the released version's on the same fights, and then with casting on. Needs git; POSIX only.

.venv/bin/python -m bench.simulation
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from compileall import compile_dir
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from tracker.forecast.pool import cores
from tracker.forecast.simulator import simulate
from tracker.model.fight import Fight
from tracker.play.examples import example_start, examples

RELEASE = "671a23f"
RUNS = 1000
REPEATS = 5
PROJECT = Path(__file__).parent.parent
# These are the two examples as the released version saved them. They are never written again.
FIXED_FIGHTS = ("witcher.toml", "argosa.toml")


class Time(NamedTuple):
    clock: float
    processor: float

    def __str__(self) -> str:
        return f"{self.clock:.1f} s ({self.processor:.1f} s of processor time)"


def unpack_release(folder: Path) -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, capture_output=True, check=True)
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)


def run_tracker(version: Path, *words: object, script: str = "") -> Time:
    """Time a whole command of the version in that folder, with its start and that of its workers."""
    start, used = perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "tracker", *map(str, words)]
    subprocess.run(command, cwd=version, input=script, text=True, stdout=subprocess.DEVNULL, check=True)
    return Time(perf_counter() - start, sum(os.times()[2:4]) - used)


def simulation(version: Path, fight: object, jobs: int, *options: str) -> Time:
    return run_tracker(version, "simulate", fight, "--runs", RUNS, "--seed", 1, "--jobs", jobs, *options)


def median_time(times: list[Time]) -> Time:
    return Time(median(each.clock for each in times), median(each.processor for each in times))


def compare(release: Path, fight: Path, jobs: int) -> None:
    """The two versions take turns, so that a busy machine slows both alike."""
    released, present = [], []
    for _ in range(REPEATS):
        released.append(simulation(release, fight, jobs))
        present.append(simulation(PROJECT, fight, jobs, "--weapons-only"))
    old, new = median_time(released), median_time(present)
    print(f"  {jobs} at a time: {new}; released, {old}")
    print(f"    {old.clock / new.clock:.2f} times as fast ({old.processor / new.processor:.2f} by processor time)")


def peak_kilobytes(fight: Fight[Any], runs: int) -> float:
    tracemalloc.start()
    simulate(fight, runs, seed=1, jobs=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def with_casting(name: str, game: str, lines: list[str]) -> None:
    run_tracker(PROJECT, "run", name, "--ruleset", game, script="\n".join(lines))
    print(f"{name}, {RUNS} fights with casting on, median of {REPEATS}")
    print(f"  {cores()} at a time: {median_time([simulation(PROJECT, name, cores()) for _ in range(REPEATS)])}")


def main() -> None:
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        unpack_release(Path(release))
        for version in (Path(release), PROJECT):
            compile_dir(version / "tracker", quiet=1)
        for name in FIXED_FIGHTS:
            fight = Path(shutil.copy(PROJECT / "bench" / "fights" / name, home))
            print(f"{name}, {RUNS} fights with casting off, median of {REPEATS}")
            for jobs in sorted({1, cores()}):
                compare(Path(release), fight, jobs)
        for example in examples():
            with_casting(example.name, example.game, example.lines)
            fight_at_start = example_start(example)
            # The first simulation loads the rules and the tables, which is no part of the measure.
            simulate(fight_at_start, RUNS // 10, seed=1, jobs=1)
            for runs in (RUNS // 10, RUNS):
                print(f"  {runs} fights allocate at most {peak_kilobytes(fight_at_start, runs):.0f} kB")


if __name__ == "__main__":
    main()
