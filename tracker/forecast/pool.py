"""Batches played on several cores.

multiprocessing cannot serve: a fork is unsafe beside the screen's threads, and its spawn needs a real standard error,
shares the terminal and leaves workers behind a killed parent. These are plain child processes that own only two pipes.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from tracker.errors import TrackerError
from tracker.forecast.playout import Batch, BatchPlayer
from tracker.forecast.results import Tally
from tracker.forecast.worker import WORKER_MODULE

_POLL_SECONDS = 0.05
# A larger fight takes longer to play than a worker takes to start, and could not be stopped meanwhile.
_MOST_COMBATANTS_PLAYED_HERE = 40

Worker = subprocess.Popen[bytes]
_NumberedBatches = Iterator[tuple[int, Batch]]


class _Reply(NamedTuple):
    worker: Worker
    number: int
    result: Tally | Exception


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> Worker:
    # A worker is kept apart from the terminal, so that Ctrl+C reaches the parent alone.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", WORKER_MODULE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class Pool:
    """With one job, or where no process can be started, it plays in the calling thread."""

    def __init__(self, jobs: int, cancelled: Callable[[], bool]) -> None:
        self._jobs, self._cancelled = jobs, cancelled
        self._workers: list[Worker] = []
        self._replies: SimpleQueue[_Reply] = SimpleQueue()

    def __enter__(self) -> "Pool":
        with suppress(OSError):
            while self._jobs > 1 and len(self._workers) < self._jobs:
                self._workers.append(_start_worker())
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            # Leaving the block closes the worker's pipes, and waits for it to end.
            with suppress(OSError), worker:
                pass

    def tallies(self, batches: Iterator[Batch]) -> Iterator[Tally]:
        """The tally of each batch, in their order, so that quick fights are not counted before slow ones.

        They stop coming once the work is cancelled.
        """
        here = BatchPlayer()
        if not self._workers:
            while not self._cancelled() and (batch := next(batches, None)):
                yield here.play(batch)
            return
        first = next(batches)
        is_played_here = len(first.fight.combatants) <= _MOST_COMBATANTS_PLAYED_HERE
        numbered = enumerate(batches if is_played_here else chain([first], batches))
        busy = sum(self._give(worker, numbered) for worker in self._workers)
        if is_played_here:
            # This gives a first estimate while the workers are still starting.
            yield here.play(first)
        yield from self._replies_in_order(numbered, busy)

    def _replies_in_order(self, numbered: _NumberedBatches, busy: int) -> Iterator[Tally]:
        early: dict[int, Tally] = {}
        due = 0
        while (busy or early) and not self._cancelled():
            if due in early:
                yield early.pop(due)
                due += 1
                continue
            try:
                worker, number, result = self._replies.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if isinstance(result, Exception):
                raise result
            early[number] = result
            if not self._give(worker, numbered):
                busy -= 1

    def _give(self, worker: Worker, numbered: _NumberedBatches) -> bool:
        """Hand the worker the next batch, and say whether there was one."""
        numbered_batch = next(numbered, None)
        if numbered_batch:
            Thread(target=self._ask, args=(worker, *numbered_batch), daemon=True).start()
        return numbered_batch is not None

    def _ask(self, worker: Worker, number: int, batch: Batch) -> None:
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(batch, worker.stdin)
            worker.stdin.flush()
            result = pickle.load(worker.stdout)
        except (OSError, ValueError, EOFError, pickle.PickleError):
            result = TrackerError("A process of the simulator was stopped. Try again, or with --jobs 1.")
        self._replies.put(_Reply(worker, number, result))
