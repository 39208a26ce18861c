"""The odds in the prompt of a spell, a bomb, an ability or a group's turn. They are sampled in the background."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.errors import TrackerError
from tracker.forecast.sampled_wording import figures_by_name, method_text, sampled_text
from tracker.forecast.sampling import TRIES, SampledOdds, Sampler
from tracker.model.command import Command
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import DOT, Line, clip_text, join_with_dots, pad_lines, shorten_name, wrap_line
from tracker.ui.prompt.odds.exact import NOT_YET_KNOWN, ShownOdds
from tracker.ui.state.controller import Controller

# A rough figure is shown after this long. Each later one waits twice as long, so that the GM can read them.
_FIRST_WAIT_SECONDS = 0.3
_FEWEST_TRIES = 3
# Sampling rests for this long after a key, which is time enough to draw what the key did.
REST_SECONDS = 0.06
_WIDEST_NAME = 16
# The border's corners and dashes take this much more than the dock's padding.
_BORDER_LOSS = 2

_Row = tuple[str, list[str]]


class ShownSample(NamedTuple):
    odds: SampledOdds

    def for_dock(self, width: int, room: int) -> tuple[list[Line], str]:
        """A line for each combatant, and one for what is left out. With less room, the border takes one more."""
        if self.odds.is_certain:
            return [], ""
        rows, sampled = figures_by_name(self.odds), sampled_text(self.odds)
        left_out = ShownOdds(left_out=self.odds.left_out).left_out_lines(width)
        if len(rows) + len(left_out) <= room or not rows:
            return [*_row_lines(rows, width), *left_out][:room], sampled
        if len(rows) <= room:
            return _row_lines(rows, width), join_with_dots(sampled, "not all counted")
        # The actor's risk, which is the last row, matters more than one more target.
        *above, (name, figures) = [*rows[:room], rows[-1]] if room and self.odds.actor else rows[: room + 1]
        lack = "not all shown" if len(rows) > room + 1 else "not all counted" if left_out else ""
        tail, lead = join_with_dots(sampled, lack), f"{shorten_name(name, _WIDEST_NAME)}: "
        fitting = _as_many_as_fit(figures, width - _BORDER_LOSS - cell_len(lead + DOT + tail))
        return _row_lines(above, width), join_with_dots(lead + fitting, tail)

    def page_lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for name, figures in figures_by_name(self.odds):
            lines += wrap_line([(f"{name}: ", "bold"), (DOT.join(figures), "")], width, 2)
        left_out = ShownOdds(left_out=self.odds.left_out).left_out_lines(width)
        return [*lines, [], *wrap_line([(method_text(self.odds), "muted")], width), *left_out]


class AwaitedSample(NamedTuple):
    """It holds the lines that the figures will take, so that the panes do not jump when they come."""

    height: int

    def for_dock(self, width: int, room: int) -> tuple[list[Line], str]:
        return pad_lines([], min(self.height, room)), NOT_YET_KNOWN


DockOdds = ShownSample | AwaitedSample | ShownOdds


def _row_lines(rows: list[_Row], width: int) -> list[Line]:
    names = [shorten_name(name, _WIDEST_NAME) for name, _ in rows]
    column = max(map(cell_len, names), default=0) + 2
    return [
        [(name + " " * (column - cell_len(name)), "muted"), (_as_many_as_fit(figures, width - column), "accent")]
        for name, (_, figures) in zip(names, rows, strict=True)
    ]


def _as_many_as_fit(figures: list[str], width: int) -> str:
    """A figure is shown whole or not at all, and a mark says that there are more."""
    text = DOT.join(figures)
    for number in range(len(figures) - 1, 0, -1):
        if cell_len(text) > width:
            text = DOT.join(figures[:number]) + " …"
    return clip_text(text, max(width, 1))


class SampledOddsLine:
    """One job runs at a time. It gives up as soon as its words are no longer the prompt's."""

    def __init__(
        self, controller: Controller, make_scene: Callable[[], Scene[Any]], is_open: Callable[[], bool]
    ) -> None:
        self._controller = controller
        self._make_scene = make_scene
        self._is_open = is_open
        self._known: dict[str, ShownSample | ShownOdds] = {}
        self._finished: set[str] = set()
        self._wanted = ""
        self._is_busy = False

    def _rest(self) -> None:
        """Even a sleep of no length lets go of the interpreter, so a key waits for one roll at most."""
        time.sleep(max(REST_SECONDS - self._controller.seconds_since_a_key, 0))

    def shown(self, command: Command) -> DockOdds:
        self._wanted = key = repr(command.args)
        if key not in self._finished and not self._is_busy:
            self._is_busy = True
            scene = self._make_scene()
            self._controller.host.run_in_background(lambda: self._work_out(scene, command, key))
        named = to_record(WhoAndTarget, command.args)
        return self._known.get(key, AwaitedSample(len({*named.who, *named.target}) + 1))

    def page_lines(self, command: Command, width: int) -> list[Line]:
        shown = self.shown(command)
        if isinstance(shown, ShownSample):
            return shown.page_lines(width)
        return [[(shown.figures if isinstance(shown, ShownOdds) else NOT_YET_KNOWN, "muted")]]

    def _work_out(self, scene: Scene[Any], command: Command, key: str) -> None:
        self._rest()
        try:
            self._sample(Sampler(scene, command, before_each_roll=self._rest), key)
        except TrackerError:
            self._finish(key, ShownOdds("no odds"))
        except Exception as fault:
            self._controller.report_fault(fault)
            self._finish(key, ShownOdds("no odds: see tracker-faults.log"))
        self._is_busy = False
        self._controller.host.request_repaint()

    def _sample(self, sampler: Sampler, key: str) -> None:
        began, wait = time.monotonic(), _FIRST_WAIT_SECONDS
        for tries in sampler.play(TRIES):
            if key != self._wanted or not self._is_open():
                return
            if tries >= _FEWEST_TRIES and time.monotonic() - began > wait:
                began, wait = time.monotonic(), 2 * wait
                self._known[key] = ShownSample(sampler.odds())
                self._controller.host.request_repaint()
        self._finish(key, ShownSample(sampler.odds()))

    def _finish(self, key: str, shown: ShownSample | ShownOdds) -> None:
        self._known[key] = shown
        self._finished.add(key)
