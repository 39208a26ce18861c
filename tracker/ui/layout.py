"""Which panes show, how tall they are, and what each draws."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.errors import TrackerError
from tracker.ui.desk import Desk
from tracker.ui.panes import bars, cards, initiative, log
from tracker.ui.spans import Picture, wrapped

_WIDE = 110
_BORDER = 2
_LEAST_LOG = 6


class Layout(NamedTuple):
    shown: frozenset[str]
    wide: bool
    log_height: int
    dock_height: int
    footer_height: int


class Painter:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._dock = Picture([])
        self._footer = Picture([])
        self._roomy_height = 0  # of the cards' pane with nothing docked; 0 in a narrow terminal
        self._cards = cards.CardCache()
        self._log = log.LogCache()

    def layout(self, width: int, height: int) -> Layout:
        desk, wide = self._desk, width >= _WIDE
        self._roomy_height = height - 2 - _BORDER if wide else 0
        self._footer = self._guarded(lambda: bars.footer(desk, width), width)
        room = height - 1 - len(self._footer.lines)
        self._dock = self._guarded(lambda: desk.mode.dock(width - 4, max(room // 2 - 1, 3)), width - 4)
        dock_height = len(self._dock.lines) + _BORDER if self._dock.lines else 0
        room -= dock_height
        shown = {"header", "footer", *(["dock"] if dock_height else [])}
        if desk.page or not desk.is_open:
            return Layout(frozenset({*shown, "page"}), wide, 0, dock_height, len(self._footer.lines))
        # In a narrow terminal the log takes what a small fight leaves, and gives way to a tall prompt.
        wanted = len(desk.session.fight.combatants) + 3 + _BORDER
        log_height = 0 if wide else max(room - wanted, room * 2 // 5)
        shown |= {"initiative", "cards", *(["log"] if wide or (log_height >= _LEAST_LOG or not dock_height) else [])}
        return Layout(frozenset(shown), wide, log_height, dock_height, len(self._footer.lines))

    def picture(self, pane: str, width: int, height: int) -> Picture:
        desk = self._desk
        if pane in ("initiative", "cards", "log") and not desk.is_open:
            return Picture([])
        draw: dict[str, Callable[[], Picture]] = {
            "header": lambda: bars.header(desk, width),
            "initiative": lambda: initiative.picture(desk, width, height),
            "cards": lambda: cards.picture(desk, self._cards, width, height, self._roomy_height),
            "log": lambda: log.picture(desk, self._log, width, height),
            "page": lambda: desk.page.page(width, height) if desk.page else Picture([]),
            "dock": lambda: self._dock,
            "footer": lambda: self._footer,
        }
        return self._guarded(draw[pane], width)

    def _guarded(self, draw: Callable[[], Picture], width: int) -> Picture:
        """A pane that cannot be drawn says so, and the rest goes on."""
        try:
            return draw()
        except TrackerError as error:
            message = str(error)
        except Exception as fault:
            message = self._desk.report(fault)
        return Picture(wrapped([(message, "bad")], width)[:4])
