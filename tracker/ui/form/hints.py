"""What `content/hints.toml` and `content/GAME/hints.toml` say of each field. The form and the manual both read it."""

from functools import cache
from typing import Any

from attrs import Factory, frozen

from tracker.model.plain import from_plain
from tracker.model.types import Data
from tracker.rules.content import Row
from tracker.rules.ruleset import Ruleset
from tracker.storage.library.shipped import shipped_file
from tracker.text import spaced

_ABBREVIATIONS = ("hp", "sta", "dc", "sp", "ac")


@frozen(kw_only=True)
class Hint:
    hint: str = ""
    label: str = ""
    # An empty field shows this: what leaving it empty means, or an example.
    blank: str = ""
    # The form offers the rows of these kinds, these words, and with `modifiers` all that a modifier can change.
    rows: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    modifiers: bool = False
    # It also takes a word that it does not offer.
    open: bool = False


@frozen(kw_only=True)
class SheetPlan:
    """How the form arranges a game's sheet. A field that is not named here follows, under its own section."""

    # These give the fields that come first, under their headings.
    character: dict[str, tuple[str, ...]]
    monster: dict[str, tuple[str, ...]]
    # A character seldom needs these, so they come last in its form, under this heading.
    rare: tuple[str, ...]
    rare_heading: str
    # The fields under this heading stand side by side, each beneath its label.
    strip: str
    # The fields of this section are typed as one list of names and numbers.
    ranks: str = ""
    # These join the first heading for one who enters a fight that has begun.
    joining: tuple[str, ...] = ()
    # A library sheet has none of the first, and no new sheet has any of the second.
    fight_only: tuple[str, ...] = ()
    present_only: tuple[str, ...] = ()
    # The form has no input for these, so an edit of a library sheet leaves them as they are written.
    left_alone: tuple[str, ...] = ()
    # A sheet has its own copy of each row in these lists. The first holds its weapons.
    carried: tuple[str, ...]
    # These fields make a weapon part of its bearer's body, and the hints say what difference that makes.
    natural: Data
    natural_hint: str
    held_hint: str
    headings: dict[str, str] = Factory(dict)
    labels: dict[str, str] = Factory(dict)
    blanks: dict[str, str] = Factory(dict)
    offers: dict[str, Hint] = Factory(dict)


@cache
def _tables(game: str) -> Data:
    return shipped_file("", "hints") | shipped_file(game, "hints")


def _said_of(game: str, record: type, key: str) -> Any:
    """What the record's own table says under this key, or else that of the nearest class that it inherits from."""
    tables = (_tables(game).get(each.__name__, {}) for each in record.__mro__)
    return next((table[key] for table in tables if key in table), None)


def hint_for(game: str, record: type, field: str) -> Hint:
    said = _said_of(game, record, field) or ""
    return from_plain(Hint, {"hint": said} if isinstance(said, str) else said)


def noun_for(game: str, record: type) -> str:
    return str(_said_of(game, record, "NOUN") or record.__name__.lower())


def usual_fields(game: str, record: type) -> list[str]:
    return list(_said_of(game, record, "USUAL") or ())


def usual_kinds(rules: Ruleset[Any]) -> list[type[Row]]:
    by_name = {kind.KIND: kind for kind in rules.kinds}
    return [by_name[name] for name in _tables(rules.id)["USUAL"]]


def kinds_in_order(rules: Ruleset[Any]) -> list[type[Row]]:
    """Every kind of row, with those that a GM most often makes first."""
    return list(dict.fromkeys([*usual_kinds(rules), *rules.kinds]))


@cache
def sheet_plan(game: str) -> SheetPlan:
    return from_plain(SheetPlan, _tables(game)["sheet"])


def label_from(field: str) -> str:
    words = spaced(field).replace(".", " ").split()
    return " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
