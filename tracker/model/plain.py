"""Turning attrs values into plain data and back.

Reading forgives what a hand edit gets harmlessly wrong, and names the key of anything else. Those messages are most of
this file, and a general library such as cattrs would still need them.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from tracker import limits
from tracker.errors import Refusal, nearest
from tracker.model.types import Data, Prose, Span
from tracker.text import folded, inert, listed, quoted, slug, split_list, whole_number, yes_or_no

T = TypeVar("T")

# A field with this metadata is written even at its default, so that a GM finds it in the file.
ALWAYS = {"always": True}


class Misread(Refusal):
    """A value that cannot be read, and the key that it stood under."""

    def __init__(self, key: str, problem: str, value: str = "") -> None:
        super().__init__(f"{key}: {problem}" if key else problem, value)
        self.key, self.problem = key, problem


Reader = Callable[[Any, str, list[Misread] | None], Any]


def to_plain(value: Any) -> Any:
    """Defaults are left out, so a default is part of the file format and never changes."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: to_plain(each) for key, each in value.items()}
    if not attrs.has(type(value)):
        return value
    fields = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))  # type: ignore[arg-type]
    return {name: to_plain(each) for name, each, default in fields if each is not None and each != default}


def from_plain(kind: type[T], data: Any, key: str = "", unknown: list[Misread] | None = None) -> T:
    """Read the data as a value of this type, or raise Misread.

    An unknown key is an error too, unless there is an `unknown` list to report it in.
    """
    value: T = _reader(kind)(data, key, unknown)  # type: ignore[arg-type]
    return value


def values_of_type(wanted: Any, value: Any, declared: Any = None) -> Iterator[Any]:
    """Every value at any depth of a record that is declared as the wanted type. A table's keys count too."""
    arguments = get_args(declared)
    if declared == wanted:
        yield value
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from values_of_type(wanted, getattr(value, field.name), field.type)
    elif isinstance(value, tuple) and arguments:
        for each in value:
            yield from values_of_type(wanted, each, arguments[0])
    elif isinstance(value, dict) and arguments:
        for key, each in value.items():
            yield from values_of_type(wanted, key, arguments[0])
            yield from values_of_type(wanted, each, arguments[1])


def with_values_changed(wanted: Any, value: Any, change: Callable[[Any], Any], declared: Any = None) -> Any:
    """The record with a change made to each value that `values_of_type` would give."""
    arguments = get_args(declared)
    changed = partial(with_values_changed, wanted, change=change)
    if declared == wanted:
        return change(value)
    if attrs.has(type(value)):
        fields = attrs.fields(type(value))
        return attrs.evolve(value, **{f.name: changed(getattr(value, f.name), declared=f.type) for f in fields})
    if isinstance(value, tuple) and arguments:
        return tuple(changed(each, declared=arguments[0]) for each in value)
    if isinstance(value, dict) and arguments:
        return {changed(key, declared=arguments[0]): changed(value[key], declared=arguments[1]) for key in value}
    return value


@cache
def _defaults(kind: type) -> tuple[tuple[str, Any], ...]:
    def default(field: Any) -> Any:
        if field.metadata.get("always"):
            return attrs.NOTHING
        return field.default.factory() if hasattr(field.default, "factory") else field.default

    return tuple((field.name, default(field)) for field in attrs.fields(kind))


@cache
def _reader(kind: Any) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind == Prose:
        return lambda value, key, _: _text(value, key, keep_lines=True)
    if kind == Span:
        return _span
    if kind == int | str:
        return lambda value, key, _: _text(value, key) if whole_number(value) is None else _number(value, key, None)
    if isinstance(kind, TypeVar):
        # Only the caller knows the real type, so it reads the value itself.
        return lambda value, key, _: value
    if origin is Annotated:
        return _with_check(_reader(arguments[0]), arguments[1])
    if origin in (Union, UnionType):
        (inner,) = (_reader(each) for each in arguments if each is not NoneType)
        return lambda value, key, unknown: None if value in (None, "") else inner(value, key, unknown)
    if origin is Literal:
        return _one_of(arguments)
    if origin is tuple:
        return _list_of(_reader(arguments[0]))
    if origin in (dict, Mapping):
        return _raw_table if arguments[1] is Any else _table_of(_reader(arguments[0]), _reader(arguments[1]))
    if attrs.has(kind):
        return _record(kind)
    scalars: dict[Any, Reader] = {int: _number, bool: _flag, str: lambda value, key, _: _text(value, key)}
    return scalars[kind]


