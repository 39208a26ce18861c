"""Telling which rows of a spreadsheet are definitions, and of what kind. The rest are sheets."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from tracker.errors import Refusal, nearest
from tracker.games import registry
from tracker.importers.spreadsheets.definitions import columns_of, kind_called, kinds_by_word
from tracker.rules.cells import RowKind
from tracker.rules.ruleset import Scene
from tracker.text import folded_key, quoted

_WAY_OUT = "such as spell, weapon, armor or character"
_SIDES_BY_WORD = {"character": "party", "pc": "party", "monster": "foe", "npc": "foe", "foe": "foe"}
# A list of characters is as likely to have these headings as a list of spells is.
_SAY_NOTHING = {"description", "text", "type", "level", "tier", "location", "class", "school", "weight"}


def side_meant_by(word: str) -> str:
    return _SIDES_BY_WORD.get(folded_key(word), "")


class RowKinds:
    """It judges one game's rows by the folded headings of the cells that they fill."""

    def __init__(self, game: str, scene_of: Callable[[str], Scene[Any]]) -> None:
        self._game = game
        of_sheets = {heading for each in registry.game_ids() for heading in _sheet_headings(scene_of(each))}
        self._only_of_sheets = of_sheets - _definition_headings() - _SAY_NOTHING
        self._only_of_definitions = _definition_headings() - of_sheets - _SAY_NOTHING

    def of_row(self, word: str, filled: Collection[str]) -> RowKind | None:
        """The kind that the word names, or None for a sheet, whose Kind may be any word."""
        is_like_a_definition = not self._only_of_definitions.isdisjoint(filled)
        is_like_a_sheet = self._is_like_a_sheet(filled)
        if is_like_a_sheet and not is_like_a_definition:
            return None
        kind = kind_called(self._game, word)
        if kind or is_like_a_sheet or not is_like_a_definition or side_meant_by(word):
            return kind
        problem = f"its Kind, {quoted(word)}, is not known" if word else "its Kind is empty"
        advice = nearest(word, kinds_by_word(self._game)) or f" Give one {_WAY_OUT}."
        raise Refusal(f"{problem}, and it is not like a character.{advice}")

    def word_for_all(self, headings: Collection[str], titles: Collection[str]) -> str:
        """What a title calls the rows, or else the one kind that fits the most columns. It is empty for sheets."""
        if self._is_like_a_sheet(headings):
            return ""
        title = next((each.lower() for each in titles if kind_called(self._game, each)), "")
        if title or self._only_of_definitions.isdisjoint(headings):
            return title
        kinds = {kind.row_type.KIND for kind in kinds_by_word(self._game).values()}
        fits = {each: len(columns_of(self._game, each).keys() & set(headings)) for each in kinds}
        best, *others = [kind for kind, fit in fits.items() if fit == max(fits.values())]
        if others:
            raise Refusal(f"its columns are not a character's. Add a Kind column, with a word {_WAY_OUT} in each row.")
        return best

    def _is_like_a_sheet(self, headings: Collection[str]) -> bool:
        """One field of a sheet is enough, but not among the more numerous columns of something that has a duration."""
        of_definitions = self._only_of_definitions.intersection(headings)
        needed = len(of_definitions) if "duration" in headings else 1
        return len(self._only_of_sheets.intersection(headings)) >= needed


def _sheet_headings(scene: Scene[Any]) -> set[str]:
    """Each ability is a field too, but may be called anything, so those are left out."""
    fields = [field for field in scene.rules.fields(scene, scene.rules.blank()) if field.listed_as != "ABILITY"]
    return {folded_key(name) for field in fields for name in (field.id, *field.aliases)}


@cache
def _definition_headings() -> frozenset[str]:
    kinds = ((game, kind) for game in registry.game_ids() for kind in kinds_by_word(game).values())
    return frozenset(heading for game, kind in kinds for heading in columns_of(game, kind.row_type.KIND))
