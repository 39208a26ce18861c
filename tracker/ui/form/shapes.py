"""How a field of a row is typed, as worked out from its declared type."""

from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from tracker.model.formulas import Formula
from tracker.model.plain import to_plain
from tracker.model.types import DiceText, Prose
from tracker.rules.content import Row
from tracker.ui.form.hints import usual_fields

# A `word` is short text. `pairs` are names with a value each. A `part` is one nested record, and `parts` are several.
Kind = Literal["number", "dice", "word", "text", "prose", "flag", "list", "pairs", "part", "parts"]


class Shape(NamedTuple):
    kind: Kind
    # These are the words that it can be, or that the entries of a list or the names of pairs can be.
    options: tuple[str, ...] = ()
    # This is the class of its parts.
    record: type | None = None
    # An entry may hold commas, so a comma does not end it.
    keeps_commas: bool = False
    # Besides its options, it can be none of them.
    can_be_empty: bool = False


def shape_of(declared: Any) -> Shape:
    origin, arguments = get_origin(declared), get_args(declared)
    simple: list[tuple[Any, Kind]] = [
        (Prose, "prose"),
        (DiceText, "dice"),
        (Formula, "dice"),
        (bool, "flag"),
        (int, "number"),
    ]
    for each, kind in simple:
        if declared == each:
            return Shape(kind, ("no", "yes") if kind == "flag" else ())
    if origin is Annotated:
        inner = shape_of(arguments[0])
        return Shape("word") if inner.kind == "text" else inner
    if origin in (Union, UnionType):
        return shape_of(next(each for each in arguments if each is not NoneType))._replace(can_be_empty=True)
    if origin is Literal:
        return Shape("word", tuple(each for each in arguments if each), can_be_empty="" in arguments)
    if origin is tuple:
        entry = shape_of(arguments[0])
        if entry.kind == "part":
            return Shape("parts", record=entry.record)
        return Shape("list", entry.options, keeps_commas=entry.kind in ("text", "prose"))
    if origin in (dict, Mapping):
        holds_one_word = shape_of(arguments[1]).kind in ("number", "dice", "word", "flag")
        return Shape("pairs", shape_of(arguments[0]).options, keeps_commas=not holds_one_word)
    return Shape("part", record=declared) if attrs.has(declared) else Shape("text")


def declared_fields(record: type) -> dict[str, Any]:
    return dict(attrs.fields_dict(record))


def is_required(field: Any) -> bool:
    """A row inherits its id, which follows from its name. A part that declares an id needs it typed."""
    return field.default is attrs.NOTHING and not (field.name == "id" and field.inherited)


def default_of(field: Any) -> Any:
    """The field's default as plain data, or None if it has none."""
    if field.default is attrs.NOTHING:
        return None
    return to_plain(field.default.factory() if hasattr(field.default, "factory") else field.default)


def usual_and_other_fields(game: str, record: type) -> tuple[list[str], list[str]]:
    """The names of the fields that come first, and of the rest. With none marked as usual, they all are."""
    fields = declared_fields(record)
    first, last = (["name"], ["text"]) if issubclass(record, Row) else ([], [])
    own = [name for name in fields if name not in (*first, *last) and (name != "id" or is_required(fields[name]))]
    marked = [name for name in usual_fields(game, record) if name in own] or own
    required = [name for name in own if is_required(fields[name])]
    usual = list(dict.fromkeys([*first, *marked, *required, *last]))
    others = [name for name in fields if name not in usual]
    return usual, sorted(others, key=lambda name: name == "id")


def with_their_parts(records: list[type]) -> Iterator[type]:
    """These classes, and then each class that is nested in one of them at any depth."""
    found = list(records)
    for record in found:
        yield record
        for field in declared_fields(record).values():
            part = shape_of(field.type).record
            if part and part not in found:
                found.append(part)
