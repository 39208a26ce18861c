"""The players' view: a second terminal that follows a fight by watching its files."""

from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult

from tracker.errors import TrackerError
from tracker.play.faults import reported
from tracker.play.fights import open_fight
from tracker.play.players import PlayersView, Seen, players_view
from tracker.storage.saves import manage
from tracker.ui.drawing.boxes import BORDER, Block, bordered, stacked, strip
from tracker.ui.drawing.spans import Line, Picture, padded, shortened, spread, width_of, window
from tracker.ui.fight_files import files_stamp
from tracker.ui.panes.bars import key_hints, stage
from tracker.ui.panes.log import entry_lines
from tracker.ui.panes.meters import bar, tag_lines
from tracker.ui.terminal.base_app import BaseApp
from tracker.ui.terminal.canvas import Canvas

_POLL_SECONDS = 0.25
_TONES = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class WatchApp(BaseApp):
    TITLE = "The fight"

    def __init__(self, path: Path, follows_the_gm: bool = False) -> None:
        super().__init__()
        self._path, self._follows_the_gm = path, follows_the_gm
        self._stamp = files_stamp(path)
        self.view = players_view(open_fight(path, writable=False, prefer="history"))
        self._is_stale = False

    def compose(self) -> ComposeResult:
        yield Canvas(self._screen_block)

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self.follow)

    def handle_press(self, key: str) -> None:
        if key in ("q", "escape", "ctrl+c", "ctrl+q"):
            self.exit()

    def follow(self) -> None:
        """An error's text could quote the file, so the players only hear that the view is behind."""
        self._path = (self._follows_the_gm and manage.last_fight()) or self._path
        if (stamp := files_stamp(self._path)) == self._stamp:
            return
        self._stamp, self._is_stale = stamp, True
        try:
            self.view = players_view(open_fight(self._path, writable=False, prefer="history"))
            self._is_stale = False
        except TrackerError:
            pass
        except Exception as fault:
            reported(fault)
        self.query_one(Canvas).redraw()

    def _screen_block(self, width: int, height: int) -> Block:
        view = self.view
        left = [(f" {view.name}", "bold"), (f" · {stage(view.round, view.ended)}", "")]
        acting = [(f"{seen.name}'s turn ", "accent") for seen in view.order if seen.is_acting]
        header = spread(left, [("waiting for the GM ", "warn")] if self._is_stale else acting, width)
        order = _order(view, width - BORDER, max((height - 2) * 2 // 3 - BORDER, 1))
        above = len(order.lines) + BORDER
        below = max(height - 2 - above - BORDER, 1)
        log = Picture(entry_lines(view.log[-below:], width - BORDER)[-below:], "Log")
        return stacked(
            strip(Picture([header]), width),
            bordered("order", order, width, above),
            bordered("log", log, width, below + BORDER),
            strip(Picture([key_hints([("q", "quit")], width)]), width),
        )


def _order(view: PlayersView, width: int, height: int) -> Picture:
    name_width = min(max((cell_len(seen.name) for seen in view.order), default=0), width // 4)
    lines: list[Line] = []
    at = 0
    for seen in view.order:
        at = len(lines) if seen.is_acting else at
        lines += _seen_lines(seen, name_width, width)
    top = window(0, at, at + min(3, height - 1), height, len(lines))
    following = next((f"next: {seen.name}" for seen in view.order if seen.is_next), "")
    return Picture(lines[top : top + height], "Order", following)


def _seen_lines(seen: Seen, name_width: int, width: int) -> list[Line]:
    name = padded(shortened(seen.name, name_width), name_width + 2)
    line = [
        (" ▶ " if seen.is_acting else "   ", "accent"),
        (name, "accent" if seen.is_acting else "bold" if seen.card else ""),
    ]
    if seen.card is None:
        return [[*line, (seen.condition, _TONES.get(seen.condition, "muted"))]]
    line += bar(seen.card.meters[0], 10, True)
    for meter in seen.card.meters:
        line += [(f"  {meter.label} ", "muted"), (f"{meter.value}/{meter.maximum}", "")]
    line += [(f"  {figure}", "muted") for figure in seen.card.figures if width_of(line) + len(figure) + 2 <= width]
    return [
        line,
        *([(" " * (name_width + 5), ""), *each] for each in tag_lines(seen.card.tags, width - name_width - 5)),
    ]
