"""A spreadsheet's file as rows of text, whatever wrote it."""

import csv
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from tracker import limits
from tracker.errors import FileError

MOST_ROWS = limits.LIST_LENGTH
_MOST_LINES = 50_000  # empty ones too
_MOST_COLUMNS = 500
_MOST_UNPACKED = 10 * limits.FILE_BYTES
_ROWS_TO_FIND_A_HEADER_IN = 50
_NAME_HEADINGS = {"name", "names", "charactername", "monstername", "npcname", "character", "monster", "creature"}
_TOO_LONG = f"it is past the limit of {MOST_ROWS:,} rows. Split it."


class Line(NamedTuple):
    number: int
    cells: list[str]
    trouble: str = ""  # why it cannot be trusted


class Grid(NamedTuple):
    title: str  # of a worksheet among several
    header: Line | None
    rows: list[Line]


def bare(heading: str) -> str:
    """`SP (Head)` and `sp.head` are one heading."""
    return re.sub(r"[\W_]+", "", heading).casefold()


def name_column(cells: list[str]) -> int | None:
    headings = [bare(cell) for cell in cells]
    found = (at for wanted in ({"name"}, _NAME_HEADINGS) for at, each in enumerate(headings) if each in wanted)
    return next(found, None)


def _width(line: Line | None) -> int:
    return sum(map(bool, line.cells)) if line else 0


def _header(lines: list[Line]) -> Line | None:
    """The first row with a name column. A title such as `Name: Ada` above it is much narrower, and is passed over."""
    found = [line for line in lines[:_ROWS_TO_FIND_A_HEADER_IN] if name_column(line.cells) is not None]
    widest = max(map(_width, found), default=0)
    return next((line for line in found if _width(line) * 2 > widest), None)


def _grid(title: str, lines: Iterator[Line]) -> Grid:
    filled = list(islice(lines, MOST_ROWS + _ROWS_TO_FIND_A_HEADER_IN + 1))
    header = _header(filled)
    rows = [line for line in filled if header and line.number > header.number]
    if len(rows) > MOST_ROWS:
        raise FileError(_TOO_LONG)
    return Grid(title, header, rows)


def _tidy(cell: Any) -> str:
    text = "" if cell is None else str(cell)
    return re.sub("[\u200b\u2060\ufeff]", "", text).replace("\xa0", " ").strip()


def delimited(text: str) -> list[Grid]:
    """The separator is the one under which the header has the most columns."""
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        raise FileError(_TOO_LONG)

    def columns(separator: str) -> int:
        return _width(_header(list(islice(_records(lines, separator), _ROWS_TO_FIND_A_HEADER_IN))))

    return [_grid("", _records(lines, max(",;\t|", key=columns)))]


def _records(lines: list[str], separator: str) -> Iterator[Line]:
    """A quote that never closes spoils its own row, and not all those after it."""
    at = number = 0
    while at < len(lines):
        rest = (lines[index] + "\n" for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, trouble, used = next(reader), "", reader.line_num
        except csv.Error:
            (cells, trouble), used = _one_line(lines[at], separator), 1
        at, number = at + used, number + 1
        if len(cells) > _MOST_COLUMNS and any(cells[_MOST_COLUMNS:]):
            trouble = f"it is past the limit of {_MOST_COLUMNS} columns."
        cells = [_tidy(cell) for cell in cells[:_MOST_COLUMNS]]
        if trouble or any(cells):
            yield Line(number, cells, trouble)


def _one_line(line: str, separator: str) -> tuple[list[str], str]:
    if len(line) > csv.field_size_limit():
        return [], f"a cell is past the limit of {limits.TEXT_LENGTH:,} characters."
    if line.count('"') % 2:
        return [], "a quote is opened and never closed."
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), ""


def worksheets(data: bytes) -> list[Grid]:
    """Those that are not hidden."""
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED:
                raise FileError(f"unpacked, it is past the limit of {_MOST_UNPACKED // 1_000_000} MB.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
            values, formulas = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
            shown = [each for each in values.worksheets if each.sheet_state == "visible"]
            return [_grid(each.title * (len(shown) > 1), _rows(each, formulas[each.title])) for each in shown]
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file: it raises whatever it trips on
        raise FileError("this is not an .xlsx workbook, or it is damaged. Unpack a .zip first.") from None


def _rows(values: Any, formulas: Any) -> Iterator[Line]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write a wrong size
    for number, (row, typed) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        if number > _MOST_LINES:
            return
        cells = [_tidy(cell.value) for cell in row[:_MOST_COLUMNS]]
        # A formula that gives empty text is saved with the type `str`; one never worked out has no type.
        unworked = (
            source.coordinate
            for cell, source in zip(row, typed, strict=True)
            if source.data_type == "f" and cell.value is None and cell.data_type == "n"
        )
        cell = next(unworked, "")
        trouble = f"the formula in {cell} has no saved result. Open the workbook and save it again." if cell else ""
        if trouble or any(cells):
            yield Line(number, cells, trouble)
