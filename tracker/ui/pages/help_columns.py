"""Groups of keys, laid out in columns."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.ui.drawing.spans import ClickSpot, Line, Picture, fit_line, width_of, with_role, wrap_line
from tracker.ui.state.screen_action import ScreenAction
from tracker.ui.widgets.list_page import heading_line

_GAP = 2


class Topic(NamedTuple):
    """One row of the help."""

    group: str
    key: str
    label: str
    summary: str = ""
    action: ScreenAction | None = None
    # This is said of it while it is chosen, in place of its summary.
    note: str = ""


class _Row(NamedTuple):
    line: Line
    topic: Topic | None = None
    heading: str = ""


class ColumnStyle(NamedTuple):
    columns: int
    has_summaries: bool
    # No blank line stands between groups, and each column is only as wide as its widest row.
    is_tight: bool = False


def in_columns(topics: Sequence[Topic], style: ColumnStyle, width: int, current: Topic | None) -> Picture:
    """The columns are as even as whole groups allow. A click on a topic's row gives the topic."""
    column_width = (width + _GAP) // style.columns - _GAP
    groups: dict[str, list[Topic]] = {}
    for topic in topics:
        groups.setdefault(topic.group, []).append(topic)
    blocks = [_block(name, members, style, column_width) for name, members in groups.items()]
    height = max(map(len, blocks), default=0)
    columns = _fill(blocks, height, style.is_tight)
    while len(columns) > style.columns:
        height += 1
        columns = _fill(blocks, height, style.is_tight)
    lines: list[Line] = [[] for _ in range(height)]
    spots = []
    widths = _tight_widths(columns, width) if style.is_tight else [column_width for _ in columns]
    gap = min(_GAP, max((width - sum(widths)) // max(len(columns) - 1, 1), 1))
    left = 0
    for column, own_width in zip(columns, widths, strict=True):
        for y in range(height):
            row = column[y] if y < len(column) else _Row([])
            line = fit_line(heading_line(row.heading, own_width) if row.heading else row.line, own_width)
            if row.topic:
                spots.append(ClickSpot(y, left, left + own_width, row.topic))
            lines[y] += [(" " * gap if left else "", "")]
            lines[y] += with_role(line, "selected") if current and row.topic == current else line
        left += own_width + gap
    return Picture(lines, spots=spots)


def _tight_widths(columns: list[list[_Row]], width: int) -> list[int]:
    needed = [max(max(width_of(row.line), len(row.heading) + 1) for row in column) for column in columns]
    spare = max(width - sum(needed) - _GAP * (len(columns) - 1), 0)
    return [each + spare // len(columns) for each in needed]


def _block(name: str, topics: list[Topic], style: ColumnStyle, width: int) -> list[_Row]:
    key_width = min(max(cell_len(topic.key) for topic in topics), width // 3)
    label_width = min(max(cell_len(topic.label) for topic in topics), width // 3)
    rows = [_Row([], heading=name)]
    for topic in topics:
        if not style.has_summaries:
            # A long label takes the room that lines the labels up, rather than be cut.
            key = topic.key if style.is_tight else topic.key.ljust(min(key_width, width - cell_len(topic.label) - 1))
            rows.append(_Row([(f"{key} ", "key"), (topic.label, "")], topic))
            continue
        label = f" {topic.label:<{label_width}}" if label_width else ""
        line = [(topic.key.ljust(key_width), "key"), (f"{label}  ", ""), (topic.summary, "muted" if label else "")]
        rows += [_Row(piece, topic) for piece in wrap_line(line, width, key_width + len(label) + 2)]
    return rows


def _fill(blocks: list[list[_Row]], height: int, is_tight: bool) -> list[list[_Row]]:
    """Put each group in the first column that has room for it."""
    gap = [] if is_tight else [_Row([])]
    columns: list[list[_Row]] = []
    for block in blocks:
        column = next((each for each in columns if len(each) + len(gap) + len(block) <= height), None)
        if column is None:
            columns.append(list(block))
        else:
            column += [*gap, *block]
    return columns
