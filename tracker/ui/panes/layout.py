"""Which panes show, how large they are, and what each draws."""

from collections.abc import Callable

from tracker.errors import TrackerError
from tracker.ui.drawing.boxes import (
    BORDER,
    PADDED_BORDER,
    Block,
    add_border,
    bar_block,
    place_side_by_side,
    stack_blocks,
)
from tracker.ui.drawing.spans import Picture, wrap_line
from tracker.ui.panes import bars, cards, initiative, log
from tracker.ui.panes.card_views import CardCache
from tracker.ui.state.controller import Controller

# From this width on, the log stands beside the cards and not beneath them.
_WIDE_TERMINAL = 110
_INITIATIVE_WIDTH = 24
_HEADER_AND_FOOTER = 2
_LEAST_CARDS_HEIGHT = 6
_LEAST_LOG_HEIGHT = 5
_LEAST_DOCK_LINES = 3
_MOST_DOCK_LINES = 11
_MOST_ERROR_LINES = 4


class ScreenLayout:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._height_for_boxes = 0
        self._card_cache = CardCache()
        self._log_cache = log.LogCache()

    def draw_screen(self, width: int, height: int) -> Block:
        controller = self._controller
        # A narrow terminal never shows the cards as boxes.
        self._height_for_boxes = height - _HEADER_AND_FOOTER - BORDER if width >= _WIDE_TERMINAL else 0
        header = bar_block(self.draw_pane("header", width, 1), width)
        footer = bar_block(self.draw_pane("footer", width, 1), width)
        room = height - len(header.rows) - len(footer.rows)
        dock = self._dock_block(width, room)
        controller.page_height = room - BORDER
        room -= len(dock.rows)
        if controller.page or not controller.is_open:
            page = self.draw_pane("page", width - PADDED_BORDER, room - BORDER)
            body = add_border("page", page, width, room, has_keys=True)
        elif width >= _WIDE_TERMINAL:
            body = self._wide_panes(width, room)
        else:
            body = self._narrow_panes(width, room, has_dock=bool(dock.rows))
        return stack_blocks(header, body, dock, footer)

    def _dock_block(self, width: int, room: int) -> Block:
        max_lines = min(max(room // 2 - 1, _LEAST_DOCK_LINES), _MOST_DOCK_LINES)
        picture = self.draw_pane("dock", width - PADDED_BORDER, max_lines)
        height = min(len(picture.lines) + BORDER, room) if picture.lines else 0
        return add_border("dock", picture, width, height, has_keys=True)

    def _wide_panes(self, width: int, height: int) -> Block:
        cards_width = (width - _INITIATIVE_WIDTH) * 9 // 16
        return place_side_by_side(
            self._pane_block("initiative", _INITIATIVE_WIDTH, height),
            self._pane_block("cards", cards_width, height),
            self._pane_block("log", width - _INITIATIVE_WIDTH - cards_width, height),
        )

    def _narrow_panes(self, width: int, height: int, has_dock: bool) -> Block:
        initiative_width = min(_INITIATIVE_WIDTH, width // 3)
        log_height = self._narrow_log_height(height, has_dock)
        above = place_side_by_side(
            self._pane_block("initiative", initiative_width, height - log_height),
            self._pane_block("cards", width - initiative_width, height - log_height),
        )
        return stack_blocks(above, self._pane_block("log", width, log_height))

    def _narrow_log_height(self, height: int, has_dock: bool) -> int:
        """The log takes what a small fight leaves. It keeps two fifths of the height unless a prompt is open."""
        cards_height = len(self._controller.session.fight.combatants) + 2 + BORDER
        log_height = height - max(cards_height, _LEAST_CARDS_HEIGHT)
        if not has_dock:
            log_height = max(log_height, height * 2 // 5)
        return log_height if log_height >= _LEAST_LOG_HEIGHT else 0

    def _pane_block(self, pane: str, width: int, height: int) -> Block:
        return add_border(pane, self.draw_pane(pane, width - BORDER, height - BORDER), width, height)

    def draw_pane(self, pane: str, width: int, height: int) -> Picture:
        """A pane that cannot be drawn says why, and the rest of the screen goes on."""
        if width <= 0 or height <= 0:
            return Picture([])
        controller = self._controller
        drawers: dict[str, Callable[[], Picture]] = {
            "header": lambda: bars.draw_header(controller, width),
            "initiative": lambda: initiative.draw_initiative(controller, width, height),
            "cards": lambda: cards.draw_cards(controller, self._card_cache, width, height, self._height_for_boxes),
            "log": lambda: log.draw_log(controller, self._log_cache, width, height),
            "page": lambda: controller.page.draw_page(width, height) if controller.page else Picture([]),
            "dock": lambda: controller.mode.draw_dock(width, height),
            "footer": lambda: bars.draw_footer(controller, width),
        }
        try:
            return drawers[pane]()
        except TrackerError as error:
            message = str(error)
        except Exception as fault:
            message = controller.report_fault(fault)
        return Picture(wrap_line([(message, "bad")], width)[:_MOST_ERROR_LINES])
