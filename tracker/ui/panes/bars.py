"""The header, and the footer with its keys and messages."""

from tracker.games import registry
from tracker.ui.drawing.spans import Line, Picture, clipped, spread, width_of, wrapped
from tracker.ui.state.controller import Controller, Hints

_MESSAGE_LINES = 4


def stage(round: int, ended: bool) -> str:
    return "Over" if ended else f"Round {round}" if round else "Not begun"


def header(controller: Controller, width: int) -> Picture:
    if not controller.is_open:
        return Picture([[(" Combat tracker", "bold")]])
    session, scene, store = controller.session, controller.scene, controller.session.store
    if store.trouble:
        warning = f" NOT SAVING: {store.trouble}. Play on; it keeps trying. Ctrl+S saves elsewhere. "
        return Picture([[(warning.ljust(width), "bad bold cursor")]])
    game = f" · {registry.reference(session.rules.id).title}" if width >= 100 else ""
    left = [(f" {clipped(session.name, width // 3)}", "bold"), (f"{game} · ", "muted")]
    left.append((stage(scene.round, scene.head.ended), "bold"))
    turn = [(f"{clipped(scene.acting.name, width // 4)}'s turn", "accent"), (" · ", "muted")] if scene.acting else []
    status = (
        ("play is saved " if controller.file_warning else "saved ", "muted")
        if store.writable
        else ("read-only ", "warn")
    )
    turn += [(controller.file_warning, "bad bold"), (" · ", "muted")] if controller.file_warning else []
    return Picture([spread(left, [*turn, status], width)])


def key_hints(hints: Hints, width: int) -> Line:
    """As many as fit, and always the last, which is the way to help or the way out."""
    chips: list[Line] = [[(f" {key}", "key"), (f" {label} ", "")] for key, label in hints]
    while len(chips) > 1 and sum(map(width_of, chips)) > width:
        del chips[-2]
    return [span for chip in chips for span in chip]


def footer(controller: Controller, width: int) -> Picture:
    if not controller.message:
        return Picture([key_hints(controller.mode.hints(), width)])
    mark = " ! " if controller.tone in ("bad", "warn") else " "
    return Picture(wrapped([(mark + controller.message, f"{controller.tone} bold")], width, len(mark))[:_MESSAGE_LINES])
