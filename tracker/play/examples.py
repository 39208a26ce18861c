"""The example fights that the welcome offers."""

from typing import Any, NamedTuple

from tracker.commands.parser import parse
from tracker.games import registry
from tracker.model.fight import Fight
from tracker.play.new_fights import after_setup_command, setup_scene
from tracker.play.session import Session
from tracker.storage.disk import places
from tracker.storage.library.shipped import shipped_file
from tracker.storage.saves.store import Store


class Example(NamedTuple):
    game: str
    name: str
    summary: str
    lines: list[str]


def examples() -> list[Example]:
    files = ((game, shipped_file(game, "example")) for game in registry.game_ids())
    return [Example(game, file["name"], file["summary"], file["lines"]) for game, file in files if file]


def example_fight(example: Example, seed: int | None = None) -> Session:
    return Session(
        Store.create(places.unused_fight_path(places.named_path(example.name)), example_start(example)), seed
    )


def example_start(example: Example) -> Fight[Any]:
    """The example is built from the shipped content alone, so that the GM's library cannot break it."""
    fight: Fight[Any] = Fight(ruleset=example.game)
    for line in example.lines:
        fight = after_setup_command(fight, parse(setup_scene(fight), line))
    return fight
