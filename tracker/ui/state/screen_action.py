"""The record of one thing that the main screen can do."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.ui.state.controller import Controller


class ScreenAction(NamedTuple):
    # An action with no key is reached through the palette.
    key: str
    label: str
    summary: str
    run: Callable[[Controller], None]


def key_name(key: str) -> str:
    """The key as the help and the palette print it."""
    if key == " ":
        return "Space"
    return key if len(key) == 1 else key.title()
