"""A whole sheet, drawn at any width."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.common.summary import full_card, full_sheet
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import Line, indent_line, labelled_lines, lay_out_chips
from tracker.ui.panes.meters import meter_line, tag_lines

_METER_WIDTH = 10


def sheet_lines(scene: Scene[Any], who: Combatant, width: int) -> list[Line]:
    card = full_card(scene, who)
    chips = []
    for index, meter in enumerate(card.meters):
        bar = meter_line(meter, _METER_WIDTH, is_health=index == 0)
        chips.append([(f"{meter.label} ", "muted"), *bar, (f" {meter.value}/{meter.maximum}", "bold")])
    chips += [[(figure, "bold")] for figure in card.figures]
    lines = lay_out_chips(chips, width, "   ").lines + tag_lines(card.tags, width)
    for section in full_sheet(scene, who):
        lines.append([(section.title, "accent")])
        lines += [indent_line(line, 2) for line in labelled_lines(section.lines, width - 2, "bold")]
    return lines
