"""The typed records in which a rule gets its arguments.

A command stores its arguments as plain data, under the names of its verb's parameters. A rule never sees that data.
It names a record as the type of its second parameter, and `call_with_record` builds one for it. So mypy catches a
misspelled argument.

A field is named after its parameter, with underscores for hyphens and a last underscore after a Python keyword.
Every field needs a default, because a prompt asks for options and suggestions while a command is half typed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from inspect import Parameter, signature
from keyword import iskeyword
from typing import Any, TypeVar, dataclass_transform

from tracker.model.durations import seconds_in
from tracker.model.types import Data

Ids = tuple[str, ...]
"""Combatants, by id. `scene.many` and `scene.one` give them as they are at that moment."""


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Arguments:
    """The base of every record. A verb with no parameters takes it as it is.

    A subclass only lists its fields. It becomes a dataclass, so `dataclasses.replace` gives a changed copy. All of
    them share this one constructor, because there are dozens and each generated one would slow every start.
    """

    def __init_subclass__(cls) -> None:
        dataclass(init=False, repr=False, eq=False)(cls)

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)


class Who(Arguments):
    who: Ids = ()


class WhoAndTarget(Who):
    target: Ids = ()


A = TypeVar("A", bound=Arguments)
T = TypeVar("T")


def field_name(param_name: str) -> str:
    name = param_name.replace("-", "_")
    return f"{name}_" if iskeyword(name) else name


@cache
def _param_name(field: str) -> str:
    return field.removesuffix("_").replace("_", "-")


@lru_cache(maxsize=1024)
def _field_for(kind: type[Arguments], param_name: str) -> str:
    """It is empty if the record has no such field."""
    name = field_name(param_name)
    return name if hasattr(kind, name) else ""


def to_record(kind: type[A], stored: Data) -> A:
    """Build a record from a command's arguments. Those that it has no field for are left out."""
    values = {}
    for key, value in stored.items():
        name = _field_for(kind, key)  # type: ignore[arg-type]
        if name and value is not None:
            values[name] = tuple(value) if isinstance(value, list) else value
    return kind(**values)


def to_stored(record: Arguments) -> Data:
    """Turn a record into a command's arguments. A field that holds its default was not given, and is left out."""
    stored = {}
    for name, value in vars(record).items():
        if value != getattr(type(record), name):
            stored[_param_name(name)] = list(value) if isinstance(value, tuple) else value
    return stored


@cache
def record_taken_by(function: Callable[..., Any]) -> type[Arguments]:
    """The record that a rule or a prompt's callback names as the type of its second parameter."""
    _, arguments = signature(function).parameters.values()
    declared: type[Arguments] = Arguments if arguments.annotation is Parameter.empty else arguments.annotation
    return declared


def call_with_record(function: Callable[[Any, Any], T], scene: object, stored: Data) -> T:
    return function(scene, to_record(record_taken_by(function), stored))


class TimeArguments(Arguments):
    minutes: int = 0
    hours: int = 0
    days: int = 0

    @property
    def seconds(self) -> int:
        return seconds_in(self.days, self.hours, self.minutes)
