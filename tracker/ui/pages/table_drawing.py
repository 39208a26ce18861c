"""Drawing a family of tables: as many of them as fit, and the chosen row in full beneath."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.rules.lookup import Article, Table
from tracker.rules.views import Lines
from tracker.ui.drawing.columns import rule_line
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    fit_text,
    labelled_lines,
    lay_out_chips,
    scroll_to_show,
    width_of,
    wrap_line,
)
from tracker.ui.widgets.list_page import list_row
from tracker.ui.widgets.scrolling import cut_with_mark, more_text

_MOST_TITLE_WIDTH = 26
_LEAST_DETAIL_HEIGHT = 3
_MOST_DETAIL_HEIGHT = 6
_POINTER_WIDTH = 2
_TAB_GAP = "   "


class TableRow(NamedTuple):
    """What a click chooses. A click on a tab or a heading has no row."""

    table: int
    row: int | None = None


class _Drawn(NamedTuple):
    line: Line
    choice: TableRow


def draw_tables(tables: Sequence[Table], current: int, index: int, width: int, height: int) -> Picture:
    table = tables[current]
    drawer = _TableDrawer(tables, TableRow(current, index), width)
    # The detail gets the same room for every row, so that the tables stay still.
    most_lines = max(len(row.lines) for row in table.rows)
    room = height - min(max(most_lines, _LEAST_DETAIL_HEIGHT), _MOST_DETAIL_HEIGHT)
    blocks = [drawer.heading(number) + drawer.rows(number, wraps=True) for number in range(len(tables))]
    lines: list[Line] = []
    spots: list[ClickSpot] = []
    if sum(map(len, blocks)) > room:
        lines, spots = _tabs(tables, current, width)
        room -= len(lines)
    screenful = _screenful_with(blocks, current, room)
    more = ""
    if len(screenful) > 1:
        drawn = _spaced_out(screenful, room)
    else:
        drawn, more = _one_table(drawer, table, current, index, room)
    for line, choice in drawn:
        spots.append(ClickSpot(len(lines), 0, width, choice))
        lines.append(line)

    is_effect_whole = len(screenful) > 1 or len(drawer.row(current, index, wraps=True)) == 1
    lines += _detail_that_fits(table, table.rows[index], is_effect_whole, width, height - len(lines))
    return Picture(lines, subtitle=more, spots=spots)


def _detail_that_fits(table: Table, row: Article, is_effect_whole: bool, width: int, height: int) -> list[Line]:
    """Where room is short, the effect is not given again if its row has shown it whole."""
    detail = detail_lines(table, row, row.lines, width)
    if len(detail) < height:
        return [[], *detail]
    if is_effect_whole and len(detail) > height:
        detail = detail_lines(table, row, row.lines[1:], width)
    return cut_with_mark(detail, height, "PgDn")


def detail_lines(table: Table, row: Article, lines: Lines, width: int) -> list[Line]:
    return [rule_line([(f"{table.span(row)}  ", "key"), (row.title, "bold")], width), *labelled_lines(lines, width)]


def _tabs(tables: Sequence[Table], current: int, width: int) -> tuple[list[Line], list[ClickSpot]]:
    chips = [[(f"{each.key} ", "key"), (each.id, "chosen" if each is tables[current] else "")] for each in tables]
    lines, row_of_chip = lay_out_chips(chips, width, _TAB_GAP)
    spots: list[ClickSpot] = []
    for number, (chip, y) in enumerate(zip(chips, row_of_chip, strict=True)):
        start = spots[-1].end + len(_TAB_GAP) if spots and spots[-1].row == y else 0
        spots.append(ClickSpot(y, start, start + width_of(chip), TableRow(number)))
    return lines, spots


def _screenful_with(blocks: list[list[_Drawn]], current: int, room: int) -> list[list[_Drawn]]:
    """Share the tables into screenfuls, and return the one that holds the current table."""
    start = 0
    for end in range(1, len(blocks)):
        if sum(map(len, blocks[start : end + 1])) > room:
            if end > current:
                return blocks[start:end]
            start = end
    return blocks[start:]


def _spaced_out(blocks: list[list[_Drawn]], room: int) -> list[_Drawn]:
    """A blank line parts the tables if there is room for it."""
    has_room = sum(map(len, blocks)) + len(blocks) < room
    drawn: list[_Drawn] = []
    for block in blocks:
        if drawn and has_room:
            drawn.append(_Drawn([], block[0].choice))
        drawn += block
    return drawn


def _one_table(drawer: "_TableDrawer", table: Table, number: int, index: int, room: int) -> tuple[list[_Drawn], str]:
    """A table beneath its tab, and a note of how many rows are out of view. Its rows wrap only if all then fit."""
    heading = drawer.heading(number, is_named=False)
    room = max(room - len(heading), 1)
    wrapped = drawer.rows(number, wraps=True)
    if len(wrapped) <= room:
        return heading + wrapped, ""
    count = len(table.rows)
    top = scroll_to_show(0, index, index, room, count)
    return heading + drawer.rows(number, wraps=False)[top : top + room], more_text(top, room, count)


class _TableDrawer:
    def __init__(self, tables: Sequence[Table], chosen: TableRow, width: int) -> None:
        self._tables = tables
        self._chosen = chosen
        self._width = width
        rows = [(table, row) for table in tables for row in table.rows]
        self._span_width = max(len(table.span(row)) for table, row in rows)
        self._title_width = min(max(cell_len(row.title) for _, row in rows), _MOST_TITLE_WIDTH) + 2
        self._effect_width = width - _POINTER_WIDTH - self._span_width - 2 - self._title_width
        # On a wide screen, the second line of each row starts this far after the start of its effect.
        self._second_line_offset = max(cell_len(_effect_of(row)) for _, row in rows) + 3

    def heading(self, number: int, is_named: bool = True) -> list[_Drawn]:
        table = self._tables[number]
        name_role = "accent" if number == self._chosen.table else "bold"
        name = [(f"{table.key} ", "key"), (f"{table.id}  ", name_role)] if is_named else []
        return [_Drawn(line, TableRow(number)) for line in wrap_line([*name, (table.note, "muted")], self._width, 2)]

    def rows(self, number: int, wraps: bool) -> list[_Drawn]:
        indexes = range(len(self._tables[number].rows))
        return [_Drawn(line, TableRow(number, index)) for index in indexes for line in self.row(number, index, wraps)]

    def row(self, number: int, index: int, wraps: bool) -> list[Line]:
        """The effect is the bright part. A wide screen also has room for what follows it."""
        table = self._tables[number]
        row = table.rows[index]
        effect: Line = [(_effect_of(row), "")]
        first, *others = wrap_line(effect, self._effect_width) if wraps else [effect]
        if len(row.lines) > 1 and self._effect_width >= 2 * self._second_line_offset:
            label, text = row.lines[1]
            first = [(fit_text(_effect_of(row), self._second_line_offset), ""), (f"{label}: {text}", "muted")]
        start = [
            (table.span(row).rjust(self._span_width) + "  ", "key"),
            (fit_text(row.title, self._title_width), "info"),
        ]
        is_chosen = self._chosen == (number, index)
        lines = [list_row([*start, *first], self._width, is_chosen)]
        return lines + [[(" " * (self._width - self._effect_width), ""), *line] for line in others]


def _effect_of(row: Article) -> str:
    return row.lines[0][1] if row.lines else ""
