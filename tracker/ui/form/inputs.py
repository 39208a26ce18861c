"""The places of a form that can be filled in, and what they hold."""

import re
from typing import NamedTuple

from tracker.model.types import Data
from tracker.rules.content import Row
from tracker.rules.fields import field_text
from tracker.ui.drawing.spans import DOT
from tracker.ui.form.hints import Hint, label_from
from tracker.ui.form.shapes import Shape

# Text is edited as one line, in which this stands for a line break.
LINE_BREAK = "↵"
# A value starts with a digit or a sign. A multiplier needs a space before it, or `dex2` would be `de` and `x2`.
_START_OF_VALUE = re.compile(r"[+\-−]?\d|[+\-−](amount|$)|(?<=\s)[x×*]\d")


class Pair(NamedTuple):
    """A name and its value, such as a skill and its ranks."""

    name: str
    value: str


# An entry of a list is a word, a pair, or a part as plain data.
Entry = str | Pair | Data
Value = str | list[Entry]
Typed = dict[str, Value]


class Input(NamedTuple):
    id: str
    label: str
    hint: Hint
    shape: Shape
    aliases: tuple[str, ...] = ()
    # A sheet has its own copy of each row that this list names, which can be edited as a part.
    carries: type[Row] | None = None

    @property
    def holds_entries(self) -> bool:
        return self.shape.kind in ("list", "pairs", "part", "parts")

    @property
    def holds_parts(self) -> bool:
        return self.shape.kind in ("part", "parts")

    @property
    def is_wide(self) -> bool:
        """Whether it takes a whole line of the form."""
        return self.holds_entries or self.shape.kind in ("text", "prose")

    @property
    def is_switch(self) -> bool:
        """Whether it is always one of two words, which are then both on show."""
        return not self.holds_entries and len(self.shape.options) == 2 and not self.shape.can_be_empty


class Group(NamedTuple):
    title: str
    inputs: list[Input]
    # Its inputs stand side by side, each beneath its label.
    is_strip: bool = False


def narrow_first(inputs: list[Input]) -> list[Input]:
    """Narrow inputs share lines, so a wide one among them would leave gaps."""
    return sorted(inputs, key=lambda each: each.is_wide)


def entries_of(value: Value) -> list[Entry]:
    return list(value) if isinstance(value, list) else []


def split_pair(text: str) -> Pair:
    """Read `dodge 6`, `dod6`, `ref-2` or `spd = x1/2`. The value is empty until it has been typed."""
    name, has_sign, value = text.partition("=")
    found = _START_OF_VALUE.search(text)
    if found and not has_sign:
        name, value = text[: found.start()], text[found.start() :]
    return Pair(name.strip(), value.strip())


def part_summary(data: object) -> str:
    """A part in a few words, such as `effect freeze · chance 50`."""
    if isinstance(data, dict):
        return DOT.join(_field_summary(key, value) for key, value in data.items())
    if isinstance(data, list):
        return ", ".join(f"({part_summary(each)})" if isinstance(each, dict) else field_text(each) for each in data)
    return field_text(data)


def _field_summary(key: str, value: object) -> str:
    return label_from(key) if value is True else f"{label_from(key)} {part_summary(value)}"
