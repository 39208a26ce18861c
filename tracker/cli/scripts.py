"""`run`: a fight played from a script."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from tracker.cli.opening import fight_argument, json_option, require_saved, ruleset_option, seed_option, ways_out
from tracker.cli.output import echo, echo_json, echo_log, warn
from tracker.commands.other_games import belongs_elsewhere
from tracker.commands.parser import is_blank
from tracker.errors import Refusal, TrackerError
from tracker.play.fights import new_fight, open_fight
from tracker.play.session import Session
from tracker.rules import games
from tracker.rules.summary import described
from tracker.storage import places
from tracker.storage.reading import decoded, read_stream, read_text
from tracker.storage.store import Prefer, exists
from tracker.text import inert, listed, quoted


@click.command("run")
@fight_argument
@click.argument("script", required=False, type=click.Path(allow_dash=True, path_type=Path))
@ruleset_option
@seed_option
@json_option
@click.option("--prefer", type=click.Choice(["file", "history"]), help="Which to keep when a hand edit is in doubt.")
def run_command(
    fight: str, script: Path | None, ruleset: str | None, seed: int | None, as_json: bool, prefer: Prefer | None
) -> None:
    """Run commands from SCRIPT or standard input, making the fight if need be.

    At a bad line it stops, keeps the lines before it, and exits 1.
    """
    lines = _lines(script)
    path = places.fight_path(fight)
    with ways_out():
        if exists(path):
            session = open_fight(path, prefer=prefer or "", seed=seed)
        else:
            session = new_fight(path, ruleset or games.DEFAULT_GAME, seed)
    with session:
        if ruleset and ruleset != session.rules.id:
            raise belongs_elsewhere(session.name, "a fight", session.rules.id, ruleset)
        warn(session.store.notices)
        if updates := session.library_updates():
            warn(
                [f"The library has changed {listed(updates, 'and')}; the command update accepts that into this fight."]
            )
        try:
            for number, line in enumerate(lines, 1):
                if not is_blank(line):
                    _run_line(session, number, line, quietly=as_json)
        finally:
            warn(session.library.problems)
    require_saved(session)
    if as_json:
        echo_json(described(session.scene(), session.name))


def _lines(script: Path | None) -> Iterator[str]:
    if script and str(script) != "-":
        return iter(read_text(script).split("\n"))
    if sys.stdin.isatty():
        return iter(sys.stdin)
    return iter(decoded(read_stream(sys.stdin.buffer, "standard input"), "standard input").split("\n"))


def _run_line(session: Session, number: int, line: str, quietly: bool) -> None:
    try:
        done = session.run_line(line)
        require_saved(session)
    except TrackerError as error:
        raise Refusal(f"line {number}, {quoted(line.strip())}: {error}") from None
    if not quietly:
        echo_log(done.log)
        if done.message:
            echo(inert(done.message))
