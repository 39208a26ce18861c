"""A game's tables as the rules see them. Where they were read from is not their concern."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Literal, TypeVar

from attrs import Factory, frozen

from tracker.errors import Refusal, nearest
from tracker.matching import choose
from tracker.model.modifiers import MAX_HP, TEMPORARY_HP
from tracker.model.plain import from_plain
from tracker.model.types import Count, Data, Id, Prose
from tracker.text import folded, quoted, spaced

References = list[tuple[type["Row"], str]]


@frozen(kw_only=True)
class Row:
    """One entry of a content file: `[KIND.id]`.

    A kind that no sheet carries a copy of can pass `eq=False, repr=False`, and so use this class's methods.
    """

    KIND: ClassVar[str]
    # A die picks between rows of this kind. A new one changes the table, so a saved fight must accept it first.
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
        """The names that its modifiers change, so that a misspelling is found before it is played."""
        return []

    def problem(self) -> str:
        """What is wrong with the row as a whole, if anything."""
        return ""


# A game's rows have two bases that come from this class, and only one base may have slots.
@frozen(kw_only=True, slots=False, eq=False, repr=False)
class InfluenceRow(Row):
    """A row that gives its bearer modifiers and triggers. Each game declares both again, with its own types."""

    modifiers: dict[Id, Any] = Factory(dict)
    triggers: tuple[Any, ...] = ()

    @property
    def all_triggers(self) -> tuple[Any, ...]:
        """Its triggers, with any that its other fields stand for."""
        return self.triggers

    def hp_modifiers(self) -> list[str]:
        return [target for target in (MAX_HP, TEMPORARY_HP) if target in self.modifiers]

    def references(self) -> References:
        return [reference for trigger in self.all_triggers for reference in trigger.references()]

    def modifier_targets(self) -> list[str]:
        return list(self.modifiers)


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class EffectRow(InfluenceRow):
    KIND = "effects"

    # It lasts this long unless the GM says otherwise.
    rounds: Count | None = None
    tone: Literal["bad", "good"] = "bad"
    # A search also finds it by these words.
    words: tuple[str, ...] = ()
    # It gives this many temporary hit points, and takes what is left of them when it ends.
    temporary_hp: Count = 0


R = TypeVar("R", bound=Row)

# This marks a function of a `Content` and a few names. Content never changes, so the result is kept, and is shared.
from_content_alone = lru_cache(maxsize=64)


class Content:
    """One game's rows and sheets. Each kind is read from its file when it is first used."""

    def __init__(
        self,
        load_rows: Callable[[type[Any]], Mapping[str, Any]],
        load_sheets: Callable[[], Mapping[str, Data]],
        load_own_sheets: Callable[[], Mapping[str, Data]] = dict,
    ) -> None:
        self._load_rows = load_rows
        self._load_sheets = load_sheets
        self._rows: dict[type[Row], Mapping[str, Any]] = {}
        self._rows_by_id: dict[tuple[type[Row], str], Any] = {}
        self._ids: dict[type[Row], frozenset[str]] = {}
        self._load_own_sheets = load_own_sheets
        self._unlisted_rows: dict[tuple[type[Row], str], Any] = {}

    def all(self, kind: type[R]) -> Mapping[str, R]:
        rows = self._rows.get(kind)
        if rows is None:
            rows = self._rows[kind] = self._load_rows(kind)
        return rows

    def ids(self, kind: type[Row]) -> frozenset[str]:
        if kind not in self._ids:
            self._ids[kind] = frozenset(self.all(kind))
        return self._ids[kind]

    def row(self, kind: type[R], id: str) -> R:
        row: R | None = self._rows_by_id.get((kind, id))
        if row is not None:
            return row
        if id in self.all(kind):
            row = self._rows_by_id[kind, id] = self.all(kind)[id]
            return row
        row = self.find(kind, id)
        if row is None:
            raise self._unknown(kind, id)
        return row

    def unlisted_row(self, kind: type[R], fields: Data) -> R:
        """A row that stands in no table, such as the GM's own effect. Every roll asks for it, so it is read once."""
        key = (kind, repr(fields))
        if key not in self._unlisted_rows:
            self._unlisted_rows[key] = from_plain(kind, fields)
        row: R = self._unlisted_rows[key]
        return row

    def require(self, kind: type[R], id: str) -> None:
        """Refuse an id that is not exactly a row's. The rules compare the ids in a save as they stand."""
        if id not in self.ids(kind):
            raise self._unknown(kind, id)

    def _unknown(self, kind: type[R], id: str) -> Refusal:
        return Refusal(f"There is no {quoted(id)} among the {kind.KIND}.{nearest(id, self.all(kind))}", id)

    def find(self, kind: type[R], name: str) -> R | None:
        """The row with this id or name, however it is typed."""
        if not folded(name):
            return None
        matches = choose(name, self.all(kind).values(), lambda row: (row.id, row.name), whole_names_only=True)
        return next(iter(matches), None)

    @property
    def shipped_sheets(self) -> Mapping[str, Data]:
        """The bestiary as it comes with the tracker, even where the GM has a sheet of the same name."""
        return self._load_sheets()

    @cached_property
    def own_sheets(self) -> Mapping[str, Data]:
        return self._load_own_sheets()

    @cached_property
    def sheets(self) -> Mapping[str, Data]:
        """Monsters and characters, as the fields of `create`, each with its `name`. The GM's come first, and win."""
        shipped = {id: sheet for id, sheet in self._load_sheets().items() if id not in self.own_sheets}
        return {**self.own_sheets, **shipped}
