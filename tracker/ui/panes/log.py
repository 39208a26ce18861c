"""The log, drawn from its newest line backward and only as far as can be seen."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tracker.model.log import CRITICAL_ATTACK, Entry
from tracker.ui.drawing.spans import DOT, Line, Picture, wrap_line
from tracker.ui.state.controller import Controller

_ROLES = {
    "turn": "accent",
    "attack": "bold",
    CRITICAL_ATTACK: "bold",
    "critical": "bad bold",
    "wound": "bad",
    "death": "bad bold",
    "fumble": "warn",
    "state": "warn",
    "warning": "warn",
    "reminder": "info",
    "heal": "good",
}
_MARKS = {"turn": "▶ ", "warning": "! ", "reminder": "» "}
# From this width on, the steps of a sum follow their entry on the same line.
_WIDTH_FOR_INLINE_STEPS = 60
_MOST_CACHED_ENTRIES = 400


def entry_lines(entries: Iterable[Entry], width: int) -> list[Line]:
    return [line for entry in entries for line in _lines_of_entry(entry, width)]


def _lines_of_entry(entry: Entry, width: int) -> list[Line]:
    if entry.kind == "round":
        return [[(f"━━ {entry.text} ".ljust(width, "━"), "accent")]]
    headline = [(_MARKS.get(entry.kind, "") + entry.text, _ROLES.get(entry.kind, ""))]
    steps = [step for step in entry.steps if step not in entry.repeated_steps]
    if steps and width >= _WIDTH_FOR_INLINE_STEPS:
        return wrap_line([*headline, (DOT + DOT.join(steps), "muted")], width, 2)
    lines = wrap_line(headline, width, 2)
    for step in steps:
        lines += wrap_line([(f"  {step}", "muted")], width, 4)
    return lines


class LogCache:
    def __init__(self) -> None:
        self._lines: dict[tuple[Entry, int], list[Line]] = {}

    def lines(self, entry: Entry, width: int) -> list[Line]:
        if (entry, width) not in self._lines:
            if len(self._lines) > _MOST_CACHED_ENTRIES:
                self._lines.clear()
            self._lines[entry, width] = _lines_of_entry(entry, width)
        return self._lines[entry, width]


def draw_log(controller: Controller, cache: LogCache, width: int, height: int) -> Picture:
    lines = list(islice(_lines_newest_first(controller, cache, width), controller.scroll["log"] + height))
    lines_back = max(len(lines) - height, 0)
    controller.scroll["log"] = lines_back
    if not lines and controller.scene.combatants and not controller.scene.round:
        return Picture(wrap_line([("Press n to begin. ? lists every key.", "muted")], width), "Log")
    return Picture(list(reversed(lines[lines_back:])), "Log", f"↓{lines_back} PgDn" if lines_back else "")


def _lines_newest_first(controller: Controller, cache: LogCache, width: int) -> Iterator[Line]:
    for action in controller.session.actions():
        for entry in reversed(action.log):
            yield from reversed(cache.lines(entry, width))
