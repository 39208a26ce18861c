"""`bring`: a rule reads no file, so what it needs of the other fight is put into its arguments first."""

from dataclasses import replace

from attrs import evolve

from tracker.commands.other_games import belongs_elsewhere
from tracker.model.command import Command
from tracker.model.plain import to_plain
from tracker.model.types import Definitions
from tracker.rules.arguments import to_record, to_stored
from tracker.rules.common.session_commands import BringArguments, those_who_go_on
from tracker.storage.disk import places
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.saves.store import Store


def with_arrivals(game: str, command: Command) -> Command:
    """The command with the other fight's combatants in it. One that has them already is being run again."""
    args = to_record(BringArguments, command.args)
    if args.arrivals is not None:
        return command
    other = Store.open(places.path_to_read(args.fight), writable=False).fight
    if other.ruleset != game:
        raise belongs_elsewhere(args.fight, "a fight", other.ruleset, game)
    arrivals = tuple(to_plain(who) for who in those_who_go_on(other.combatants, args.side))
    return evolve(command, args=to_stored(replace(args, arrivals=arrivals, house=other.house)))


def brought_content(game: str, command: Command) -> Definitions:
    """The house content that comes with the arrivals. The other fight's changes to shipped rows stay behind."""
    house = to_record(BringArguments, command.args).house or {}
    return {
        kind: {id: entry for id, entry in entries.items() if id not in shipped_entries(game, kind)}
        for kind, entries in house.items()
    }
