"""Pictures put in borders, side by side and one above another."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.ui.drawing.spans import Line, Picture, Spot, clipped, fitted

BORDER = 2
PADDED = 4  # a border with a space inside it


class Area(NamedTuple):
    """Where a pane's picture lies on the screen, for the mouse."""

    pane: str
    x: int
    y: int
    width: int
    height: int
    spots: Sequence[Spot]


class Block(NamedTuple):
    """A rectangle of the screen. Each row is a list of pieces, so that one pane's lines can be reused as they are."""

    rows: list[list[Line]]
    width: int
    areas: list[Area]

    def pointed_at(self, x: int, y: int) -> tuple[str, object]:
        for area in self.areas:
            if 0 <= x - area.x < area.width and 0 <= y - area.y < area.height:
                hits = (s.value for s in area.spots if s.row == y - area.y and s.start <= x - area.x < s.end)
                return area.pane, next(hits, None)
        return "", None


def strip(picture: Picture, width: int) -> Block:
    """The header or the footer."""
    return Block([[[(text, f"bar {role}") for text, role in fitted(line, width)]] for line in picture.lines], width, [])


def bordered(pane: str, picture: Picture, width: int, height: int, prominent: bool = False) -> Block:
    """`width` and `height` are the outside. A prominent one, which has the keys, is padded and colored."""
    if width < PADDED or height < BORDER:
        return Block([[[(" " * width, "")]]] * max(height, 0), width, [])
    edge, gap = ("info", " ") if prominent else ("muted", "")
    inner = width - BORDER - 2 * len(gap)
    left, right = (f"│{gap}", edge), (f"{gap}│", edge)
    lines = [*picture.lines[: height - BORDER], *[[]] * (height - BORDER - len(picture.lines))]
    title, subtitle = (f" {clipped(text, width - 6)} " if text and width > 7 else "" for text in picture[1:3])
    top = [("╭─", edge), (title, "bold"), ("─" * (width - 3 - cell_len(title)) + "╮", edge)]
    bottom = [
        ("╰" + "─" * (width - 3 - cell_len(subtitle)), edge),
        (subtitle, "accent" if prominent else ""),
        ("─╯", edge),
    ]
    rows = [[line] for line in (top, *([left, *fitted(line, inner), right] for line in lines), bottom)]
    return Block(rows, width, [Area(pane, 1 + len(gap), 1, inner, height - BORDER, picture.spots)])


def beside(*blocks: Block) -> Block:
    areas: list[Area] = []
    x = 0
    for block in blocks:
        areas += [area._replace(x=area.x + x) for area in block.areas]
        x += block.width
    rows = zip(*(block.rows for block in blocks), strict=True)
    return Block([[piece for part in row for piece in part] for row in rows], x, areas)


def stacked(*blocks: Block) -> Block:
    rows: list[list[Line]] = []
    areas: list[Area] = []
    for block in blocks:
        areas += [area._replace(y=area.y + len(rows)) for area in block.areas]
        rows += block.rows
    return Block(rows, max(block.width for block in blocks), areas)
