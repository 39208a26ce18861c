"""The attack prompt's odds. They are worked out in the background, so that typing never waits for them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.errors import TrackerError
from tracker.forecast.odds import attack_odds, left_out_text, odds_figures
from tracker.games import registry
from tracker.model.types import Data
from tracker.rules.forecasting import FUMBLE_RESULTS
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import DOT, Line, Picture, fit_text, join_with_dots, pad_lines, wrap_line
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.list_page import ListItem, ListPage

_COLUMN_WIDTHS = {"hit": 7, "critical": 10, "down": 8, "kill": 8, "mean damage": 13}
_LABEL_WIDTH = 26
_NOT_YET_KNOWN = "…"
_LEFT_OUT_HEIGHT = 2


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
        return self._known.get(repr(args), ShownOdds(_NOT_YET_KNOWN))

    def _work_out(self, scene: Scene[Any], args: Data) -> None:
        self._known[repr(args)] = _shown_odds(self._controller, scene, args, _figures_in_a_line)
        self._is_busy = False
        self._controller.host.request_repaint()


class ComparisonPage(ListPage):
    """The options are listed at once, so that keys typed straight afterwards work. Their odds fill in later."""

    is_searchable = False

    def __init__(
        self, controller: Controller, title: str, scene: Scene[Any], args: Data, adopt: Callable[[Data], None]
    ) -> None:
        super().__init__(controller, title)
        self._adopt = adopt
        options = registry.game(scene.rules.id).odds.options(scene, args)
        self._items = [
            ListItem(fit_text(label, _LABEL_WIDTH), _NOT_YET_KNOWN.rjust(6), each) for label, each in options
        ]
        self._known: dict[int, ShownOdds] = {}
        controller.host.run_in_background(lambda: self._work_out(scene))

    def _work_out(self, scene: Scene[Any]) -> None:
        for index, item in enumerate(self._items):
            self._known[index] = _shown_odds(self.controller, scene, item.value, _figures_in_columns)
            self._items[index] = item._replace(detail=self._known[index].figures)
            self.controller.host.request_repaint()

    def intro(self, width: int) -> list[Line]:
        headings = "".join(name.rjust(column_width) for name, column_width in _COLUMN_WIDTHS.items())
        return [[(" " * (_LABEL_WIDTH + 4) + headings, "muted")]]

    def draw_page(self, width: int, height: int) -> Picture:
        """What the chosen option's figures leave out stands beneath the list."""
        note = self._known.get(self.index, ShownOdds()).left_out_lines(width)
        room = max(len(note), _LEFT_OUT_HEIGHT)
        # The list takes a line for its headings, and no more lines than it has options.
        picture = super().draw_page(width, min(height - room, len(self._items) + 2))
        return picture._replace(lines=[*picture.lines, *pad_lines(note, room)])

    def items(self) -> Sequence[ListItem]:
        return self._items

    def choose(self, item: ListItem) -> None:
        self.close()
        self._adopt(item.value)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "attack this way"), ("Esc", "back")]


def _shown_odds(
    controller: Controller, scene: Scene[Any], args: Data, lay_out: Callable[[dict[str, str]], str]
) -> ShownOdds:
    try:
        odds = attack_odds(scene, args)
    except TrackerError:
        return ShownOdds("no odds")
    except Exception as fault:
        controller.report_fault(fault)
        return ShownOdds("no odds: see tracker-faults.log")
    return ShownOdds(lay_out(odds_figures(odds, decimals=0)), odds.left_out)


def _figures_in_a_line(figures: dict[str, str]) -> str:
    return DOT.join(f"{name} {figure}" for name, figure in figures.items())


def _figures_in_columns(figures: dict[str, str]) -> str:
    # The figures leave out `down` when it is the same as `kill`.
    return "".join(figures.get(name, figures["kill"]).rjust(width) for name, width in _COLUMN_WIDTHS.items())
