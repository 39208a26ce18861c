"""The header, and the footer with its keys and messages."""

from functools import lru_cache

from tracker.text import sentence_case
from tracker.ui.drawing.spans import DOT, ClickSpot, Line, Picture, align_ends, clip_text, width_of, wrap_line
from tracker.ui.state.controller import Controller, Hints, KeyClick
from tracker.ui.state.key_names import key_named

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
        line.append((DOT + session.viewer.title, "muted"))
    line += [(DOT, "muted"), (sentence_case(session.fight.stage), "bold")]
    if remark := session.viewer.scene_remark(controller.scene):
        line += [(DOT, "muted"), (clip_text(remark, width // 5), "warn")]
    return line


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


def _hint_chip(name: str, label: str) -> Line:
    return [(f" {name}", "key"), (f" {label} ", "")]


@lru_cache(maxsize=64)
def _hints_that_fit(hints: tuple[tuple[str, str], ...], width: int) -> Hints:
    """The last hint is always kept, because it is the way to help or the way out."""
    kept = list(hints)
    used = sum(width_of(_hint_chip(*hint)) for hint in kept)
    while len(kept) > 1 and used > width:
        used -= width_of(_hint_chip(*kept.pop(-2)))
    return kept


def crowded_out_hints(controller: Controller, width: int) -> Hints:
    """The keys for harm are told apart side by side. If the footer cannot hold them all, the cards' border does."""
    if not controller.is_on_main_screen or not controller.is_open:
        return []
    hints = controller.mode.hints()
    harm = [hint for hint in controller.session.viewer.footer_harm if hint in hints]
    kept = _hints_that_fit(tuple(hints), width)
    return [] if all(hint in kept for hint in harm) else harm


def hints_picture(hints: Hints, width: int, row: int = 0) -> Picture:
    """Show as many hints as fit. Each takes a click."""
    chips = [(name, _hint_chip(name, label)) for name, label in _hints_that_fit(tuple(hints), width)]
    line: Line = []
    spots = []
    for name, chip in chips:
        key = key_named(name)
        if key:
            spots.append(ClickSpot(row, width_of(line), width_of(line) + width_of(chip), KeyClick(key)))
        line += chip
    return Picture([line], spots=spots)


def hints_caption(hints: Hints) -> Line:
    return [span for hint in hints for span in _hint_chip(*hint)]


def draw_footer(controller: Controller, width: int) -> Picture:
    """The keys are always the last line, and a message stands above them."""
    message: list[Line] = []
    if controller.message:
        mark = " ! " if controller.tone in ("bad", "warn") else " "
        message = wrap_line([(mark + controller.message, f"{controller.tone} bold")], width, len(mark))
        del message[_MOST_MESSAGE_LINES:]
    crowded_out = crowded_out_hints(controller, width)
    hints = hints_picture(
        [hint for hint in controller.mode.hints() if hint not in crowded_out], width, row=len(message)
    )
    return hints._replace(lines=[*message, *hints.lines])
