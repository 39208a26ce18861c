"""The commands that open a full screen. Only these import Textual."""

import sys

import click

from tracker.cli.opening import fight_argument, fight_names, seed_option
from tracker.errors import Refusal
from tracker.storage.disk import places
from tracker.storage.saves import manage


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The full screen needs a terminal. In a script or a pipe, use tracker run or tracker show.")


def open_screen(fight: str | None, seed: int | None = None) -> None:
    _require_terminal()
    from tracker.ui.start import play

    play(fight, seed)


@click.command("play")
@fight_argument
@seed_option
def play_command(fight: str, seed: int | None) -> None:
    """Open a fight full screen. FIGHT is a name, or the path of a .toml save."""
    open_screen(fight, seed)


@click.command("watch")
@click.argument("fight", required=False, shell_complete=fight_names)
def watch_command(fight: str | None) -> None:
    """Follow a fight live for the players, without the GM's notes or the foes' numbers.

    With no FIGHT, it follows whichever one the GM opens.
    """
    _require_terminal()
    from tracker.ui.players_app import WatchApp

    path = places.fight_path(fight) if fight else manage.last_fight()
    if path is None:
        raise Refusal("There is no fight to watch yet.")
    WatchApp(path, follows_the_gm=not fight).run_to_end()
