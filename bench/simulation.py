"""The simulator beside the released version's on the same fights, and then with casting on. Needs git; POSIX only.

.venv/bin/python -m bench.simulation
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from compileall import compile_dir
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tracker.forecast.pool import cores
from tracker.forecast.simulator import simulate
from tracker.model.fight import Fight
from tracker.play.examples import Example, example_fight, examples

RELEASE = "671a23f"
RUNS = 1000
REPEATS = 15
PROJECT = Path(__file__).parent.parent
# These are the two examples as the released version saved them. They are never written again.
FIXED_FIGHTS = ("witcher.toml", "argosa.toml")
# Each version runs this. One fight is played first, so that the rules are loaded, as they are in an open app.
TIMER = """
import json, os, pathlib, sys, time
from tracker.forecast.simulator import simulate
from tracker.play.session import Store

fight, options = Store.open(pathlib.Path(sys.argv[1]), writable=False).fight, json.loads(sys.argv[2])
simulate(fight, **options | {"runs": 1})
start, used = time.perf_counter(), sum(os.times()[:4])
simulate(fight, **options)
print(json.dumps([time.perf_counter() - start, sum(os.times()[:4]) - used]))
"""


class Time(NamedTuple):
    clock: float
    processor: float

    def __str__(self) -> str:
        return f"{self.clock:.1f} s ({self.processor:.1f} s of processor time)"


def unpack_release(folder: Path) -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, capture_output=True, check=True)
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)


def simulation(version: Path, fight: Path, jobs: int, **options: bool) -> Time:
    """Time a simulation by the version in that folder. Starting its workers is included."""
    command = [sys.executable, "-c", TIMER, str(fight), json.dumps({"runs": RUNS, "seed": 1, "jobs": jobs} | options)]
    return Time(*json.loads(subprocess.check_output(command, cwd=version)))


def median_time(times: list[Time]) -> Time:
    return Time(median(each.clock for each in times), median(each.processor for each in times))


def compare(release: Path, fight: Path, jobs: int) -> None:
    """The machine's speed drifts, so the versions take turns, and each run is compared only with the one beside it."""
    pairs = [
        (simulation(release, fight, jobs), simulation(PROJECT, fight, jobs, casting=False)) for _ in range(REPEATS)
    ]
    ratios = [old.clock / new.clock for old, new in pairs]
    released, present = (median_time(list(times)) for times in zip(*pairs, strict=True))
    print(f"  {jobs} at a time: {present}; released, {released}")
    print(f"    {median(ratios):.2f} times as fast, from {min(ratios):.2f} to {max(ratios):.2f}")


def peak_kilobytes(fight: Fight[Any], runs: int) -> float:
    tracemalloc.start()
    simulate(fight, runs, seed=1, jobs=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def with_casting(example: Example) -> None:
    """Each example has casters in its party."""
    with example_fight(example) as session:
        path, fight = session.store.path, session.fight
    print(f"{example.name}, {RUNS} fights with casting on, median of {REPEATS}")
    print(f"  {cores()} at a time: {median_time([simulation(PROJECT, path, cores()) for _ in range(REPEATS)])}")
    # The first simulation loads the rules and the tables, which is no part of the measure.
    simulate(fight, RUNS // 10, seed=1, jobs=1)
    for runs in (RUNS // 10, RUNS):
        print(f"  {runs} fights allocate at most {peak_kilobytes(fight, runs):.0f} kB")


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
            with_casting(example)


if __name__ == "__main__":
    main()
