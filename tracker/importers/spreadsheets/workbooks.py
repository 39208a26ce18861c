"""An .xlsx workbook as grids of text, as the GM sees it in a spreadsheet program."""

import warnings
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from tracker import limits
from tracker.errors import FileError
from tracker.importers.spreadsheets.grids import MOST_COLUMNS, MOST_LINES, Grid, GridRow, cell_text, make_grid

_MOST_UNPACKED_BYTES = 10 * limits.FILE_BYTES


class _MergedCell(NamedTuple):
    column: int  # The first column is 0.
    first_row: int
    last_row: int


class _Layout(NamedTuple):
    hidden_rows: set[int]
    merged_cells: list[_MergedCell]


def workbook_grids(data: bytes) -> list[Grid]:
    """A grid for each worksheet that is not hidden."""
    from openpyxl import load_workbook  # It is slow to load, and only a workbook needs it.

    try:
        _check_unpacked_size(data)
        # openpyxl warns of styles and extensions, which we do not read.
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(BytesIO(data), read_only=True, data_only=False)
            visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            grids = []
            for sheet in visible:
                title = sheet.title if len(visible) > 1 else ""
                grid = make_grid(title, _worksheet_rows(sheet, formulas[sheet.title]))
                grids.append(_as_shown(grid, _read_layout(sheet)) if grid.header else grid)
            return grids
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file, and may raise any.
        raise FileError("this is not an .xlsx workbook, or it is damaged. Unpack a .zip first.") from None


def _check_unpacked_size(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > _MOST_UNPACKED_BYTES:
        raise FileError(f"unpacked, it is past the limit of {_MOST_UNPACKED_BYTES // 1_000_000} MB.")


def _worksheet_rows(values: Any, formulas: Any) -> Iterator[GridRow]:
    """`values` and `formulas` are the same worksheet, with its saved results and as it was typed."""
    # Some programs write a wrong size.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (results, typed) in enumerate(islice(rows, MOST_LINES), 1):
        cells = [cell_text(cell.value) for cell in results[:MOST_COLUMNS]]
        trouble = _formula_trouble(results, typed)
        if trouble or any(cells):
            yield GridRow(number, cells, trouble)


def _formula_trouble(results: Sequence[Any], typed: Sequence[Any]) -> str:
    for result, source in zip(results, typed, strict=True):
        # A formula that gives empty text is saved as a string. One that was never worked out reads as a number.
        if source.data_type == "f" and result.value is None and result.data_type == "n":
            return f"the formula in {source.coordinate} has no saved result. Open the workbook and save it again."
    return ""


def _read_layout(sheet: Any) -> _Layout:
    """openpyxl tells of this only if it loads the sheet whole, and it then builds every cell of a merged column."""
    from openpyxl.worksheet.cell_range import CellRange

    layout = _Layout(set(), [])
    row = 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                row = int(element.get("r", row + 1))
                if row > MOST_LINES and any(text.strip() for text in element.itertext()):
                    raise FileError(f"row {row:,} is past the limit of {MOST_LINES:,} lines. Move it up or delete it.")
                if element.get("hidden") in ("1", "true"):
                    layout.hidden_rows.add(row)
                element.clear()
            elif tag == "mergeCell":
                merged = CellRange(element.attrib["ref"])
                layout.merged_cells.append(_MergedCell(merged.min_col - 1, merged.min_row, merged.max_row))
    return layout


def _as_shown(grid: Grid, layout: _Layout) -> Grid:
    """A merged cell is stored in its top row only, but it stands for every row that it spans."""
    cells_by_row = {row.number: row.cells for row in grid.rows}
    for column, first_row, last_row in layout.merged_cells:
        top_cells = cells_by_row.get(first_row, [])
        if column >= len(top_cells):
            continue
        for number, cells in cells_by_row.items():
            if first_row < number <= last_row:
                cells.extend([""] * (column + 1 - len(cells)))
                cells[column] = top_cells[column]
    shown = [row for row in grid.rows if row.number not in layout.hidden_rows]
    return grid._replace(rows=shown, hidden_rows=len(grid.rows) - len(shown))
