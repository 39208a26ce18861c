"""Cards drawn as a table with a line each, for a fight that is too large for boxes."""

from typing import NamedTuple

from rich.cells import cell_len

from tracker.rules.views import Card
from tracker.ui.drawing.columns import rule_line
from tracker.ui.drawing.spans import Line, fit_line, fit_text, indent_line, shorten_name, width_of, with_role
from tracker.ui.panes.cards.views import CardView
from tracker.ui.panes.meters import cut_tag_lines, health_tone, meter_line, tag_lines

_WIDTH_FOR_LONG_METERS = 70
# A table narrower than the first of these has no columns but HP, and one narrower than the second has no bar.
_WIDTH_FOR_COLUMNS = 46
_WIDTH_FOR_METERS = 32
_TAG_INDENT = 5
_MARKS_AND_HANDLE = 5
_HEALTH_NUMBERS = 8
_LEAST_NAME_WIDTH = 8
_LEAST_COLUMN_WIDTH = 3


class _Number(NamedTuple):
    value: int
    role: str = ""


def _numbers(card: Card) -> dict[str, _Number]:
    """Every meter but health, and every stat, by its label."""
    meters = {each.label: _Number(each.value, "" if each.value < each.maximum else "muted") for each in card.meters[1:]}
    return meters | {each.label: _Number(each.value) for each in card.stats}


class TableDrawer:
    """Every number has a column, so no tag can push one out of view."""

    def __init__(self, views: list[CardView], width: int) -> None:
        self.width = width
        labels = dict.fromkeys(label for view in views for label in _numbers(view.card))
        self._labels = list(labels) if width >= _WIDTH_FOR_COLUMNS else []
        self._column_widths = [self._column_width(label) for label in self._labels]
        self._places = {each.label: each.where for view in views for each in view.card.stats if each.where}
        self._meter_width = self._width_of_meter()
        others = _MARKS_AND_HANDLE + 1 + self._meter_width + _HEALTH_NUMBERS + sum(self._column_widths)
        longest_name = max((cell_len(view.name) for view in views), default=0)
        widest_name = max(width // 4, _LEAST_NAME_WIDTH) if self._labels else width // 2
        self._name_width = max(min(max(longest_name, _LEAST_NAME_WIDTH), widest_name, width - others - 2), 1)
        self._room_for_tags = width - others - self._name_width - 1

    def _column_width(self, label: str) -> int:
        return max(len(label), _LEAST_COLUMN_WIDTH) + 1

    def _width_of_meter(self) -> int:
        if self.width < _WIDTH_FOR_METERS:
            return 0
        return 14 if self.width >= _WIDTH_FOR_LONG_METERS else 6

    def _cell(self, label: str, number: _Number, width: int) -> Line:
        return [(str(number.value).rjust(width), number.role)]

    def heading(self, caption: Line, first_band: list[CardView], side: str, ending: Line, width: int) -> Line:
        """The labels of the columns stand in the side's heading, above each card of its first band."""
        if not self._labels:
            return rule_line(caption, width, side, ending)
        labels = "".join(label.rjust(size) for label, size in zip(self._labels, self._column_widths, strict=True))
        place = self._places.get(self._labels[-1])
        labels = f" HP   {labels} ({place}) " if place else f" HP   {labels} "
        start = _MARKS_AND_HANDLE + self._name_width + 1 + self._meter_width + 2
        line = [*rule_line(caption, start, side), (labels, "muted")]
        for column in range(1, len(first_band)):
            line += [("─" * (column * self.width + start - width_of(line)), side), (labels, "muted")]
        if width_of(line) + width_of(ending) > width:
            line[-1] = (labels.rstrip(), "muted")
        rest = width - width_of(line) - width_of(ending)
        return [*fit_line([*line, ("─" * rest, side)], width - width_of(ending)), *ending]

    def extra_lines_wanted(self, view: CardView) -> int:
        if not view.card.tags or self._tags_fit_beside(view):
            return 0
        return len(tag_lines(view.card.tags, self.width - _TAG_INDENT))

    def _tags_fit_beside(self, view: CardView) -> bool:
        line = [(" · ".join(tag.text for tag in view.card.tags), "")]
        return width_of(line) <= self._room_for_tags

    def draw(self, view: CardView, extra_lines: int) -> list[Line]:
        numbers = self._numbers_line(view)
        if not view.card.tags:
            lines = [numbers]
        elif extra_lines and not self._tags_fit_beside(view):
            beneath = cut_tag_lines(view.card.tags, self.width - _TAG_INDENT, extra_lines)
            lines = [numbers, *(indent_line(line, _TAG_INDENT) for line in beneath)]
        else:
            lines = [numbers + cut_tag_lines(view.card.tags, self._room_for_tags, 1)[0]]
        if view.is_selected:
            return [with_role(fit_line(line, self.width), "selected") for line in lines]
        return lines

    def _numbers_line(self, view: CardView) -> Line:
        health = view.card.meters[0]
        name = fit_text(shorten_name(view.name, self._name_width), self._name_width)
        line = [
            (_pointer(view), "accent"),
            ("●" if view.is_marked else " ", "accent"),
            (f"{view.handle:<2} ", "muted"),
            (name + " ", f"{view.side} bold" if view.is_acting else view.side),
            *meter_line(health, self._meter_width, is_health=True),
            (f"{health.value:>4}", "bold" if self._meter_width else f"{health_tone(health)} bold"),
            (f"/{health.maximum:<3}", "muted"),
        ]
        numbers = _numbers(view.card)
        for label, size in zip(self._labels, self._column_widths, strict=True):
            line += self._cell(label, numbers[label], size) if label in numbers else [(" " * size, "")]
        return [*line, (" ", "")]


class ShortCardDrawer(TableDrawer):
    """A line beneath the boxes. It has no heading above it, so each number has its label, in place of the bar."""

    def _column_width(self, label: str) -> int:
        return len(f" {label} 99")

    def _width_of_meter(self) -> int:
        return 0

    def _cell(self, label: str, number: _Number, width: int) -> Line:
        return [(f" {label} ", "muted"), (f"{number.value:<2}", "")]


def _pointer(view: CardView) -> str:
    if view.is_acting:
        return "▶"
    return "›" if view.is_selected else " "
