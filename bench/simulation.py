"""How long the simulator takes on each example fight, and its memory. Run it as `python bench/simulation.py`."""

import os
import tracemalloc
from statistics import median
from time import perf_counter
from typing import Any

from tracker.forecast.pool import cores
from tracker.forecast.simulator import simulate
from tracker.model.fight import Fight
from tracker.play.examples import example_start, examples

RUNS = 1000
REPEATS = 3


def seconds(fight: Fight[Any], jobs: int) -> tuple[float, float]:
    """On the clock, and of processor time; starting the workers is included."""
    start, used = perf_counter(), sum(os.times()[:4])
    simulate(fight, RUNS, seed=1, jobs=jobs)
    return perf_counter() - start, sum(os.times()[:4]) - used


def peak_kilobytes(fight: Fight[Any], runs: int) -> float:
    tracemalloc.start()
    simulate(fight, runs, seed=1, jobs=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1000


def main() -> None:
    for example in examples():
        fight = example_start(example)
        print(f"{example.name}: {example.summary}")
        for jobs in sorted({1, cores()}):
            clock, processor = map(median, zip(*(seconds(fight, jobs) for _ in range(REPEATS)), strict=True))
            print(f"  {RUNS} fights, {jobs} at a time: {clock:.1f} s ({processor:.1f} s of processor time)")
        for runs in (RUNS // 10, RUNS):
            print(f"  {runs} fights allocate at most {peak_kilobytes(fight, runs):.0f} kB")


if __name__ == "__main__":
    main()
