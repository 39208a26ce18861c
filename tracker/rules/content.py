"""A game's tables as the rules see them. Where they were read from is not their concern."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar

from attrs import frozen

from tracker.errors import Refusal, nearest
from tracker.model.types import Count, Data, Id, Prose
from tracker.text import folded, quoted, spaced

References = list[tuple[type["Row"], str]]


@frozen(kw_only=True)
class Row:
    """One entry of a content file: `[KIND.id]`.

    A kind that no sheet carries a copy of can pass `eq=False, repr=False`, and use these: its class loads faster.
    """

    KIND: ClassVar[str]
    # Rows that a die picks between. A new one changes the table, so a saved fight must accept it first.
    ROLLED: ClassVar[bool] = False

    id: Id
    name: str = ""
    text: Prose = ""

    @property
    def title(self) -> str:
        return self.name or spaced(self.id)

    def references(self) -> References:
        """The other rows that this one names, so that a misspelling is found before it is played."""
        return []

    def modifier_targets(self) -> list[str]:
        """What its modifiers name, for the same reason."""
        return []

    def problem(self) -> str:
        """What is wrong with the row as a whole, if anything."""
        return ""


@frozen(kw_only=True)
class EffectRow(Row):
    KIND = "effects"

    rounds: Count | None = None  # how long it lasts unless the GM says otherwise
    tone: Literal["bad", "good"] = "bad"


R = TypeVar("R", bound=Row)


class Content:
    """Each kind is loaded when it is first used, so a lookup never pays for the bestiary."""

    def __init__(
        self,
        load_rows: Callable[[type[Any]], Mapping[str, Any]],
        load_sheets: Callable[[], Mapping[str, Data]],
        load_own_sheets: Callable[[], Mapping[str, Data]] = dict,
    ) -> None:
        self._load_rows = load_rows
        self._load_sheets = load_sheets
        self._rows: dict[type[Row], Mapping[str, Any]] = {}
        self._load_own_sheets = load_own_sheets

    def all(self, kind: type[R]) -> Mapping[str, R]:
        rows = self._rows.get(kind)
        if rows is None:
            rows = self._rows[kind] = self._load_rows(kind)
        return rows

    def row(self, kind: type[R], id: str) -> R:
        row = self.all(kind).get(id) or self.find(kind, id)
        if row is None:
            raise self._unknown(kind, id)
        return row

    def require(self, kind: type[R], id: str) -> None:
        """Refuses an id that is not exactly a row's: what a save holds is compared as it stands."""
        if id not in self.all(kind):
            raise self._unknown(kind, id)

    def _unknown(self, kind: type[R], id: str) -> Refusal:
        return Refusal(f"There is no {quoted(id)} among the {kind.KIND}.{nearest(id, self.all(kind))}")

    def find(self, kind: type[R], name: str) -> R | None:
        if not (wanted := folded(name)):
            return None
        return next((row for row in self.all(kind).values() if wanted in (folded(row.id), folded(row.name))), None)

    @cached_property
    def own_sheets(self) -> Mapping[str, Data]:
        return self._load_own_sheets()

    @cached_property
    def sheets(self) -> Mapping[str, Data]:
        """Monsters and characters, as the fields of `create`, each with its `name`. The GM's come first, and win."""
        return {**self.own_sheets, **self._load_sheets(), **self.own_sheets}
