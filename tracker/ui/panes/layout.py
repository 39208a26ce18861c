"""Which panes show, how large they are, and what each draws."""

from collections.abc import Callable

from tracker.errors import TrackerError
from tracker.ui.drawing.boxes import BORDER, PADDED, Block, beside, bordered, stacked, strip
from tracker.ui.drawing.spans import Picture, wrapped
from tracker.ui.panes import bars, cards, initiative, log
from tracker.ui.state.controller import Controller

_WIDE = 110  # from here the log stands beside the cards, and not beneath
_INITIATIVE_WIDTH = 24
_LEAST_LOG = 5
_MOST_DOCKED = 11


class Painter:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._roomy_height = 0  # of the cards' pane with nothing docked; 0 in a narrow terminal
        self._cards = cards.CardCache()
        self._log = log.LogCache()

    def screen(self, width: int, height: int) -> Block:
        self._roomy_height = height - 2 - BORDER if width >= _WIDE else 0
        header, footer = (strip(self.picture(pane, width, 1), width) for pane in ("header", "footer"))
        room = height - len(header.rows) - len(footer.rows)
        docked = self.picture("dock", width - PADDED, min(max(room // 2 - 1, 3), _MOST_DOCKED))
        dock = bordered("dock", docked, width, min(len(docked.lines) + BORDER, room) if docked.lines else 0, True)
        self._controller.page_height = room - BORDER
        room -= len(dock.rows)
        if self._controller.page or not self._controller.is_open:
            body = bordered("page", self.picture("page", width - PADDED, room - BORDER), width, room, True)
        else:
            body = self._panes(width, room, bool(dock.rows))
        return stacked(header, body, dock, footer)

    def _panes(self, width: int, height: int, is_docked: bool) -> Block:
        def pane(name: str, width: int, height: int) -> Block:
            return bordered(name, self.picture(name, width - BORDER, height - BORDER), width, height)

        left = min(_INITIATIVE_WIDTH, width // 3)
        if width >= _WIDE:
            middle = (width - left) * 9 // 16
            return beside(
                pane("initiative", left, height),
                pane("cards", middle, height),
                pane("log", width - left - middle, height),
            )
        # The log takes what a small fight leaves, and gives way to a tall prompt.
        wanted = len(self._controller.session.fight.combatants) + 2 + BORDER
        below = max(height - max(wanted, 6), height * 2 // 5 if not is_docked else 0)
        below = below if below >= _LEAST_LOG else 0
        above = beside(pane("initiative", left, height - below), pane("cards", width - left, height - below))
        return stacked(above, pane("log", width, below))

    def picture(self, pane: str, width: int, height: int) -> Picture:
        """A pane that cannot be drawn says so, and the rest goes on."""
        controller = self._controller
        draw: dict[str, Callable[[], Picture]] = {
            "header": lambda: bars.header(controller, width),
            "initiative": lambda: initiative.picture(controller, width, height),
            "cards": lambda: cards.picture(controller, self._cards, width, height, self._roomy_height),
            "log": lambda: log.picture(controller, self._log, width, height),
            "page": lambda: controller.page.page(width, height) if controller.page else Picture([]),
            "dock": lambda: controller.mode.dock(width, height),
            "footer": lambda: bars.footer(controller, width),
        }
        try:
            return draw[pane]() if width > 0 and height > 0 else Picture([])
        except TrackerError as error:
            message = str(error)
        except Exception as fault:
            message = controller.report(fault)
        return Picture(wrapped([(message, "bad")], width)[:4])
