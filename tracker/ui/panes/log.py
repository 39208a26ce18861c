"""The log, drawn from its newest line backward and only as far as can be seen."""

import re
from collections.abc import Iterable

from tracker.model.log import Entry
from tracker.ui.drawing.spans import Line, Picture, wrapped
from tracker.ui.state.controller import Controller

_ROLES = {
    "turn": "accent",
    "attack": "bold",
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
_STEPS_RUN_ON = 60  # from this width, the steps of a sum run on from their entry
_CACHED = 400


def entry_lines(entries: Iterable[Entry], width: int) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        if entry.kind == "round":
            lines.append([(f"━━ {entry.text} ".ljust(width, "━"), "accent")])
            continue
        head = [(_MARKS.get(entry.kind, "") + entry.text, _ROLES.get(entry.kind, ""))]
        steps = [step for step in entry.steps if not _repeats(step, entry.text)]
        if width >= _STEPS_RUN_ON:
            lines += wrapped([*head, (f" · {' · '.join(steps)}", "muted")] if steps else head, width, 2)
        else:
            lines += wrapped(head, width, 2)
            lines += [line for step in steps for line in wrapped([(f"  {step}", "muted")], width, 4)]
    return lines


def _repeats(step: str, text: str) -> bool:
    """A typed total has no sum to show, so it is left out where the entry gives the number already."""
    typed = re.fullmatch(r".* (\d+) \(typed\)", step)
    return typed is not None and typed[1] in re.findall(r"\d+", text.partition(": ")[2]) and "→" not in text


class LogCache:
    def __init__(self) -> None:
        self._lines: dict[tuple[Entry, int], list[Line]] = {}

    def lines(self, entry: Entry, width: int) -> list[Line]:
        if (entry, width) not in self._lines:
            if len(self._lines) > _CACHED:
                self._lines.clear()
            self._lines[entry, width] = entry_lines([entry], width)
        return self._lines[entry, width]


def picture(controller: Controller, cache: LogCache, width: int, height: int) -> Picture:
    newest_first: list[Line] = []
    for entry in (entry for action in controller.session.actions() for entry in reversed(action.log)):
        newest_first += reversed(cache.lines(entry, width))
        if len(newest_first) >= controller.tops["log"] + height:
            break
    back = controller.tops["log"] = min(controller.tops["log"], max(len(newest_first) - height, 0))
    if not newest_first and controller.scene.combatants and not controller.scene.round:
        return Picture(wrapped([("Press n to begin. ? lists every key.", "muted")], width), "Log")
    return Picture(newest_first[back : back + height][::-1], "Log", f"↓{back} PgDn" if back else "")
