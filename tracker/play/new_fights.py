"""Making a fight: an empty one, or the next one for a party."""

from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve

from tracker.commands.other_games import belongs_elsewhere
from tracker.dice.asks import Source
from tracker.dice.sources import GivenRolls, TrackerDice
from tracker.games import registry
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.plain import to_plain
from tracker.play.session import Session
from tracker.rules.arguments import to_stored
from tracker.rules.common import session_commands
from tracker.rules.common.session_commands import BringArguments, those_who_go_on
from tracker.rules.perform import perform
from tracker.rules.ruleset import Scene
from tracker.storage.disk import places
from tracker.storage.library import house
from tracker.storage.library.library import Library
from tracker.storage.library.shipped import layered_content
from tracker.storage.saves.store import Store


def new_fight(path: Path, game: str, seed: int | None = None) -> Session:
    library = Library(registry.known_game(game))
    return Session(Store.create(path, _empty_fight(library)), seed, library)


def next_fight(path: Path, previous: Path, game: str | None = None) -> Session:
    """A new fight with another's settings and house rules, and its party just as that one ended."""
    old = Store.open(previous, writable=False).fight
    if game and registry.known_game(game) != old.ruleset:
        raise belongs_elsewhere(places.fight_name(previous), "a fight", old.ruleset, game)
    library = Library(old.ruleset)
    fight = _empty_fight(library)
    fight = evolve(fight, settings=old.settings, house=house.merge_definitions(old.house, fight.house))
    party = tuple(to_plain(who) for who in those_who_go_on(old.combatants, "party"))
    if party:
        fight = after_setup_command(
            fight, Command(session_commands.BRING, to_stored(BringArguments(side="party", arrivals=party)))
        )
    return Session(Store.create(path, fight), library=library)


def _empty_fight(library: Library) -> Fight[Any]:
    return Fight(ruleset=library.game, house=house.with_borrowed(library, house.pending_updates(library, {})))


def setup_scene(fight: Fight[Any], source: Source | None = None) -> Scene[Any]:
    return Scene(registry.rulebook(fight.ruleset), fight, layered_content(fight.ruleset, fight.house), source)


def after_setup_command(fight: Fight[Any], command: Command) -> Fight[Any]:
    """The fight after a command that is part of its setting up, and so leaves no history."""
    return perform(setup_scene(fight, GivenRolls(command.answers, TrackerDice(Random()))), command).fight
