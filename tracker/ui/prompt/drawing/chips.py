"""Rows of fields, rolls or suggestions, each of which takes a click."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.ui.drawing.spans import ClickSpot, Line, Picture, lay_out_chips, scroll_to_show, width_of

_GAP = "  "
_MORE = " …"


class Chip(NamedTuple):
    line: Line
    # The prompt is given this value when the chip is clicked.
    click: object = None


def chip_rows(chips: Sequence[Chip], index: int, width: int, height: int) -> Picture:
    """Keep as many rows as fit, with the row of the chip at `index` among them. A mark says that there are more."""
    if not chips:
        return Picture([])
    layout = lay_out_chips([chip.line for chip in chips], width, _GAP)
    is_cut = len(layout.lines) > height
    if is_cut:
        layout = lay_out_chips([chip.line for chip in chips], width - len(_MORE), _GAP)
    focused_row = layout.row_of_chip[min(index, len(chips) - 1)]
    top = scroll_to_show(0, focused_row, focused_row, height, len(layout.lines))
    lines = layout.lines[top : top + height]
    if is_cut:
        lines[-1] = [*lines[-1], (_MORE, "muted")]
    spots = []
    next_column: dict[int, int] = {}
    for chip, row in zip(chips, layout.row_of_chip, strict=True):
        start = next_column.get(row, 0)
        end = start + width_of(chip.line)
        next_column[row] = end + len(_GAP)
        if chip.click is not None and top <= row < top + height:
            spots.append(ClickSpot(row - top, start, end, chip.click))
    return Picture(lines, spots=spots)


def stack_pictures(*pictures: Picture) -> Picture:
    lines: list[Line] = []
    spots: list[ClickSpot] = []
    for picture in pictures:
        spots += [spot._replace(row=spot.row + len(lines)) for spot in picture.spots]
        lines += picture.lines
    return Picture(lines, spots=spots)
