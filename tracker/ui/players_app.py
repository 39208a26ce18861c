"""The players' view: a second terminal that follows a fight by watching its files."""

from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult

from tracker.errors import FileError, TrackerError
from tracker.play.faults import report_fault
from tracker.play.fights import open_fight
from tracker.play.players import PlayersView, Seen, players_view
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.text import sentence_case
from tracker.ui.drawing.boxes import BORDER, Block, add_border, bar_block, stack_blocks
from tracker.ui.drawing.spans import (
    Line,
    Picture,
    align_ends,
    fit_text,
    indent_line,
    scroll_to_show,
    shorten_name,
    width_of,
)
from tracker.ui.pages.fight_files import files_stamp
from tracker.ui.panes.bars import hints_line
from tracker.ui.panes.log_lines import entry_lines
from tracker.ui.panes.meters import meter_line, tag_lines
from tracker.ui.terminal.base_app import BaseApp
from tracker.ui.terminal.canvas import Canvas

_POLL_SECONDS = 0.25
_CONDITION_TONES = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class WatchApp(BaseApp):
    TITLE = "The fight"

    def __init__(self, path: Path, follows_the_gm: bool = False) -> None:
        super().__init__()
        self._path = path
        self._follows_the_gm = follows_the_gm
        self._stamp = files_stamp(path)
        self.view = _first_view(path)
        self._is_stale = False

    def compose(self) -> ComposeResult:
        yield Canvas(self._draw_screen)

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self.follow)

    def handle_press(self, key: str) -> None:
        if key in ("q", "escape", "ctrl+c", "ctrl+q"):
            self.exit()

    def follow(self) -> None:
        """Read the fight again if its files have changed."""
        if self._follows_the_gm:
            self._path = manage.last_fight() or self._path
        stamp = files_stamp(self._path)
        if stamp == self._stamp:
            return
        self._stamp = stamp
        # An error's text could quote the file, so the players only hear that the view is behind.
        try:
            self.view = _read_view(self._path)
            self._is_stale = False
        except TrackerError:
            self._is_stale = True
        except Exception as fault:
            self._is_stale = True
            report_fault(fault)
        self.query_one(Canvas).redraw()

    def _draw_screen(self, width: int, height: int) -> Block:
        room = height - 2
        order = _draw_order(self.view, width - BORDER, max(room * 2 // 3 - BORDER, 1))
        order_height = len(order.lines) + BORDER
        log_lines = max(room - order_height - BORDER, 1)
        log = Picture(entry_lines(self.view.log[-log_lines:], width - BORDER)[-log_lines:], "Log")
        return stack_blocks(
            bar_block(Picture([self._header_line(width)]), width),
            add_border("order", order, width, order_height),
            add_border("log", log, width, log_lines + BORDER),
            bar_block(Picture([hints_line([("q", "quit")], width)]), width),
        )

    def _header_line(self, width: int) -> Line:
        view = self.view
        left = [(f" {view.name}", "bold"), (f" · {sentence_case(view.stage)}", "")]
        if self._is_stale:
            return align_ends(left, [("waiting for the GM ", "warn")], width)
        return align_ends(left, [(f"{seen.name}'s turn ", "accent") for seen in view.order if seen.is_acting], width)


def _first_view(path: Path) -> PlayersView:
    try:
        return _read_view(path)
    except TrackerError:
        if not path.exists():
            raise
        # The error could quote a GM's note, and this terminal faces the players.
        name = places.fight_name(path)
        raise FileError(f"{name} cannot be shown. On the GM's own screen, tracker show {name} says why.") from None


def _read_view(path: Path) -> PlayersView:
    return players_view(open_fight(path, writable=False, prefer="history"))


def _draw_order(view: PlayersView, width: int, height: int) -> Picture:
    longest_name = max((cell_len(seen.name) for seen in view.order), default=0)
    name_width = min(longest_name, width // 4)
    lines: list[Line] = []
    acting_line = 0
    for seen in view.order:
        if seen.is_acting:
            acting_line = len(lines)
        lines += _combatant_lines(seen, name_width, width)
    top = scroll_to_show(0, acting_line, acting_line + min(3, height - 1), height, len(lines))
    subtitle = next((f"next: {seen.name}" for seen in view.order if seen.is_next), "")
    return Picture(lines[top : top + height], "Order", subtitle)


def _combatant_lines(seen: Seen, name_width: int, width: int) -> list[Line]:
    name = fit_text(shorten_name(seen.name, name_width), name_width + 2)
    line = [(" ▶ " if seen.is_acting else "   ", "accent"), (name, _name_role(seen))]
    if seen.card is None:
        return [[*line, (seen.condition, _CONDITION_TONES.get(seen.condition, "muted"))]]
    margin = width_of(line)
    line += meter_line(seen.card.meters[0], 10, is_health=True)
    for meter in seen.card.meters:
        line += [(f"  {meter.label} ", "muted"), (f"{meter.value}/{meter.maximum}", "")]
    room = width - width_of(line)
    line += [(f"  {figure}", "muted") for figure in seen.card.figures if len(figure) + 2 <= room]
    return [line, *(indent_line(tags, margin) for tags in tag_lines(seen.card.tags, width - margin))]


def _name_role(seen: Seen) -> str:
    if seen.is_acting:
        return "accent"
    return "bold" if seen.card else ""
