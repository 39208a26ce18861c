"""Lines side by side: grids, columns, and the rules that head them."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.ui.drawing.spans import Line, fit_line, indent_line, pad_lines, width_of

_CELL_GAP = 3


def rule_line(caption: Line, width: int, role: str = "muted", ending: Line | None = None) -> Line:
    """A rule across the width, with a caption near its start and perhaps another at its end."""
    start: Line = [("─ ", role), *caption, (" ", "")]
    end = ending or []
    if width_of(start) + width_of(end) > width:
        end = []
    return fit_line([*start, ("─" * (width - width_of(start) - width_of(end)), role), *end], width)


def join_columns(columns: Sequence[Sequence[Line]], width: int, gap: int = 0) -> list[Line]:
    """Put the columns side by side. If there are several, each is made this wide."""
    if len(columns) == 1:
        return list(columns[0])
    height = max((len(column) for column in columns), default=0)
    lines = []
    for pieces in zip(*(pad_lines(column, height) for column in columns), strict=True):
        line = fit_line(pieces[0], width)
        for piece in pieces[1:]:
            line += [(" " * gap, ""), *fit_line(piece, width)]
        lines.append(line)
    return lines


def centered(lines: Sequence[Line], own_width: int, width: int) -> list[Line]:
    """Move the lines to the middle of the width, all by the same amount."""
    return [indent_line(line, max(width - own_width, 0) // 2) for line in lines]


def put_beside(left: Sequence[Line], left_width: int, right: Sequence[Line]) -> list[Line]:
    height = max(len(left), len(right))
    pairs = zip(pad_lines(left, height), pad_lines(right, height), strict=True)
    return [[*fit_line(first, left_width), *second] for first, second in pairs]


def grid_lines(cells: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Put short labels and their values in even columns."""
    if not cells:
        return []
    cell_width = min(max(cell_len(label) + 1 + cell_len(value) for label, value in cells), width)
    count = max((width + _CELL_GAP) // (cell_width + _CELL_GAP), 1)
    columns: list[list[Line]] = [[] for _ in range(count)]
    for index, (label, value) in enumerate(cells):
        label_width = max(cell_width - cell_len(value), 0)
        columns[index % count].append([*fit_line([(label, "muted")], label_width), (value, "bold")])
    return join_columns(columns, cell_width, _CELL_GAP)


def fill_columns(blocks: Sequence[list[Line]], count: int) -> list[list[Line]]:
    """Put each block at the foot of the shortest column, with a blank line above it."""
    columns: list[list[Line]] = [[] for _ in range(count)]
    for block in blocks:
        shortest = min(columns, key=len)
        if shortest:
            shortest.append([])
        shortest.extend(block)
    return columns
