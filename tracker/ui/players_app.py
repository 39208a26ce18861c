"""The players' view: a second terminal that follows a fight by watching its files."""

from pathlib import Path

from tracker.errors import FileError, TrackerError
from tracker.play.faults import report_fault
from tracker.play.fights import open_fight
from tracker.play.players.view import PlayersView, players_view
from tracker.storage.disk import places
from tracker.storage.saves import manage
from tracker.text import sentence_case
from tracker.ui.drawing.boxes import Block, bar_block, stack_blocks
from tracker.ui.drawing.spans import (
    Line,
    Picture,
    align_ends,
)
from tracker.ui.pages.fight_files import files_stamp
from tracker.ui.panes.bars import hints_picture
from tracker.ui.panes.players import draw_players_view
from tracker.ui.state.controller import KeyClick
from tracker.ui.terminal.base_app import BaseApp
from tracker.ui.terminal.canvas import Canvas

_POLL_SECONDS = 0.25


class WatchApp(BaseApp):
    TITLE = "The fight"

    def __init__(self, path: Path, follows_the_gm: bool = False) -> None:
        super().__init__(self._draw_screen)
        self._path = path
        self._follows_the_gm = follows_the_gm
        self._stamp = files_stamp(path)
        self.view = _first_view(path)
        self._is_stale = False

    def on_mount(self) -> None:
        self.exit_on_signals()
        self.set_interval(_POLL_SECONDS, self.follow)

    def handle_press(self, key: str) -> None:
        if key in ("q", "escape", "ctrl+c", "ctrl+q"):
            self.exit()

    def on_canvas_mouse_used(self, event: Canvas.MouseUsed) -> None:
        if isinstance(event.value, KeyClick):
            self.handle_press(event.value.key)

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
        self.canvas.redraw()

    def _draw_screen(self, width: int, height: int) -> Block:
        return stack_blocks(
            bar_block(Picture([self._header_line(width)]), width),
            draw_players_view(self.view, width, max(height - 2, 0)),
            bar_block(hints_picture([("q", "quit")], width), width),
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
