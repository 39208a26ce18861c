"""Putting pictures in borders, side by side and one above another."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.ui.drawing.spans import ClickSpot, Line, Picture, clip_text, fit_line, pad_lines, width_of

# These are the cells that a border takes from both sides together, without and with a space inside it.
BORDER = 2
PADDED_BORDER = 4


class Area(NamedTuple):
    """Where a pane's picture lies on the screen, for the mouse."""

    pane: str
    x: int
    y: int
    width: int
    height: int
    spots: Sequence[ClickSpot]

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def value_at(self, x: int, y: int) -> object:
        for spot in self.spots:
            if spot.row == y - self.y and spot.start <= x - self.x < spot.end:
                return spot.value
        return None


class Block(NamedTuple):
    """A rectangle of the screen. Each row is a list of pieces, so that one pane's lines can be reused as they are."""

    rows: list[list[Line]]
    width: int
    areas: list[Area]

    def pane_and_value_at(self, x: int, y: int) -> tuple[str, object]:
        for area in self.areas:
            if area.contains(x, y):
                return area.pane, area.value_at(x, y)
        return "", None


def bar_block(picture: Picture, width: int) -> Block:
    """The header or the footer, which has a background of its own and no border."""
    rows = []
    for line in picture.lines:
        piece = [(text, f"bar {role}") for text, role in fit_line(line, width)]
        rows.append([piece])
    return Block(rows, width, [Area("bar", 0, 0, width, len(rows), picture.spots)])


def plain_block(picture: Picture, width: int, height: int) -> Block:
    """A pane with no border."""
    return Block([[fit_line(line, width)] for line in pad_lines(picture.lines[:height], height)], width, [])


def add_border(pane: str, picture: Picture, width: int, height: int, has_keys: bool = False) -> Block:
    """The width and the height include the border. The pane that has the keys is padded and colored."""
    if width < PADDED_BORDER or height < BORDER:
        blank: Line = [(" " * width, "")]
        return Block([[blank] for _ in range(height)], width, [])
    edge = "info" if has_keys else picture.edge
    gap = " " if has_keys else ""
    inner_width = width - BORDER - 2 * len(gap)
    inner_height = height - BORDER

    if picture.heading:
        lines = [[("╭", edge), *fit_line(list(picture.heading), width - BORDER), ("╮", edge)]]
    else:
        lines = [_top_edge(picture.title, width, edge)]
    for line in pad_lines(picture.lines[:inner_height], inner_height):
        lines.append([(f"│{gap}", edge), *fit_line(line, inner_width), (f"{gap}│", edge)])
    if picture.footing and not picture.subtitle and width_of(picture.footing) <= width - PADDED_BORDER:
        lines.append(_bottom_edge(list(picture.footing), width, edge))
    else:
        lines.append(_bottom_edge([(_caption(picture.subtitle, width), "accent" if has_keys else "")], width, edge))
    area = Area(pane, 1 + len(gap), 1, inner_width, inner_height, picture.spots)
    return Block([[line] for line in lines], width, [area])


def _top_edge(title: str, width: int, edge: str) -> Line:
    caption = _caption(title, width)
    return [("╭─", edge), (caption, "bold"), ("─" * (width - 3 - cell_len(caption)) + "╮", edge)]


def _bottom_edge(caption: Line, width: int, edge: str) -> Line:
    return [("╰" + "─" * (width - 3 - width_of(caption)), edge), *caption, ("─╯", edge)]


def _caption(text: str, width: int) -> str:
    room = width - 6
    return f" {clip_text(text, room)} " if text and room > 1 else ""


def place_side_by_side(*blocks: Block) -> Block:
    rows: list[list[Line]] = [[] for _ in blocks[0].rows]
    areas: list[Area] = []
    x = 0
    for block in blocks:
        for row, pieces in zip(rows, block.rows, strict=True):
            row.extend(pieces)
        areas += [area._replace(x=area.x + x) for area in block.areas]
        x += block.width
    return Block(rows, x, areas)


def stack_blocks(*blocks: Block) -> Block:
    rows: list[list[Line]] = []
    areas: list[Area] = []
    for block in blocks:
        areas += [area._replace(y=area.y + len(rows)) for area in block.areas]
        rows += block.rows
    return Block(rows, max(block.width for block in blocks), areas)