def _wrong_type(key: str, wanted: str, value: Any, advice: str = "") -> Misread:
    if isinstance(value, dict):
        found = "a table"
    elif isinstance(value, list):
        found = "a list"
    else:
        found = quoted(value)
    return Misread(key, f"expected {wanted}, found {found}.{advice}")


def _number(value: Any, key: str, _: Any) -> int:
    number = value if type(value) is int else whole_number(value)
    if number is None:
        raise _wrong_type(key, "a whole number", value)
    if abs(number) > limits.NUMBER:
        raise Misread(key, f"the number is past the limit of {limits.NUMBER:,}.")
    return number


def _span(value: Any, key: str, _: Any) -> int:
    number = whole_number(value)
    if number is None:
        raise _wrong_type(key, "a whole number", value)
    if not 0 <= number <= limits.SPAN:
        raise Misread(key, f"expected 0 or more, up to {limits.SPAN:,}, found {number}.")
    return number


def _flag(value: Any, key: str, _: Any) -> bool:
    flag = yes_or_no(value)
    if flag is None:
        raise _wrong_type(key, "true or false", value)
    return flag


def _text(value: Any, key: str, keep_lines: bool = False) -> str:
    if isinstance(value, dict | list) or value is None:
        raise _wrong_type(key, "text", value)
    text = str(value)
    if len(text) > limits.TEXT_LENGTH:
        raise Misread(key, f"the text is past the limit of {limits.TEXT_LENGTH:,} characters.")
    return text if text.isprintable() else inert(text, keep_lines)


def _with_check(read: Reader, refine: Callable[[Any], Any]) -> Reader:
    def refined(value: Any, key: str, unknown: list[Misread] | None) -> Any:
        plain = read(value, key, unknown)
        try:
            return refine(plain)
        except Refusal as refusal:
            raise Misread(key, str(refusal)) from None

    return refined


def _one_of(options: tuple[str, ...]) -> Reader:
    spellings = {folded(option): option for option in options}

    def one_of(value: Any, key: str, _: Any) -> str:
        word = _text(value, key)
        if folded(word) not in spellings:
            raise _wrong_type(key, listed(filter(None, options)), value, nearest(word, options))
        return spellings[folded(word)]

    return one_of


def _list_of(read: Reader) -> Reader:
    def list_of(value: Any, key: str, unknown: list[Misread] | None) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = split_list(value)
        items = value if isinstance(value, list | tuple) else [value]
        if len(items) > limits.LIST_LENGTH:
            raise Misread(key, f"the list is past the limit of {limits.LIST_LENGTH:,} entries.")
        return tuple(read(each, f"{key}[{number}]", unknown) for number, each in enumerate(items, 1))

    return list_of


def _raw_table(value: Any, key: str, _: Any) -> Data:
    if not isinstance(value, dict):
        raise _wrong_type(key, "a table", value)
    return value


def _table_of(read_key: Reader, read: Reader) -> Reader:
    def table_of(value: Any, key: str, unknown: list[Misread] | None) -> Data:
        table = {}
        for name, each in _raw_table(value, key, None).items():
            inner = f"{key}.{inert(name[:200])}"
            tidy = read_key(name, inner, unknown)
            if tidy in table:
                raise Misread(inner, f"{tidy} is given twice.")
            table[tidy] = read(each, inner, unknown)
        return table

    return table_of


def _field_name(key: str) -> str:
    return slug(key).replace("-", "_")


def _record(kind: type) -> Reader:
    fields = {field.name: field for field in attrs.fields(kind)}
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]

    def lacking(table: Data) -> set[str]:
        return set(required) - {_field_name(key) for key in table}

    def record(value: Any, key: str, unknown: list[Misread] | None) -> Any:
        values: Data = {}
        strays: list[Misread] = []
        for written, each in _raw_table(value, key, None).items():
            name = written if written in fields else _field_name(written)
            inner = f"{key}.{written}" if key else written
            if name in values:
                raise Misread(inner, f"{name} is given twice.")
            if name in fields:
                values[name] = _reader(fields[name].type)(each, inner, unknown)
                continue
            # Looking for the nearest spelling is slow, and nobody sees the warnings past the limit.
            will_be_shown = unknown is None or len(unknown) + len(strays) <= limits.WARNINGS
            advice = nearest(name, fields) if will_be_shown else ""
            stray = Misread(inert(inner[:200]), f"unknown key.{advice}")
            misspells_a_required_key = will_be_shown and nearest(name, lacking(value))
            if unknown is None or misspells_a_required_key:
                raise stray
            strays.append(stray)
        if missing := [name for name in required if name not in values]:
            raise Misread(key, f"{listed(missing, 'and')} must be given.")
        if unknown is not None:
            unknown += strays
        return kind(**values)

    return record
