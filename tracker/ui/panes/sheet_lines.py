"""A whole sheet, drawn at any width."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_card, full_sheet
from tracker.rules.ruleset import Scene
from tracker.rules.views import Card, Section
from tracker.ui.drawing.columns import fill_columns, grid_lines, join_columns, rule_line
from tracker.ui.drawing.spans import Line, lay_out_chips
from tracker.ui.panes.facts import labelled_text_lines
from tracker.ui.panes.figure import figure_with_legend
from tracker.ui.panes.meters import meter_line, tag_lines

# Each of these widths adds a column.
_WIDTHS_FOR_MORE_COLUMNS = (75, 150)
_GAP = 3
_LEAST_METER_WIDTH = 8


def sheet_lines(scene: Scene[Any], who: Combatant, width: int) -> list[Line]:
    """The meters come first, and then the sections, in as many columns as the width allows."""
    count = 1 + sum(width >= least for least in _WIDTHS_FOR_MORE_COLUMNS)
    column_width = (width - _GAP * (count - 1)) // count
    # The figure comes first, so that it is in view on a small screen.
    sections = sorted(full_sheet(scene, who), key=lambda section: section.body is None)
    blocks = [section_lines(section, column_width, f"{who.side} bold") for section in sections]
    columns = join_columns(fill_columns(blocks, count), column_width, _GAP)
    return [*_card_lines(full_card(scene, who), width), [], *columns]


def _card_lines(card: Card, width: int) -> list[Line]:
    meter_width = max(width // 3 - 19, _LEAST_METER_WIDTH)
    chips = []
    for index, meter in enumerate(card.meters):
        bar = meter_line(meter, meter_width, is_health=index == 0)
        chips.append([(f"{meter.label} ", "muted"), *bar, (f" {meter.value}/{meter.maximum}", "bold")])
    chips += [[(figure, "bold")] for figure in card.figures]
    return lay_out_chips(chips, width).lines + tag_lines(card.tags, width)


def section_lines(section: Section, width: int, title_role: str) -> list[Line]:
    lines = [rule_line([(section.title, title_role)], width)]
    if section.body:
        lines += figure_with_legend(section.body, width)
    lines += grid_lines(section.cells, width)
    has_picture = len(lines) > 1
    if has_picture and section.lines:
        lines.append([])
    return lines + labelled_text_lines(section.lines, width)
