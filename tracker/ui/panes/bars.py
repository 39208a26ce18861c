"""The header, and the footer with its keys and messages."""

from tracker.games import registry
from tracker.text import sentence_case
from tracker.ui.drawing.spans import DOT, Line, Picture, align_ends, clip_text, width_of, wrap_line
from tracker.ui.state.controller import Controller, Hints

_MOST_MESSAGE_LINES = 4
_WIDTH_TO_NAME_THE_GAME = 100


def draw_header(controller: Controller, width: int) -> Picture:
    if not controller.is_open:
        return Picture([[(" Combat tracker", "bold")]])
    trouble = controller.session.store.trouble
    if trouble:
        warning = f" NOT SAVING: {trouble}. Play on; it keeps trying. Ctrl+S saves elsewhere. "
        return Picture([[(warning.ljust(width), "bad bold cursor")]])
    return Picture([align_ends(_fight_title(controller, width), _turn_and_saving(controller, width), width)])


def _fight_title(controller: Controller, width: int) -> Line:
    session = controller.session
    line = [(f" {clip_text(session.name, width // 3)}", "bold")]
    if width >= _WIDTH_TO_NAME_THE_GAME:
        line.append((DOT + registry.reference(session.rules.id).title, "muted"))
    return [*line, (DOT, "muted"), (sentence_case(session.fight.stage), "bold")]


def _turn_and_saving(controller: Controller, width: int) -> Line:
    line: Line = []
    acting = controller.scene.acting
    if acting:
        line += [(f"{clip_text(acting.name, width // 4)}'s turn", "accent"), (DOT, "muted")]
    if controller.file_warning:
        line += [(controller.file_warning, "bad bold"), (DOT, "muted")]
    if not controller.session.store.writable:
        return [*line, ("read-only ", "warn")]
    return [*line, ("play is saved " if controller.file_warning else "saved ", "muted")]


def hints_line(hints: Hints, width: int) -> Line:
    """Show as many hints as fit, and always the last, which is the way to help or the way out."""
    chips: list[Line] = [[(f" {key}", "key"), (f" {label} ", "")] for key, label in hints]
    while len(chips) > 1 and sum(width_of(chip) for chip in chips) > width:
        del chips[-2]
    return [span for chip in chips for span in chip]


def draw_footer(controller: Controller, width: int) -> Picture:
    if not controller.message:
        return Picture([hints_line(controller.mode.hints(), width)])
    mark = " ! " if controller.tone in ("bad", "warn") else " "
    lines = wrap_line([(mark + controller.message, f"{controller.tone} bold")], width, len(mark))
    return Picture(lines[:_MOST_MESSAGE_LINES])
