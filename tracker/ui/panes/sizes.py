"""How large each pane of the main screen is. The sizes include the borders."""

from typing import NamedTuple

from tracker.ui.drawing.boxes import BORDER

# From the first width on, the log stands beside the cards. From the second, it runs on down beside the focus panel.
_WIDTH_FOR_LOG_BESIDE = 110
_WIDTH_FOR_TALL_LOG = 160
# A lower terminal has a strip of a few lines in place of the focus panels.
_HEIGHT_FOR_PANELS = 30
_HEADER_AND_FOOTER = 2
STRIP_HEIGHT = 3
_LEAST_PANEL_HEIGHT = 6
_USUAL_PANEL_HEIGHT = 10
_MOST_PANEL_HEIGHT_BENEATH_LOG = 16
_HEIGHT_FOR_STACKED_PANELS = 34
_LEAST_CARDS_HEIGHT = 6
_LEAST_LOG_HEIGHT = 4
_USUAL_LOG_HEIGHT = 7
# The cards get this many lines more than they need, if the screen can spare them, for long lists of effects.
_LINES_FOR_TAGS = 2


class Heights(NamedTuple):
    cards: int
    focus: int
    # It is 0 where the log stands beside the cards, or has no room.
    log_beneath: int

    def with_focus_of(self, lines: int) -> "Heights":
        """A strip that needs more lines takes them from the log if it can, so that the cards stay still."""
        wanted = max(lines - self.focus, 0) if self.focus else 0
        from_log = min(wanted, max(self.log_beneath - _LEAST_LOG_HEIGHT, 0))
        from_cards = min(wanted - from_log, max(self.cards - _LEAST_CARDS_HEIGHT, 0))
        return Heights(self.cards - from_cards, self.focus + from_log + from_cards, self.log_beneath - from_log)


class Terminal(NamedTuple):
    width: int
    height: int

    @property
    def has_log_beside(self) -> bool:
        return self.width >= _WIDTH_FOR_LOG_BESIDE

    @property
    def has_tall_log(self) -> bool:
        return self.width >= _WIDTH_FOR_TALL_LOG

    @property
    def has_panels(self) -> bool:
        return self.height >= _HEIGHT_FOR_PANELS

    @property
    def initiative_width(self) -> int:
        if self.has_tall_log:
            return 28
        return min(22, self.width // 3)

    @property
    def log_width(self) -> int:
        """The width of a log that stands beside the cards."""
        if self.has_tall_log:
            return self.width * 3 // 10
        return self.width * 7 // 20 if self.has_log_beside else 0

    @property
    def cards_width(self) -> int:
        return self.width - self.initiative_width - self.log_width

    @property
    def usual_focus_height(self) -> int:
        if not self.has_panels:
            return STRIP_HEIGHT
        # The panels take a little over half of what a taller terminal adds.
        return max((self.height - 17) * 5 // 9, _USUAL_PANEL_HEIGHT) if self.has_log_beside else _USUAL_PANEL_HEIGHT

    @property
    def lines_for_cards(self) -> int:
        """The most lines that the cards can have when no prompt is open."""
        log_height = 0 if self.has_log_beside else _USUAL_LOG_HEIGHT
        return self.height - _HEADER_AND_FOOTER - self.usual_focus_height - log_height - BORDER

    def stacks_panels(self, card_lines: int) -> bool:
        """A small fight on a large screen has one panel above the other, whether or not a prompt is open."""
        return self.heights(self.height - _HEADER_AND_FOOTER, card_lines, False).focus >= _HEIGHT_FOR_STACKED_PANELS

    def heights(self, room: int, card_lines: int, has_dock: bool) -> Heights:
        """Share the room that the header, the footer and any prompt leave. The cards would like so many lines."""
        focus = self._least_focus_height(room, has_dock)
        needed = max(card_lines + BORDER, _LEAST_CARDS_HEIGHT)
        if not self.has_log_beside:
            return self._with_log_beneath(room - focus, needed, focus, has_dock)
        if not self.has_panels:
            return Heights(room - focus, focus, 0)
        cards = needed + _LINES_FOR_TAGS
        if not self.has_tall_log:
            cards = max(cards, room - _MOST_PANEL_HEIGHT_BENEATH_LOG)
        cards = min(cards, room - focus)
        return Heights(cards, room - cards, 0)

    def _least_focus_height(self, room: int, has_dock: bool) -> int:
        usual = self.usual_focus_height
        if self.has_panels:
            # A prompt or a message takes its lines from the panels first, so that the cards stay still.
            lost = self.height - _HEADER_AND_FOOTER - room
            usual = max(usual - lost, _LEAST_PANEL_HEIGHT)
        elif has_dock:
            usual -= 1
        return usual if room - usual >= _LEAST_CARDS_HEIGHT else 0

    def _with_log_beneath(self, room: int, needed: int, focus: int, has_dock: bool) -> Heights:
        """The log takes what the cards leave. It keeps a few lines unless a prompt is open."""
        log = room - needed
        if log > _USUAL_LOG_HEIGHT:
            log = max(log - _LINES_FOR_TAGS, _USUAL_LOG_HEIGHT)
        elif not has_dock:
            # A message takes its line from the log, so that the cards stay still.
            log = min(room - min(needed, self.lines_for_cards + BORDER), room - _LEAST_CARDS_HEIGHT)
        if log < _LEAST_LOG_HEIGHT:
            log = 0
        return Heights(room - log, focus, log)
