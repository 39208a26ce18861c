"""The record of one thing that the main screen can do."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.rules.next_steps import HelpGroup
from tracker.ui.state.controller import Controller


class ScreenAction(NamedTuple):
    # An action with no key is reached through the palette.
    key: str
    label: str
    summary: str
    run: Callable[[Controller], None]
    group: HelpGroup = "Fights"
