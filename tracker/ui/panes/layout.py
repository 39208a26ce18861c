"""Which panes show, where they stand, and what each draws."""

from collections.abc import Callable
from contextlib import suppress

from tracker.errors import TrackerError
from tracker.ui.drawing.boxes import (
    BORDER,
    PADDED_BORDER,
    Block,
    add_border,
    bar_block,
    place_side_by_side,
    plain_block,
    stack_blocks,
)
from tracker.ui.drawing.overlay import place_over
from tracker.ui.drawing.spans import Picture, wrap_line
from tracker.ui.panes import bars, focus, initiative
from tracker.ui.panes.cards.pane import draw_cards
from tracker.ui.panes.cards.style import CardStyle, StyleChooser, side_counts
from tracker.ui.panes.cards.views import CardCache
from tracker.ui.panes.first_steps import draw_empty_fight
from tracker.ui.panes.log.pane import LogCache, draw_log
from tracker.ui.panes.sizes import Terminal
from tracker.ui.panes.spotlight import Spotlight, Subject, find_spotlight
from tracker.ui.state.controller import Controller

# From this width on, a lookup leaves the names and the hit points in view.
_WIDTH_FOR_ROSTER = 110
_LEAST_ROSTER_WIDTH = 26
_LEAST_DOCK_LINES = 3
_MOST_DOCK_LINES = 11
_MOST_ERROR_LINES = 4
_WINDOW_MARGIN = 2


