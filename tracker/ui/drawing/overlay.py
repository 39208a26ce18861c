"""A window that stands in the middle of the screen, over the dimmed panes."""

from rich.cells import cell_len, set_cell_size

from tracker.ui.drawing.boxes import Block
from tracker.ui.drawing.spans import Line, Span

_DIMMED = "muted faint"


def place_over(window: Block, behind: Block) -> Block:
    """Only the window takes clicks."""
    left = (behind.width - window.width) // 2
    right = behind.width - window.width - left
    # A window looks centered when it is a little above the middle.
    top = (len(behind.rows) - len(window.rows)) * 2 // 5
    rows: list[list[Line]] = []
    for y, row in enumerate(behind.rows):
        text = "".join(_plain_text(span) for piece in row for span in piece)
        if top <= y < top + len(window.rows):
            before = set_cell_size(text, left - 1) + " "
            after = " " + _last_cells(text, right - 1)
            rows.append([[(before, _DIMMED)], *window.rows[y - top], [(after, _DIMMED)]])
        else:
            rows.append([[(text, _DIMMED)]])
    return Block(rows, behind.width, [area._replace(x=area.x + left, y=area.y + top) for area in window.areas])


def _plain_text(span: Span) -> str:
    """A solid shape is made of spaces in reverse, which would vanish with their role."""
    text, roles = span
    return text.replace(" ", "█") if "solid" in roles else text


def _last_cells(text: str, count: int) -> str:
    """A wide letter that is cut in half gives way to a space."""
    start = len(text) - count
    while cell_len(text[max(start, 0) :]) > count:
        start += 1
    ending = text[max(start, 0) :]
    return " " * (count - cell_len(ending)) + ending
