"""Cards drawn as boxes in a grid, for a fight that is small enough."""

from typing import NamedTuple

from tracker.rules.views import Meter, Stat
from tracker.ui.drawing.boxes import PADDED_BORDER
from tracker.ui.drawing.spans import Line, fit_line, pad_lines, shorten_name, width_of
from tracker.ui.panes.cards.style import CardStyle
from tracker.ui.panes.cards.views import CardView
from tracker.ui.panes.meters import cut_tag_lines, meter_line, tag_lines


class _Outline(NamedTuple):
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    across: str
    down: str


_THIN = _Outline("╭", "╮", "╰", "╯", "─", "│")
_THICK = _Outline("┏", "┓", "┗", "┛", "━", "┃")


class BoxDrawer:
    def __init__(self, style: CardStyle, width: int) -> None:
        self._style = style
        self.width = width
        self._inner_width = width - PADDED_BORDER

    def extra_lines_wanted(self, view: CardView) -> int:
        return max(len(tag_lines(view.card.tags, self._inner_width)) - 1, 0)

    def draw(self, view: CardView, extra_lines: int) -> list[Line]:
        outline = _THICK if view.is_selected else _THIN
        edge = "accent" if view.is_acting else view.side
        height = self._style.card_height - 2 + extra_lines
        inside = self._meter_lines(view)
        has_stats_inside = self._style.is_roomy and len(view.card.meters) == 1
        if has_stats_inside:
            spread = _stats_line(view.card.stats, "   ")
            inside.append(spread if width_of(spread) <= self._inner_width else _stats_line(view.card.stats, " "))
        inside += cut_tag_lines(view.card.tags, self._inner_width, height - len(inside))

        title = _title(view, self.width)
        top_rest = outline.across * (self.width - 2 - width_of(title)) + outline.top_right
        lines = [[(outline.top_left, edge), *title, (top_rest, edge)]]
        for line in pad_lines(inside, height):
            lines.append([(f"{outline.down} ", edge), *fit_line(line, self._inner_width), (f" {outline.down}", edge)])
        return [*lines, self._bottom_edge(() if has_stats_inside else view.card.stats, outline, edge)]

    def _meter_lines(self, view: CardView) -> list[Line]:
        health, *others = view.card.meters
        lines = [_meter_with_numbers(health, self._inner_width, is_health=True)]
        if self._style.is_roomy:
            lines += [_meter_with_numbers(meter, self._inner_width, is_health=False) for meter in others]
        elif others:
            lines.append(_meters_as_numbers(others))
        return lines

    def _bottom_edge(self, stats: tuple[Stat, ...], outline: _Outline, edge: str) -> Line:
        caption = [(" ", ""), *_stats_line(stats, " "), (" ", "")] if stats else []
        room = self.width - 2
        if width_of(caption) > room:
            caption = fit_line(_stats_line(stats, " "), room)
        start = outline.bottom_left + outline.across * (room - width_of(caption))
        return [(start, edge), *caption, (outline.bottom_right, edge)]


def _meter_with_numbers(meter: Meter, width: int, is_health: bool) -> Line:
    label = meter.label[:4].ljust(4)
    numbers = " " + f"{meter.value}/{meter.maximum}".rjust(5)
    bar = meter_line(meter, width - len(label) - len(numbers), is_health)
    return [(label, "muted"), *bar, (numbers, "bold" if is_health else "")]


def _meters_as_numbers(meters: list[Meter]) -> Line:
    line: Line = []
    for meter in meters:
        gap = "  " if line else ""
        line += [(f"{gap}{meter.label} ", "muted"), (f"{meter.value}/{meter.maximum}", "")]
    return line


def _stats_line(stats: tuple[Stat, ...], gap: str) -> Line:
    line: Line = []
    for stat in stats:
        line += [(f"{gap if line else ''}{stat.label} ", "muted"), (str(stat.value), "bold")]
        if stat.where:
            line.append((f" ({stat.where})", "muted"))
    return line


def _title(view: CardView, width: int) -> Line:
    marks = ""
    if view.is_acting:
        marks += "▶"
    elif view.is_selected:
        marks += "›"
    if view.is_marked:
        marks += "●"
    name = shorten_name(view.name, width - 6 - len(view.handle) - len(marks))
    return [(f"{marks} ", "accent"), (f"{view.handle} ", "muted"), (name, f"{view.side} bold"), (" ", "")]
