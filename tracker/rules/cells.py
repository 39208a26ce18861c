"""What a game knows of a spreadsheet's definitions, beyond what its rows declare."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.imported import ImportedRow
from tracker.text import quoted, split_list

_NAME_AND_VALUE = re.compile(r"(?P<name>.*?[^\W\d])[\s=:(]*(?P<value>[-+−*x×]?\s?\d[\d/.]*)\s*%?\)?")
_VALUE_AND_NAME = re.compile(r"(?P<value>[-+−]?\d+)\s*%?\s+(?P<name>.+)")


class RowKind(NamedTuple):
    """What a word in the Kind column stands for: a type of row, and any fields that the word itself gives."""

    row_type: type[Row]
    fields: Mapping[str, Any] = {}


class RowReader(NamedTuple):
    kinds: Mapping[str, RowKind] = {}
    # For each kind of row, these give the column that a folded heading stands for. A column need not be a field.
    headings: Mapping[str, Mapping[str, str]] = {}
    # It takes a row of cells by column, and makes fields of each column that is none. It may leave a cell as text.
    read: Callable[[RowKind, ImportedRow, Content], ImportedRow] = lambda kind, row, content: row


def read_pairs(field: str, cell: str) -> Data:
    """Read `bleed 25%, poison=50` or `+2 REF`."""
    pairs = {}
    for item in split_list(cell.removesuffix("."), ",;\n"):
        found = _VALUE_AND_NAME.fullmatch(item) or _NAME_AND_VALUE.fullmatch(item)
        if not found:
            raise Refusal(f"{field}: expected a name and a number, found {quoted(item)}.")
        pairs[found["name"]] = found["value"]
    return pairs
