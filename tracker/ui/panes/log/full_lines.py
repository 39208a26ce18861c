"""Entries of the log in full, with every step."""

from collections.abc import Iterable

from tracker.model.log import CRITICAL_ATTACK, Entry
from tracker.ui.drawing.spans import DOT, Line, wrap_line

ROLES = {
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


def entry_lines(entries: Iterable[Entry], width: int) -> list[Line]:
    return [line for entry in entries for line in _lines_of_entry(entry, width)]


def text_line(entry: Entry, width: int) -> Line:
    """The entry's text without its steps. A round's is a rule across the whole width."""
    if entry.kind == "round":
        return [(f"━━ {entry.text} ".ljust(width, "━"), "accent")]
    return [(_MARKS.get(entry.kind, "") + entry.text, ROLES.get(entry.kind, ""))]


def steps_shown(entry: Entry) -> list[str]:
    return [step for step in entry.steps if step not in entry.repeated_steps]


def _lines_of_entry(entry: Entry, width: int) -> list[Line]:
    headline = text_line(entry, width)
    steps = steps_shown(entry)
    if steps and width >= _WIDTH_FOR_INLINE_STEPS:
        return wrap_line([*headline, (DOT + DOT.join(steps), "muted")], width, 2)
    lines = wrap_line(headline, width, 2)
    for step in steps:
        lines += wrap_line([(f"  {step}", "muted")], width, 4)
    return lines
