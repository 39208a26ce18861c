"""Where each input stands in a form of a given width."""

from typing import NamedTuple

from tracker.ui.form.inputs import Group, Input

LABEL_WIDTH = 17
_LEAST_CELL_WIDTH = 34
_STRIP_CELL_WIDTHS = (6, 8)


class Cell(NamedTuple):
    input: Input
    x: int
    width: int


class GridRow(NamedTuple):
    cells: list[Cell]
    # The first row of a group has its title.
    title: str
    is_strip: bool


def grid_rows(groups: list[Group], width: int) -> list[GridRow]:
    rows = []
    for group in groups:
        lines = _strip_cells(group.inputs, width) if group.is_strip else _labelled_cells(group.inputs, width)
        rows += [GridRow(cells, "" if index else group.title, group.is_strip) for index, cells in enumerate(lines)]
    return rows


def _strip_cells(inputs: list[Input], width: int) -> list[list[Cell]]:
    least, most = _STRIP_CELL_WIDTHS
    # The strip lines up with the boxes above it, if it can.
    longest_label = max(len(each.label) for each in inputs)
    left = LABEL_WIDTH if (width - LABEL_WIDTH) // len(inputs) > max(least, longest_label) else 1
    size = max(min((width - left) // len(inputs), most), least)
    per_line = max((width - left) // size, 1)
    lines = [inputs[start : start + per_line] for start in range(0, len(inputs), per_line)]
    return [[Cell(each, left + index * size, size) for index, each in enumerate(line)] for line in lines]


def _labelled_cells(inputs: list[Input], width: int) -> list[list[Cell]]:
    columns = max(width // _LEAST_CELL_WIDTH, 1)
    size = width // columns
    lines: list[list[Cell]] = []
    for each in inputs:
        if not lines or each.is_wide or lines[-1][0].input.is_wide or len(lines[-1]) == columns:
            lines.append([])
        lines[-1].append(Cell(each, len(lines[-1]) * size, size * columns if each.is_wide else size))
    return lines


def input_beside(rows: list[GridRow], id: str, step: int) -> Input | None:
    """The input that many rows below this one, or above it. It is None past either end."""
    for index, row in enumerate(rows):
        for cell in row.cells:
            if cell.input.id == id and 0 <= index + step < len(rows):
                return min(rows[index + step].cells, key=lambda other: abs(other.x - cell.x)).input
    return None
