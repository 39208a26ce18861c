"""Cards drawn as boxes in a grid, for a fight that is small enough."""

from typing import NamedTuple

from tracker.rules.views import Meter
from tracker.ui.drawing.boxes import PADDED_BORDER
from tracker.ui.drawing.spans import DOT, ClickSpot, Line, fit_line, pad_lines, shorten_name, width_of, wrap_line
from tracker.ui.panes.card_views import CardView
from tracker.ui.panes.meters import meter_line


class _Outline(NamedTuple):
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    across: str
    down: str


_THIN = _Outline("╭", "╮", "╰", "╯", "─", "│")
_THICK = _Outline("┏", "┓", "┗", "┛", "━", "┃")


class BoxGrid(NamedTuple):
    lines: list[Line]
    spots: list[ClickSpot]
    # These are the first and the last line of the selected box.
    selected_lines: tuple[int, int]


def box_grid(views: list[CardView], columns: int, width: int) -> BoxGrid:
    box_width = width // columns
    lines: list[Line] = []
    spots = []
    selected_lines = (0, 0)
    for start in range(0, len(views), columns):
        row = views[start : start + columns]
        first_line = len(lines)
        for pieces in zip(*_boxes_of_one_height(row, box_width), strict=True):
            for column, view in enumerate(row):
                spots.append(ClickSpot(len(lines), column * box_width, (column + 1) * box_width, view.id))
            lines.append([span for piece in pieces for span in piece])
        if any(view.is_selected for view in row):
            selected_lines = (first_line, len(lines) - 1)
    return BoxGrid(lines, spots, selected_lines)


def _boxes_of_one_height(views: list[CardView], width: int) -> list[list[Line]]:
    insides = [_inside_lines(view, width - PADDED_BORDER) for view in views]
    height = max(len(inside) for inside in insides)
    return [_box(view, pad_lines(inside, height), width) for view, inside in zip(views, insides, strict=True)]


def _inside_lines(view: CardView, width: int) -> list[Line]:
    health, *others = view.card.meters
    health_line = _meter_with_numbers(health, width, is_health=True)
    if view.is_gone:
        lines = [[(text, "muted") for text, _ in health_line]]
    else:
        lines = [health_line, *(_meter_with_numbers(meter, width, is_health=False) for meter in others)]
    tags: Line = []
    for tag in view.card.tags:
        if tags:
            tags.append((DOT, "muted"))
        tags.append((tag.text, tag.tone))
    return lines + wrap_line(tags, width) if tags else lines


def _meter_with_numbers(meter: Meter, width: int, is_health: bool) -> Line:
    label = meter.label[:4].ljust(4)
    numbers = " " + f"{meter.value}/{meter.maximum}".rjust(6)
    bar = meter_line(meter, width - len(label) - len(numbers), is_health)
    return [(label, "muted"), *bar, (numbers, "bold" if is_health else "")]


def _box(view: CardView, inside: list[Line], width: int) -> list[Line]:
    outline = _THICK if view.is_selected else _THIN
    edge = _edge_role(view)
    title = _title(view, width)
    top_rest = outline.across * (width - 2 - width_of(title)) + outline.top_right
    figures = f" {' '.join(view.card.figures)} "[: width - 3] if view.card.figures else ""
    bottom_start = outline.bottom_left + outline.across * (width - 3 - len(figures))

    lines = [[(outline.top_left, edge), *title, (top_rest, edge)]]
    for line in inside:
        lines.append([(f"{outline.down} ", edge), *fit_line(line, width - PADDED_BORDER), (f" {outline.down}", edge)])
    lines.append([(bottom_start, edge), (figures, "muted"), (outline.across + outline.bottom_right, edge)])
    return lines


def _edge_role(view: CardView) -> str:
    if view.is_acting:
        return "accent"
    return "info bold" if view.is_selected else "muted"


def _title(view: CardView, width: int) -> Line:
    marks = ""
    if view.is_acting:
        marks += "▶"
    if view.is_marked:
        marks += "●"
    name = shorten_name(view.name, width - 7 - len(view.handle) - len(marks))
    name_role = "gone" if view.is_gone else "bold"
    return [(f"{marks} ", "accent"), (view.handle, "info"), (" ", ""), (name, name_role), (" ", "")]
