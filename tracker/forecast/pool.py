"""Batches played on several cores.

multiprocessing cannot serve: a fork is unsafe beside the screen's threads, and its spawn needs a real standard error,
shares the terminal and leaves workers behind a killed parent. These are plain child processes that own only two pipes.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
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
# A worker holds its next batch too, so that it need not wait while the calling thread is playing.
_BATCHES_IN_A_WORKERS_HANDS = 2

_NumberedBatches = Iterator[tuple[int, Batch]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> subprocess.Popen[bytes]:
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


class _Reply(NamedTuple):
    worker: "_Worker"
    result: Tally | Exception


class _Worker:
    """A child process. Each of its pipes has a thread, so that the calling thread never waits on one."""

    def __init__(self, replies: SimpleQueue[_Reply]) -> None:
        self.process = _start_worker()
        # These are the numbers of the batches that it has yet to answer, oldest first.
        self.owed: deque[int] = deque()
        self._unsent: SimpleQueue[Batch | None] = SimpleQueue()
        Thread(target=self._send, daemon=True).start()
        Thread(target=self._listen, args=(replies,), daemon=True).start()

    def take_next(self, numbered: _NumberedBatches) -> None:
        if numbered_batch := next(numbered, None):
            number, batch = numbered_batch
            self.owed.append(number)
            self._unsent.put(batch)

    def stop(self) -> None:
        self._unsent.put(None)
        self.process.kill()

    def _send(self) -> None:
        assert self.process.stdin
        # If the process has gone, it is `_listen` that says so.
        with suppress(OSError, ValueError):
            while batch := self._unsent.get():
                pickle.dump(batch, self.process.stdin)
                self.process.stdin.flush()

    def _listen(self, replies: SimpleQueue[_Reply]) -> None:
        assert self.process.stdout
        with suppress(OSError, ValueError, EOFError, pickle.PickleError):
            while True:
                replies.put(_Reply(self, pickle.load(self.process.stdout)))
        stopped = TrackerError("A process of the simulator was stopped. Try again, or with --jobs 1.")
        replies.put(_Reply(self, stopped))


class Pool:
    """The calling thread has loaded the rules already, so it is one of the jobs, unless `plays_here` is off.

    Where no process can be started, it plays every batch.
    """

    def __init__(self, jobs: int, cancelled: Callable[[], bool], plays_here: bool = True) -> None:
        self._cancelled = cancelled
        self._plays_here = plays_here
        self._workers_wanted = jobs - 1 if plays_here else jobs
        self._workers: list[_Worker] = []
        self._replies: SimpleQueue[_Reply] = SimpleQueue()

    def __enter__(self) -> "Pool":
        with suppress(OSError):
            while len(self._workers) < self._workers_wanted:
                self._workers.append(_Worker(self._replies))
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.stop()
        for worker in self._workers:
            # Leaving the block closes the worker's pipes, and waits for it to end.
            with suppress(OSError), worker.process:
                pass

    def tallies(self, batches: Iterator[Batch]) -> Iterator[Tally]:
        """The tally of each batch, in their order, so that quick fights are not counted before slow ones.

        They stop coming once the work is cancelled.
        """
        numbered = enumerate(batches)
        own_batches: _NumberedBatches = iter(())
        if self._plays_here or not self._workers:
            # The first batch gives an estimate while the workers are still starting.
            own_batches = chain([next(numbered)], numbered)
        for worker in self._workers * _BATCHES_IN_A_WORKERS_HANDS:
            worker.take_next(numbered)
        here = BatchPlayer()
        played: dict[int, Tally] = {}
        due = 0
        while not self._cancelled():
            if due in played:
                yield played.pop(due)
                due += 1
            elif self._replies.empty() and (own := next(own_batches, None)):
                number, batch = own
                played[number] = here.play(batch)
            elif not self._replies.empty() or any(worker.owed for worker in self._workers):
                played |= self._next_reply(numbered)
            else:
                return

    def _next_reply(self, numbered: _NumberedBatches) -> dict[int, Tally]:
        """A worker's tally by its batch's number, if one comes soon. That worker is given another batch."""
        try:
            worker, result = self._replies.get(timeout=_POLL_SECONDS)
        except Empty:
            return {}
        if isinstance(result, Exception):
            raise result
        worker.take_next(numbered)
        return {worker.owed.popleft(): result}
