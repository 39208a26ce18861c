"""The subcommand `run`, which plays a fight from a script."""

import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click

from tracker.cli.encoding import encoding_option
from tracker.cli.interruptions import Interruptions
from tracker.cli.opening import fight_argument, json_option, require_saved, ruleset_option, seed_option, ways_out
from tracker.cli.output import echo, echo_json, echo_log, warn
from tracker.commands.other_games import belongs_elsewhere
from tracker.commands.parser import is_blank
from tracker.errors import Refusal, TrackerError
from tracker.games import registry
from tracker.play.faults import report_fault
from tracker.play.fights import open_fight
from tracker.play.new_fights import new_fight
from tracker.play.session import Session
from tracker.rules.common.summary import fight_json
from tracker.storage.disk import places
from tracker.storage.disk.decoding import SAVE_OR_NAME_ENCODING, arriving_lines, decode
from tracker.storage.disk.reading import read_bytes
from tracker.storage.disk.typed_paths import with_home_folder
from tracker.storage.saves.questions import Prefer
from tracker.text import inert, listed, quoted


@click.command("run")
@fight_argument
@click.argument("script", required=False, type=click.Path(allow_dash=True, path_type=Path))
@ruleset_option
@seed_option
@json_option
@encoding_option
@click.option("--prefer", type=click.Choice(["file", "history"]), help="Which to go on with when the files disagree.")
def run_command(
    fight: str,
    script: Path | None,
    ruleset: str | None,
    seed: int | None,
    as_json: bool,
    encoding: str | None,
    prefer: Prefer | None,
) -> None:
    """Run commands from SCRIPT or standard input, making the fight if need be.

    At a bad line it stops, keeps the lines before it, and exits 1.
    """
    lines = _script_lines(script, encoding)
    with Interruptions() as interruptions, _open_or_create(fight, ruleset, seed, prefer or "") as session:
        if ruleset and ruleset != session.viewer.id:
            raise belongs_elsewhere(session.name, "a fight", session.viewer.id, ruleset)
        updates = session.library_updates()
        if updates:
            changed = listed(updates, "and")
            warn([f"The library has changed {changed}; the command update accepts that into this fight."])
        try:
            _pass_on_notices(session)
            interruptions.on_console_close(session.close)
            for number, line in enumerate(interruptions.between(lines), 1):
                if not is_blank(line):
                    _run_line(session, number, line, quietly=as_json)
        finally:
            warn(session.library.problems)
    _pass_on_notices(session)
    require_saved(session)
    if as_json:
        echo_json(fight_json(session.scene(), session.name))


def _script_lines(script: Path | None, encoding: str | None) -> Iterator[str]:
    if script and str(script) != "-":
        content = decode(read_bytes(Path(with_home_folder(script))), str(script), encoding)
        warn(content.notices(str(script), SAVE_OR_NAME_ENCODING))
        return iter(content.text.split("\n"))
    if sys.stdin is None:
        return iter(())
    if sys.stdin.isatty():
        end_key = "Ctrl+Z and then Enter" if sys.platform == "win32" else "Ctrl+D"
        warn([f"Type one command a line; {end_key} ends."])
        return iter(sys.stdin)
    return arriving_lines(cast(BufferedIOBase, sys.stdin.buffer), "standard input", encoding, tell=warn)


def _open_or_create(fight: str, ruleset: str | None, seed: int | None, prefer: Prefer) -> Session:
    path = places.fight_path(fight)
    with ways_out():
        if places.fight_exists(path) or prefer == "history":
            return open_fight(path, prefer=prefer, seed=seed)
        return new_fight(path, ruleset or registry.DEFAULT_GAME, seed)


def _pass_on_notices(session: Session) -> None:
    warn(session.store.notices)
    session.store.notices.clear()


def _run_line(session: Session, number: int, line: str, quietly: bool) -> None:
    place = f"line {number}, {quoted(line.strip())}"
    try:
        if session.store.was_edited():
            with ways_out():
                session.store.take_up_edit()
        done = session.run_line(line)
        _pass_on_notices(session)
        require_saved(session)
    except TrackerError as error:
        raise Refusal(f"{place}: {error}") from None
    except Exception as fault:
        raise Refusal(f"{place}: {report_fault(fault)}") from None
    if not quietly:
        echo_log(done.log)
        if done.message:
            echo(inert(done.message))
