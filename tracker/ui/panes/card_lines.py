"""Cards drawn as a table with a line each, for a fight that is too large for boxes."""

from typing import NamedTuple

from rich.cells import cell_len

from tracker.rules.views import Meter, Tag
from tracker.ui.drawing.spans import (
    DOT,
    ClickSpot,
    Line,
    Span,
    fit_line,
    fit_text,
    indent_line,
    shorten_name,
    width_of,
    with_role,
)
from tracker.ui.panes.card_views import CardView
from tracker.ui.panes.meters import meter_line, tag_lines

_WIDTH_FOR_LONG_METERS = 70
_TAG_INDENT = 5
# The selected card gets this many lines for its tags, even if that pushes other cards out of view.
_TAG_LINES_OF_SELECTED = 2
_MORE_TAGS: Span = (" +", "warn")


class _Columns(NamedTuple):
    name_width: int
    meter_width: int
    # Every meter but health has a column of numbers, under its label.
    labels: list[str]


def card_table(views: list[CardView], width: int, room: int) -> tuple[list[Line], list[ClickSpot]]:
    """Draw a heading, and at most `room` lines beneath it."""
    columns = _columns_for(views, width)
    lines = [_heading(columns)]
    spots = []
    spare_lines = max(room - len(views), 0)
    for view in views:
        numbers = _numbers_line(view, columns)
        most_beneath = max(spare_lines, _TAG_LINES_OF_SELECTED) if view.is_selected else spare_lines
        beside, beneath = _place_tags(view, width - width_of(numbers), width, most_beneath)
        spare_lines = max(spare_lines - len(beneath), 0)
        for line in (numbers + beside, *beneath):
            if len(lines) <= room:
                spots.append(ClickSpot(len(lines), 0, width, view.id))
                lines.append(with_role(fit_line(line, width), "selected") if view.is_selected else line)
    return lines, spots


def _columns_for(views: list[CardView], width: int) -> _Columns:
    longest_name = max(cell_len(view.name) for view in views)
    name_width = min(max(longest_name, 6), max(width // 4, 8))
    labels = [meter.label for view in views for meter in view.card.meters[1:]]
    return _Columns(name_width, 10 if width >= _WIDTH_FOR_LONG_METERS else 6, list(dict.fromkeys(labels)))


def _heading(columns: _Columns) -> Line:
    margin = " " * (columns.name_width + 6)
    labels = "".join(f" {label}" for label in columns.labels)
    return [(margin + "HP".ljust(columns.meter_width + 8) + labels, "muted")]


def _place_tags(view: CardView, room_beside: int, width: int, most_beneath: int) -> tuple[Line, list[Line]]:
    """Put the tags beside the numbers if they fit, or else on lines beneath. A + shows that some are left out."""
    tags = [*view.card.tags, *(Tag(figure, "muted") for figure in view.card.figures)]
    beside = tag_lines(tags, max(room_beside, 1))[0] if tags else []
    # The figures do not count here, because they are shown only where there is room to spare.
    needed = sum(cell_len(tag.text) + len(DOT) for tag in view.card.tags) - len(DOT)
    if needed <= room_beside:
        return beside, []
    mark_width = width_of([_MORE_TAGS])
    if not most_beneath:
        return [*fit_line(beside, room_beside - mark_width), _MORE_TAGS], []
    beneath = [indent_line(line, _TAG_INDENT) for line in tag_lines(tags, width - _TAG_INDENT - mark_width)]
    if len(beneath) > most_beneath:
        beneath[most_beneath - 1].append(_MORE_TAGS)
    return [], beneath[:most_beneath]


def _numbers_line(view: CardView, columns: _Columns) -> Line:
    health, *others = view.card.meters
    meters = {meter.label: meter for meter in others}
    name = fit_text(shorten_name(view.name, columns.name_width), columns.name_width)
    return [
        (_pointer(view), "accent"),
        ("●" if view.is_marked else " ", "accent"),
        (f"{view.handle:<2} ", "info"),
        (name, _name_role(view)),
        (" ", ""),
        *meter_line(health, columns.meter_width, is_health=True),
        (f"{health.value:>4}", "muted" if view.is_gone else "bold"),
        (f"/{health.maximum:<3}", "muted"),
        *(_meter_cell(meters.get(label), len(label) + 1) for label in columns.labels),
        (" ", ""),
    ]


def _pointer(view: CardView) -> str:
    if view.is_selected:
        return "›"
    return "▶" if view.is_acting else " "


def _name_role(view: CardView) -> str:
    if view.is_gone:
        return "gone"
    return "accent" if view.is_acting else ""


def _meter_cell(meter: Meter | None, width: int) -> Span:
    if meter is None:
        return " " * width, "muted"
    return str(meter.value).rjust(width), "" if meter.value < meter.maximum else "muted"
