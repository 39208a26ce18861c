"""Reading a line that was typed in a fight."""

from typing import Any

from tracker.commands import names
from tracker.commands.other_games import belongs_elsewhere
from tracker.commands.parser import is_blank, parse
from tracker.commands.tokens import Word
from tracker.commands.values import UnknownOption
from tracker.games import registry
from tracker.model.command import Command
from tracker.rules.common.verbs import ADD
from tracker.rules.ruleset import Scene
from tracker.storage.library.shipped import shipped_entries


def command_on(scene: Scene[Any], line: str) -> Command | None:
    """The line's command. A blank line or a comment has none."""
    if is_blank(line):
        return None
    try:
        return parse(scene, line)
    except UnknownOption as unknown:
        if unknown.param in ADD.params:
            _refuse_another_games_sheet(scene.viewer.id, unknown.words)
        raise


def _refuse_another_games_sheet(game: str, words: list[Word]) -> None:
    for other in registry.game_ids():
        sheets = [
            names.Named(sheet["name"], sheet["name"], (id,)) for id, sheet in shipped_entries(other, "sheets").items()
        ]
        found = names.by_whole_name(words, sheets)
        if other != game and found:
            raise belongs_elsewhere(found.value, "a sheet", other, game) from None
