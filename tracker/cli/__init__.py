"""The shell commands. Each imports what it needs when it runs, so that a lookup never waits for the screen."""

import atexit
import gc


def main() -> None:
    # Loading makes many objects and little garbage. Searching for it as often as Python would takes a tenth longer.
    gc.set_threshold(200_000)
    # Nor is it worth a search on the way out.
    atexit.register(gc.freeze)
    from tracker.cli.group import run

    run()
