"""A process that plays the batches it is sent, for as long as its parent holds the pipe open."""

import os
import pickle
import sys
import traceback
from queue import SimpleQueue
from threading import Thread

from tracker.errors import TrackerError
from tracker.forecast.playout import Batch, BatchPlayer
from tracker.forecast.results import Tally

# The pool starts a worker with `python -m` and this name.
WORKER_MODULE = __name__


def _listen(batches: SimpleQueue[Batch]) -> None:
    """Listen even during a batch, so that the process ends the moment that its parent does."""
    try:
        while True:
            batches.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _reply(player: BatchPlayer, batch: Batch) -> Tally | Exception:
    try:
        return player.play(batch)
    except TrackerError as error:
        return TrackerError(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())


def serve() -> None:
    batches: SimpleQueue[Batch] = SimpleQueue()
    Thread(target=_listen, args=(batches,), daemon=True).start()
    player = BatchPlayer()
    while True:
        pickle.dump(_reply(player, batches.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
