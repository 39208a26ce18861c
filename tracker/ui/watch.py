"""The players' view: a second terminal that follows a fight by watching its files."""

from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Container

from tracker.errors import TrackerError
from tracker.play.faults import reported
from tracker.play.fights import open_fight
from tracker.play.players import PlayersView, Seen, players_view
from tracker.ui.canvas import Canvas
from tracker.ui.files import files_stamp
from tracker.ui.frame import Frame
from tracker.ui.panes.bars import key_hints, stage
from tracker.ui.panes.log import entry_lines
from tracker.ui.panes.meters import bar, tag_lines
from tracker.ui.spans import Line, Picture, padded, shortened, spread, width_of, window

_POLL_SECONDS = 0.25
_TONES = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class WatchApp(Frame):
    TITLE = "The fight"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._stamp = files_stamp(path)
        self.view = players_view(open_fight(path, writable=False, prefer="history"))
        self._is_stale = False

    def compose(self) -> ComposeResult:
        yield Canvas("header", self._picture)
        yield Container(Canvas("cards", self._picture), Canvas("log", self._picture), id="body", classes="players")
        yield Canvas("footer", self._picture)

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self.follow)

    def handle_press(self, key: str) -> None:
        if key in ("q", "escape", "ctrl+c", "ctrl+q"):
            self.exit()

    def follow(self) -> None:
        """An error's text could quote the file, so the players only hear that the view is behind."""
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
        for canvas in self.query(Canvas):
            canvas.redraw()

    def _picture(self, pane: str, width: int, height: int) -> Picture:
        view = self.view
        if pane == "header":
            left = [(f" {view.name}", "bold"), (f" · {stage(view.round, view.ended)}", "")]
            acting = [(f"{seen.name}'s turn ", "accent") for seen in view.order if seen.is_acting]
            return Picture([spread(left, [("waiting for the GM ", "warn")] if self._is_stale else acting, width)])
        if pane == "cards":
            return _order(view, width, height)
        if pane == "log":
            return Picture(entry_lines(view.log[-height:], width)[-height:], "Log")
        return Picture([key_hints([("q", "quit")], width)])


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
