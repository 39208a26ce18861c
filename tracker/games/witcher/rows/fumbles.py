"""The tables of fumbles and of a rider's mishaps."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import frozen

from tracker.games.witcher.rows.consequences import Consequence
from tracker.model.types import Count, Id
from tracker.rules.content import References, Row
from tracker.rules.shapes import rows_named_by


@frozen(kw_only=True, eq=False, repr=False)
class _TableRow(Row):
    ROLLED = True

    table: Id
    rolls: tuple[Count, ...]
    results: tuple[Consequence, ...] = ()

    def references(self) -> References:
        return rows_named_by(self.results)

    def problem(self) -> str:
        return "" if self.rolls else "rolls must list at least one roll."


@frozen(kw_only=True, eq=False, repr=False)
class Fumble(_TableRow):
    KIND = "fumbles"

    spell_fails: bool = False
    bursts_focus: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Mishap(_TableRow):
    KIND = "mishaps"


T = TypeVar("T", bound=_TableRow)


def rows_by_roll(rows: Iterable[T], table: str) -> dict[int, T]:
    """A house row comes after the shipped ones, and so takes its rolls from them."""
    return {roll: row for row in rows if row.table == table for roll in row.rolls}
