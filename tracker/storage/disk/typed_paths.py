"""Paths that no shell has expanded: those typed or dragged into the app, and any that are given on Windows."""

import os
import shlex
from contextlib import suppress
from glob import glob
from pathlib import Path

from tracker.storage.disk.places import exists


def with_home_folder(path: str | Path) -> str:
    """Unlike `Path.expanduser`, this leaves an unknown `~user` as it is."""
    return os.path.expanduser(path)  # noqa: PTH111


def without_shell_quoting(text: str) -> str:
    """A file that is dragged into a terminal arrives in quotes, or with a backslash before each odd character."""
    path = text.strip()
    if exists(Path(with_home_folder(path))):
        return path
    # On Windows a backslash separates folders. A lone quote is taken to be part of the name.
    with suppress(ValueError):
        words = shlex.split(path, posix=os.sep == "/")
        if len(words) == 1:
            path = words[0]
    return path.strip("'\"")


def matching_paths(pattern: str | Path) -> list[Path]:
    """The path itself if it exists, or else whatever its wildcards match."""
    path = Path(with_home_folder(pattern))
    if exists(path):
        return [path]
    return [Path(match) for match in sorted(glob(str(path)))]  # noqa: PTH207 (Path.glob takes no absolute pattern)