class ScreenLayout:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._style_chooser = StyleChooser()
        self._card_style = CardStyle()
        # This is found once for each frame, when it is first needed.
        self._spotlight: Spotlight | None = None
        self._focus_cache = focus.FocusCache()
        self._card_cache = CardCache()
        self._log_cache = LogCache()

    def draw_screen(self, width: int, height: int) -> Block:
        controller = self._controller
        self._spotlight = None
        header = bar_block(self.draw_pane("header", width, 1), width)
        footer = bar_block(self.draw_pane("footer", width, 1), width)
        # A message's first line covers the border above the footer, so that a short one does not move the panes.
        covered = 1 if len(footer.rows) > 1 else 0
        room = height - len(header.rows) - len(footer.rows) + covered
        dock = self._dock_block(width, room)
        controller.page_height = room - BORDER
        room -= len(dock.rows)
        terminal = Terminal(width, height)
        if controller.page or not controller.is_open:
            body = self._window_block(terminal, room) or self._page_block(width, room)
        else:
            body = self._main_panes(terminal, room, has_dock=bool(dock.rows))
        above = stack_blocks(header, body, dock)
        return stack_blocks(above._replace(rows=above.rows[: len(above.rows) - covered]), footer)

    def _dock_block(self, width: int, room: int) -> Block:
        max_lines = min(max(room // 2 - 1, _LEAST_DOCK_LINES), _MOST_DOCK_LINES)
        picture = self.draw_pane("dock", width - PADDED_BORDER, max_lines)
        height = min(len(picture.lines) + BORDER, room) if picture.lines else 0
        return add_border("dock", picture, width, height, has_keys=True)

    def _window_block(self, terminal: Terminal, room: int) -> Block | None:
        """A page that needs much less than the screen stands as a window over the fight."""
        controller = self._controller
        size = controller.page.window_size() if controller.page else None
        if size is None or size.width + PADDED_BORDER + 2 * _WINDOW_MARGIN > terminal.width:
            return None
        height = min(size.height + BORDER, room)
        controller.page_height = height - BORDER
        picture = self.draw_pane("page", size.width, height - BORDER)
        window = add_border("page", picture, size.width + PADDED_BORDER, height, has_keys=True)
        if controller.is_open:
            return place_over(window, self._main_panes(terminal, room, has_dock=False))
        return place_over(window, plain_block(Picture([]), terminal.width, room))

    def _page_block(self, width: int, height: int) -> Block:
        keeps_fight_in_view = any(mode.keeps_fight_in_view for mode in self._controller.modes)
        has_roster = keeps_fight_in_view and self._controller.is_open and width >= _WIDTH_FOR_ROSTER
        roster_width = max(width // 5, _LEAST_ROSTER_WIDTH) if has_roster else 0
        picture = self.draw_pane("page", width - roster_width - PADDED_BORDER, height - BORDER)
        page = add_border("page", picture, width - roster_width, height, has_keys=True)
        if not has_roster:
            return page
        roster = self.draw_pane("roster", roster_width - BORDER, height - BORDER)
        return place_side_by_side(add_border("cards", roster, roster_width, height), page)

    def _main_panes(self, terminal: Terminal, room: int, has_dock: bool) -> Block:
        scene, width = self._controller.scene, terminal.width
        if not scene.combatants:
            return self._empty_fight(width, room)
        # Each fight that is opened gets a selection of its own.
        fight_and_terminal = (self._controller.selection, terminal)
        cards_width = terminal.cards_width
        style = self._style_chooser.choose(scene, fight_and_terminal, cards_width - BORDER, terminal.lines_for_cards)
        self._card_style = style
        card_lines = style.height_for(side_counts(scene))
        if not has_dock:
            # The initiative stands beside the cards, and has a line for everybody.
            card_lines = max(card_lines, len(scene.combatants))
        heights = terminal.heights(room, card_lines, has_dock)
        if not terminal.has_panels:
            heights = heights.with_focus_of(self._strip_lines_needed(width))
        card_picture = self.draw_pane("cards", cards_width - BORDER, heights.cards - BORDER)
        footing = bars.hints_caption(bars.crowded_out_hints(self._controller, width))

        top = place_side_by_side(
            self._pane_block("initiative", terminal.initiative_width, heights.cards),
            add_border("cards", card_picture._replace(footing=footing), cards_width, heights.cards),
        )
        if terminal.has_tall_log:
            if terminal.stacks_panels(card_lines):
                panels = self._stacked_panels(top.width, heights.focus)
            else:
                panels = self._focus_block(terminal, top.width, heights.focus)
            return place_side_by_side(stack_blocks(top, panels), self._pane_block("log", terminal.log_width, room))
        focus_block = self._focus_block(terminal, width, heights.focus)
        if terminal.has_log_beside:
            top = place_side_by_side(top, self._pane_block("log", terminal.log_width, heights.cards))
            return stack_blocks(top, focus_block)
        return stack_blocks(top, focus_block, self._pane_block("log", width, heights.log_beneath))

    def _empty_fight(self, width: int, height: int) -> Block:
        """The log shows only if it has something to say, as after a roll of dice."""
        has_log = any(action.log for action in self._controller.session.actions())
        log_height = height // 4 if has_log else 0
        steps = draw_empty_fight(width - BORDER, height - log_height - BORDER)
        return stack_blocks(
            add_border("cards", steps, width, height - log_height), self._pane_block("log", width, log_height)
        )

    def _stacked_panels(self, width: int, height: int) -> Block:
        half = height // 2
        actor = self.draw_pane("actor", width - BORDER, half - BORDER)
        other = self.draw_pane("other", width - BORDER, height - half - BORDER)
        if actor.lines and other.lines:
            return stack_blocks(
                add_border("cards", actor, width, half), add_border("cards", other, width, height - half)
            )
        return self._lone_panel("actor" if actor.lines else "other", width, height)

    def _lone_panel(self, pane: str, width: int, height: int) -> Block:
        return add_border("cards", self.draw_pane(pane, width - BORDER, height - BORDER), width, height)

    def _focus_block(self, terminal: Terminal, width: int, height: int) -> Block:
        if not terminal.has_panels:
            return plain_block(self.draw_pane("focus", width, height), width, height)
        half = width // 2
        actor = self.draw_pane("actor", half - BORDER, height - BORDER)
        other = self.draw_pane("other", width - half - BORDER, height - BORDER)
        # A click on a panel selects its combatant, as one on a card does.
        if actor.lines and other.lines:
            return place_side_by_side(
                add_border("cards", actor, half, height), add_border("cards", other, width - half, height)
            )
        return self._lone_panel("actor" if actor.lines else "other", width, height)

    def _find_spotlight(self) -> Spotlight:
        if self._spotlight is None:
            self._spotlight = find_spotlight(self._controller)
        return self._spotlight

    def _draw_cards(self, style: CardStyle, width: int, height: int) -> Picture:
        chosen_id = self._find_spotlight().chosen_id
        return draw_cards(self._controller, self._card_cache, style, chosen_id, width, height)

    def _draw_panel(self, subject: Subject | None, width: int, height: int) -> Picture:
        if subject is None:
            return Picture([])
        return focus.draw_focus_panel(self._controller.scene, self._focus_cache, subject, width, height)

    def _draw_strip(self, width: int, height: int) -> Picture:
        return focus.draw_focus_strip(self._controller.scene, self._focus_cache, self._find_spotlight(), width, height)

    def _strip_lines_needed(self, width: int) -> int:
        # If the facts cannot be worked out, the strip says why when it is drawn.
        with suppress(Exception):
            return focus.strip_lines_needed(self._controller.scene, self._focus_cache, self._find_spotlight(), width)
        return 0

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
            "cards": lambda: self._draw_cards(self._card_style, width, height),
            "roster": lambda: self._draw_cards(CardStyle(), width, height),
            "actor": lambda: self._draw_panel(self._find_spotlight().actor, width, height),
            "other": lambda: self._draw_panel(self._find_spotlight().other, width, height),
            "focus": lambda: self._draw_strip(width, height),
            "log": lambda: draw_log(controller, self._log_cache, width, height),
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
