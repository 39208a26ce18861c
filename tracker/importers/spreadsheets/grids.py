"""A spreadsheet's file as rows of text, whatever program wrote it. Workbooks are read in `workbooks.py`."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from tracker import limits
from tracker.errors import FileError, Refusal
from tracker.text import folded_key

MOST_ROWS = limits.LIST_LENGTH
MOST_LINES = 50_000  # Empty lines count too.
MOST_COLUMNS = 500
_ROWS_TO_FIND_A_HEADER_IN = 50
_TOO_MANY_ROWS = f"it is past the limit of {MOST_ROWS:,} rows. Split it."

GAME_HEADINGS = ("ruleset", "game")

_EMPTY_MARKS = {"-", "–", "—", "n/a"}
_FORMULA_ERROR = re.compile(r"#N/A|#(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!|#NAME\?|Err:\d{3}")
_SEPARATORS = ",;\t|"
_OTHER_NAME_HEADINGS = {"names", "charactername", "monstername", "npcname", "character", "monster", "creature"}
_INVISIBLE_CHARACTERS = re.compile("[\u200b\u2060\ufeff]")


class GridRow(NamedTuple):
    number: int
    cells: list[str]
    trouble: str = ""  # It says why the row cannot be trusted.

    @property
    def filled_cells(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    title: str  # Only a worksheet among several has one.
    header: GridRow | None
    rows: list[GridRow]
    hidden_rows: int = 0  # So many more are hidden or filtered out, and are not in `rows`.


def name_column(cells: list[str]) -> int | None:
    headings = [folded_key(cell) for cell in cells]
    if "name" in headings:
        return headings.index("name")
    return next((column for column, heading in enumerate(headings) if heading in _OTHER_NAME_HEADINGS), None)


def _find_header(rows: list[GridRow]) -> GridRow | None:
    """The first row with a name column. A title such as `Name: Ada` above it is much narrower, and is passed over."""
    with_name = [row for row in rows[:_ROWS_TO_FIND_A_HEADER_IN] if name_column(row.cells) is not None]
    widest = max((len(row.filled_cells) for row in with_name), default=0)
    return next((row for row in with_name if len(row.filled_cells) > widest / 2), None)


def make_grid(title: str, all_rows: Iterator[GridRow]) -> Grid:
    rows = list(islice(all_rows, MOST_ROWS + _ROWS_TO_FIND_A_HEADER_IN + 1))
    header = _find_header(rows)
    if header is None:
        return Grid(title, None, [])
    below_header = [row for row in rows if row.number > header.number]
    if len(below_header) > MOST_ROWS:
        raise FileError(_TOO_MANY_ROWS)
    return Grid(title, header, below_header)


def cell_text(cell: Any) -> str:
    text = "" if cell is None else str(cell)
    return _INVISIBLE_CHARACTERS.sub("", text).replace("\xa0", " ").strip()


def given_cells(cells: list[str]) -> dict[int, str]:
    """The cells that say something, by their column."""
    return {column: cell for column, cell in enumerate(cells) if cell and cell.casefold() not in _EMPTY_MARKS}


def refuse_formula_error(field: str, cell: str) -> None:
    if _FORMULA_ERROR.fullmatch(cell):
        raise Refusal(f"its {field} is {cell}, which a formula gives when it fails.")


def delimited_grid(text: str) -> Grid:
    """The separator is the one under which the header has the most columns."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise FileError(_TOO_MANY_ROWS)
    separator = max(_SEPARATORS, key=lambda each: _header_width(lines, each))
    return make_grid("", _delimited_rows(lines, separator))


def _header_width(lines: list[str], separator: str) -> int:
    first_rows = list(islice(_delimited_rows(lines, separator), _ROWS_TO_FIND_A_HEADER_IN))
    header = _find_header(first_rows)
    return len(header.filled_cells) if header else 0


def _delimited_rows(lines: list[str], separator: str) -> Iterator[GridRow]:
    """Each row gets a reader of its own, so that a quote that never closes spoils one row and not all the rest."""
    start = 0
    number = 0
    while start < len(lines):
        number += 1
        remaining = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, trouble = next(reader), ""
            start += reader.line_num
        except csv.Error:
            cells, trouble = _split_leniently(lines[start], separator)
            start += 1
        if any(cells[MOST_COLUMNS:]):
            trouble = f"it is past the limit of {MOST_COLUMNS} columns."
        cells = [cell_text(cell) for cell in cells[:MOST_COLUMNS]]
        if trouble or any(cells):
            yield GridRow(number, cells, trouble)


def _split_leniently(line: str, separator: str) -> tuple[list[str], str]:
    """The cells of a line that strict reading refused, or else what is wrong with it."""
    if len(line) > csv.field_size_limit():
        return [], f"a cell is past the limit of {limits.TEXT_LENGTH:,} characters."
    if line.count('"') % 2:
        return [], "a quote is opened and never closed."
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), ""
