"""Gear as a GM types it on a sheet, in any game. Each game supplies the words that describe a piece of its own."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.matching import choose
from tracker.model.plain import from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.common.naming import number_copies
from tracker.rules.content import Content, R, Row
from tracker.rules.fields import list_entries
from tracker.text import clean_name

_DICE = re.compile(r"\(?\d*d\d+\S*", re.IGNORECASE)


class Description(NamedTuple):
    """A piece of the GM's own, such as `Big Cleaver 2d6 slashing`, split into its parts."""

    name: str
    figure: str  # This is a weapon's damage, or the strength of a piece of armor.
    words: list[str]


def is_dice(word: str) -> bool:
    return _DICE.fullmatch(word) is not None


def split_description(text: str, is_figure: Callable[[str], bool]) -> Description | None:
    """Split the text at its first figure, if it has one. The first word always belongs to the name."""
    words = text.split()
    for place in range(1, len(words)):
        if is_figure(words[place]):
            return Description(" ".join(words[:place]), words[place], words[place + 1 :])
    return None


def read_pieces(
    kind: type[R], value: Any, held: Sequence[R], from_text: Callable[[str], R], finish: Callable[[R], R]
) -> tuple[R, ...]:
    """Read a sheet's list of gear. A piece that is held already, and is named again, stays as it is.

    An entry is a TOML table, the name of a held piece, or other text for the game's `from_text` to read. The game's
    `finish` then completes each piece or refuses it.
    """
    pieces = []
    for entry in list_entries(value):
        if isinstance(entry, dict):
            piece = from_table(kind, entry)
        else:
            piece = _held_piece(str(entry), held) or from_text(str(entry))
        pieces.append(finish(piece))
    return number_copies(pieces)


def from_table(kind: type[R], table: Data) -> R:
    """Read a piece from a table of its fields. Its name serves as its id if it has none."""
    id = clean_name(str(table.get("id") or table.get("name") or ""))
    return from_plain(kind, {"id": id} | table)


def _held_piece(name: str, held: Sequence[R]) -> R | None:
    matches = choose(name, held, lambda piece: (piece.id, piece.title), whole_names_only=True)
    return matches[0] if matches else None


def id_or_table(content: Content, piece: Row) -> Any:
    """A piece as the library stores it: its id if it is just as the game lists it, and otherwise all its fields."""
    is_as_listed = content.all(type(piece)).get(piece.id) == piece
    return piece.id if is_as_listed else to_plain(piece)
