"""`new`, `show` and `list`."""

import click
from rich.cells import cell_len

from tracker.cli.opening import fight_argument, json_option, reading, require_saved, ruleset_option, ways_out
from tracker.cli.output import bold, dim, echo, echo_json, warn
from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.command import Command
from tracker.model.durations import typed_minutes
from tracker.play.fights import glance
from tracker.play.new_fights import new_fight, next_fight
from tracker.rules.arguments import TimeArguments, to_stored
from tracker.rules.common.mechanisms.verbs import WAIT
from tracker.rules.common.summary import fight_json, full_card
from tracker.storage.disk import places
from tracker.storage.saves.rescue import waiting_rescues
from tracker.text import counted, inert


@click.command("new")
@click.argument("fight")
@ruleset_option
@click.option("--from", "previous", metavar="OTHER", help="Bring that fight's settings, and its party as it ended.")
@click.option(
    "--after", default="", metavar="TIME", help="With --from: the time that has passed, such as 10, 2h or 3d."
)
def new_command(fight: str, ruleset: str | None, previous: str | None, after: str) -> None:
    """Make a fight. It never writes over one."""
    path = places.fight_path(fight)
    if after and not previous:
        raise Refusal("--after goes with --from, since time passes for the party that it brings.")
    minutes = typed_minutes(after)
    with ways_out():
        if previous:
            session = next_fight(path, places.fight_path(previous), ruleset)
        else:
            session = new_fight(path, ruleset or registry.DEFAULT_GAME)
    with session:
        if minutes:
            for entry in session.run(Command(WAIT.name, to_stored(TimeArguments(minutes=minutes)))).log:
                echo(inert(entry.text))
        require_saved(session)
    party = f" with {counted(len(session.fight.combatants), 'character')}" if previous else ""
    echo(f"Made {session.name}{party}: {inert(str(path))}")


@click.command("show")
@fight_argument
@json_option
def show_command(fight: str, as_json: bool) -> None:
    """Print a fight, changing nothing."""
    session = reading(fight)
    scene = session.scene()
    if as_json:
        echo_json(fight_json(scene, session.name))
        return
    echo(f"{bold(session.name)} · {registry.reference(session.viewer.id).title} · {session.fight.stage}")
    order = session.viewer.order(scene)
    width = max((cell_len(who.name) for who in order), default=0)
    for who in order:
        card = full_card(scene, who)
        lead = f"{'>' if who is scene.acting else ' '}{'' if who.init is None else who.init:>3} {who.handle:<2}"
        meters = (f"{meter.label} {meter.value}/{meter.maximum}" for meter in card.meters)
        name = bold(who.name) + " " * (width - cell_len(who.name))
        tags = inert(", ".join(tag.text for tag in card.tags))
        echo(f"{lead} {name}  {dim(f'{who.side:<5}')}  {'  '.join((*meters, *card.figures, tags))}".rstrip())


@click.command("list")
def list_command() -> None:
    """Print the saved fights, the latest first."""
    paths = places.saved_fights()
    for path in paths:
        echo(f"{bold(places.fight_name(path))}  {dim(glance(path))}")
    if not paths:
        echo(f"There are no fights in {inert(str(places.saves()))} yet.")
    warn([f"Unsaved play was rescued to {path}. The next tracker play offers it." for path in waiting_rescues()])
