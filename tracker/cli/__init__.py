"""The shell commands. Each imports what it needs when it runs, so that a lookup never waits for the screen."""

from tracker.cli.group import main

__all__ = ["main"]
