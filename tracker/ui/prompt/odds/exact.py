"""The attack prompt's odds. They are worked out in the background, so that typing never waits for them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.errors import TrackerError
from tracker.forecast.odds import Odds, attack_odds, left_out_text, odds_figures
from tracker.model.types import Data
from tracker.rules.forecasting import FUMBLE_RESULTS
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import DOT, Line, join_with_dots, wrap_line
from tracker.ui.state.controller import Controller

NOT_YET_KNOWN = "…"


class ShownOdds(NamedTuple):
    figures: str = ""
    left_out: tuple[str, ...] = ()

    def left_out_lines(self, width: int) -> list[Line]:
        return wrap_line([(left_out_text(self.left_out), "muted")], width) if self.left_out else []

    def for_dock(self, width: int, room: int) -> tuple[list[Line], str]:
        """The lines that say what is left out, and the border's text. What takes no line is marked in the border."""
        if self.left_out == (FUMBLE_RESULTS,):
            # A line that came with every attack would teach the GM to skip the ones that matter.
            return [], join_with_dots(self.figures, "fumbles aside")
        lines = self.left_out_lines(width)
        if len(lines) > room:
            return lines[:room], join_with_dots(self.figures, "not all counted")
        return lines, self.figures


class OddsLine:
    """The odds in the prompt's border. One job runs at a time, and the next takes up the latest arguments."""

    def __init__(self, controller: Controller, make_scene: Callable[[], Scene[Any]]) -> None:
        self._controller = controller
        self._make_scene = make_scene
        self._known: dict[str, ShownOdds] = {}
        self._is_busy = False

    def shown(self, args: Data) -> ShownOdds:
        if repr(args) not in self._known and not self._is_busy:
            self._is_busy = True
            scene = self._make_scene()
            self._controller.host.run_in_background(lambda: self._work_out(scene, args))
        return self._known.get(repr(args), ShownOdds(NOT_YET_KNOWN))

    def _work_out(self, scene: Scene[Any], args: Data) -> None:
        odds = odds_or_excuse(self._controller, scene, args)
        self._known[repr(args)] = ShownOdds(odds) if isinstance(odds, str) else _shown(odds)
        self._is_busy = False
        self._controller.host.request_repaint()


def odds_or_excuse(controller: Controller, scene: Scene[Any], args: Data) -> Odds | str:
    """The odds of the attack, or a few words to show in their place."""
    try:
        return attack_odds(scene, args)
    except TrackerError:
        return "no odds"
    except Exception as fault:
        controller.report_fault(fault)
        return "no odds: see tracker-faults.log"


def _shown(odds: Odds) -> ShownOdds:
    figures = odds_figures(odds, decimals=0)
    return ShownOdds(DOT.join(f"{name} {figure}" for name, figure in figures.items()), odds.left_out)
