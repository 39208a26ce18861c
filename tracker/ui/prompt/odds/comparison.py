"""The page that draws the odds of an attack's options side by side."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.forecast.odds import Odds, best_of, left_out_text, percent
from tracker.games import registry
from tracker.model.types import Data
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    fit_text,
    out_of_view_note,
    pad_lines,
    scroll_to_show,
    wrap_line,
)
from tracker.ui.prompt.odds.exact import NOT_YET_KNOWN, odds_or_excuse
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.list_page import ListItem, ListPage, list_row

_BEST = "★"
_WIDEST_LABEL = 28
# The cursor and the best one's mark stand before a label.
_MARKS_WIDTH = 4
_FIGURE_WIDTH = 6
_NOTES_HEIGHT = 4


class _Column(NamedTuple):
    heading: str
    value_of: Callable[[Odds], float]
    is_chance: bool = True


_DOWN = _Column("down", lambda odds: odds.down)
_DAMAGE = _Column("mean damage", lambda odds: odds.mean_damage, is_chance=False)
_COLUMNS = (
    _Column("hit", lambda odds: odds.hit),
    _Column("critical", lambda odds: odds.critical),
    _DOWN,
    _Column("kill", lambda odds: odds.kill),
    _DAMAGE,
)


class ComparisonPage(ListPage):
    """The options are listed at once, so that keys typed straight afterwards work. Their odds fill in later."""

    is_searchable = False
    keeps_fight_in_view = True

    def __init__(
        self, controller: Controller, title: str, scene: Scene[Any], args: Data, adopt: Callable[[Data], None]
    ) -> None:
        super().__init__(controller, title)
        self._adopt = adopt
        options = registry.game(scene.viewer.id).odds.options(scene, args)
        self._items = [ListItem(label, "", each) for label, each in options]
        # Words stand in for odds that are still to come, or that cannot be given.
        self._odds: list[Odds | str] = [NOT_YET_KNOWN for _ in self._items]
        self._first_shown = 0
        controller.host.run_in_background(lambda: self._work_out(scene))

    def _work_out(self, scene: Scene[Any]) -> None:
        for index, item in enumerate(self._items):
            self._odds[index] = odds_or_excuse(self.controller, scene, item.value)
            self.controller.host.request_repaint()

    def items(self) -> Sequence[ListItem]:
        return self._items

    def choose(self, item: ListItem) -> None:
        self.close()
        self._adopt(item.value)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "attack this way"), ("Esc", "back")]

    def draw_page(self, width: int, height: int) -> Picture:
        chart = _Chart([item.label for item in self._items], list(self._odds), width)
        count = len(self._items)
        room = max(height - 1 - _NOTES_HEIGHT, 1)
        lines_per_option = 2 if room >= 2 * count else 1
        self._first_shown = first = scroll_to_show(self._first_shown, self.index, self.index, room, count)
        shown = range(first, min(first + room, count))
        lines, spots = [chart.headings()], []
        for index in shown:
            spots.append(ClickSpot(len(lines), 0, width, index))
            lines += pad_lines([list_row(chart.row(index), width, is_current=index == self.index)], lines_per_option)
        lines += [[], *chart.legend(width), *self._left_out_lines(width)]
        return Picture(lines, self.title, out_of_view_note(first, count - shown.stop), spots)

    def _left_out_lines(self, width: int) -> list[Line]:
        odds = self._odds[self.index] if self._odds else ""
        return [] if isinstance(odds, str) else wrap_line([(left_out_text(odds.left_out), "muted")], width)


class _Chart:
    """Each column has a figure and a bar for each option. A chance's bar is full at 100%."""

    def __init__(self, labels: list[str], all_odds: list[Odds | str], width: int) -> None:
        self._labels = labels
        self._all_odds = all_odds
        known = [odds for odds in all_odds if isinstance(odds, Odds)]
        down_says_more = any(percent(odds.down) != percent(odds.kill) for odds in known)
        self._columns = [column for column in _COLUMNS if column is not _DOWN or down_says_more]
        self._highest = {column: max(map(column.value_of, known), default=0) for column in self._columns}
        best = None if NOT_YET_KNOWN in all_odds else best_of(known)
        self._best_index = all_odds.index(best) if best else None
        self._label_width = min(max(map(cell_len, labels), default=0), _WIDEST_LABEL, width // 3)
        room = width - _MARKS_WIDTH - self._label_width
        self._column_width = max(room // len(self._columns), _FIGURE_WIDTH + 1)

    def headings(self) -> Line:
        text = "".join(f" {column.heading}".ljust(self._column_width) for column in self._columns)
        return [(" " * (_MARKS_WIDTH + self._label_width) + text, "muted")]

    def row(self, index: int) -> Line:
        is_best = index == self._best_index
        label = fit_text(self._labels[index], self._label_width)
        line = [(f"{_BEST} ", "good"), (label, "good bold")] if is_best else [("  ", ""), (label, "")]
        odds = self._all_odds[index]
        if isinstance(odds, str):
            return [*line, (f" {odds}", "muted")]
        return [*line, *(span for column in self._columns for span in self._cell(column, odds))]

    def _cell(self, column: _Column, odds: Odds) -> Line:
        value, highest = column.value_of(odds), self._highest[column]
        figure = percent(value) if column.is_chance else f"{value:.1f}"
        share = value if column.is_chance or not highest else value / highest
        cells = self._column_width - _FIGURE_WIDTH
        filled = round(share * cells)
        is_highest = value == highest > 0
        return [
            (f"{figure} ".rjust(_FIGURE_WIDTH), "good bold" if is_highest else ""),
            ("■" * filled, "good" if is_highest else "info"),
            ("·" * (cells - filled), "muted"),
        ]

    def legend(self, width: int) -> list[Line]:
        if self._best_index is None:
            return []
        words = f"{self._labels[self._best_index]} does the most damage on average."
        if _DOWN in self._columns:
            words += " Down is dead, dying or knocked out."
        return wrap_line([(f"{_BEST} ", "good"), (words, "")], width, 2)
