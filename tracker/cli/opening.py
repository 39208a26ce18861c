"""What the commands that take a FIGHT share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from tracker.cli.output import warn
from tracker.errors import FileError
from tracker.games import registry
from tracker.matching import begins_with
from tracker.play.fights import open_fight
from tracker.play.session import Session
from tracker.play.versions import describe
from tracker.storage.disk import places
from tracker.storage.saves.questions import BrokenFight, EditConflict, Fork, MissingFile


def fight_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    names = map(places.fight_name, places.saved_fights())
    return [name for name in names if begins_with(name, typed)]


fight_argument = click.argument("fight", shell_complete=fight_names)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="Make the tracker's dice repeatable.")
ruleset_option = click.option(
    "--ruleset",
    type=click.Choice(registry.game_ids(), case_sensitive=False),
    help=f"The game of a new fight (default: {registry.DEFAULT_GAME}).",
)


@contextmanager
def ways_out() -> Iterator[None]:
    """Add to an error about a fight's files what the GM can do about it."""
    try:
        yield
    except Fork as fork:
        raise FileError(_fork_text(fork)) from None
    except MissingFile as error:
        advice = "To bring the fight back, use tracker play, or run --prefer history."
        raise FileError(f"{error}\nNothing has been touched. {advice}") from None
    except BrokenFight as error:
        advice = "Mend it, or go back to the last good state: tracker play offers it, as does run --prefer history."
        raise FileError(f"{error}\nThe file has not been touched. {advice}") from None
    except EditConflict as error:
        advice = "tracker play asks which to keep; run takes --prefer file or --prefer history."
        raise FileError(f"{error}\nNothing has been touched. {advice}") from None


def _fork_text(fork: Fork) -> str:
    lines = [str(fork)]
    for (prefer, version), other in zip(fork.versions.items(), reversed(fork.versions.values()), strict=True):
        moment, last_actions, hurt = describe(version, other)
        lines += [f"  --prefer {prefer}: {moment}", f"      Hurt: {hurt}", f"      Last: {last_actions}"]
    advice = "tracker play asks which to go on with; run takes --prefer file or --prefer history."
    return "\n".join([*lines, f"Nothing is lost. {advice} The other is kept as a fight of its own."])


def reading(fight: str) -> Session:
    """Open a fight only to read it. This takes no lock and writes nothing, so it works during play."""
    with ways_out():
        session = open_fight(places.path_to_read(fight), writable=False)
    warn(session.store.notices)
    return session


def require_saved(session: Session) -> None:
    if session.store.trouble:
        raise FileError(f"{session.name} could not be saved: {session.store.trouble}.")
