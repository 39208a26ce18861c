"""The importers of spreadsheets. A row is a sheet, whose columns are the fields of `create`, or a definition."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from string import digits
from typing import Any

from tracker.errors import FileError, Refusal, nearest
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.importers.spreadsheets.definition_rows import DefinitionRows
from tracker.importers.spreadsheets.grids import (
    GAME_HEADINGS,
    Grid,
    GridRow,
    delimited_grid,
    given_cells,
    name_column,
    refuse_formula_error,
)
from tracker.importers.spreadsheets.workbooks import workbook_grids
from tracker.matching import choose
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.fields import list_items, new_combatant
from tracker.rules.ruleset import Scene
from tracker.storage.library.content_file import likeliest_game
from tracker.storage.library.entries import SourceFile, sheet_entry
from tracker.storage.library.vetting import list_field_names
from tracker.text import cell_number, counted, folded, folded_key, inert, listed, quoted

_NO_HEADER = "no row has a Name column. The header names the fields of create: Name, Side, HP and so on."
_TOO_MANY_CELLS = "it has more cells than the header. A cell with a separator in it needs quotes around it."
_SUM_LABELS = {"total", "totals", "sum", "subtotal", "grandtotal", "average"}
_FREE_TEXT_FIELDS = ("name", "notes")
_TWO_WORDS = re.compile(r"\w\W+\w")


def read_workbook(file: ImportFile) -> Iterator[FoundEntry]:
    return _read_grids(workbook_grids(file.data), file)


def read_delimited_text(file: ImportFile) -> Iterator[FoundEntry]:
    return _read_grids([delimited_grid(file.text)], file)


def _read_grids(grids: list[Grid], file: ImportFile) -> Iterator[FoundEntry]:
    if not any(grid.header for grid in grids):
        raise FileError(_NO_HEADER)
    if not any(grid.rows or grid.hidden_rows for grid in grids):
        raise FileError("there are no rows below the header.")
    readers = []
    for grid in grids:
        if grid.header:
            readers.append(_GridReader(grid, grid.header, file))
        else:
            file.findings.note(f"worksheet {quoted(grid.title)} has no Name column, and is passed over.")
    definitions = [found for reader in readers for found in reader.definitions()]
    yield from definitions
    sheets = [found for reader in readers for found in reader.sheets()]
    if not (definitions or sheets or file.findings.skipped):
        raise FileError("no visible row holds a sheet.")
    yield from sheets


def _field_ids(scene: Scene[Any], who: Combatant) -> dict[str, str]:
    """The id of the field that each heading stands for. An id wins over another field's alias."""
    fields = scene.rules.fields(scene, who)
    by_alias = {folded_key(alias): field.id for field in fields for alias in field.aliases}
    by_id = {folded_key(field.id): field.id for field in fields}
    return by_alias | by_id


class _Columns:
    """The header as one game reads it."""

    def __init__(self, headings: list[str], scene: Scene[Any]) -> None:
        self.scene = scene
        self.field_ids = _field_ids(scene, scene.rules.blank())
        self._list_fields = list_field_names(scene)
        self.fields: dict[int, str] = {}  # It maps a column to the id of its field.
        for column, heading in enumerate(headings):
            id = self._field_id(folded_key(heading))
            if id:
                self.fields[column] = id
        self.fields[name_column(headings) or 0] = "name"
        self.unknown = [
            column
            for column, heading in enumerate(headings)
            if column not in self.fields and folded_key(heading) not in GAME_HEADINGS
        ]

    def is_list(self, id: str) -> bool:
        return folded(id) in self._list_fields

    def _field_id(self, heading: str) -> str:
        """`Weapon 1` and `Weapon 2` are both the list of weapons."""
        if heading in self.field_ids:
            return self.field_ids[heading]
        id = self.field_ids.get(heading.rstrip(digits), "")
        return id if self.is_list(id) else ""


class _GridReader:
    def __init__(self, grid: Grid, header: GridRow, file: ImportFile) -> None:
        self._rows = grid.rows
        self._hidden_rows = grid.hidden_rows
        self._header = header
        self._file = file
        self._prefix = f"{grid.title}, " if grid.title else ""
        self._has_several_columns = len(header.filled_cells) > 1
        self._columns_by_game: dict[str, _Columns] = {}
        self._unread_columns: dict[int, str] = {}  # Each has one note, however many rows fill it.
        self._has_rows_without_side = False
        self._definitions = DefinitionRows(header, file, self._prefix, titles=(grid.title, file.path.stem))
        self._sheet_rows: list[GridRow] = []

    def definitions(self) -> list[FoundEntry]:
        """Sort the rows, and give the definitions. The sheets wait, since their columns may name these."""
        found: list[FoundEntry] = []
        try:
            self._definitions.judge_header()
        except Refusal as refusal:
            self._file.findings.skip(f"{self._prefix}{refusal}")
            return []
        for row in self._rows:
            with self._skipping(row) as place:
                if row.trouble:
                    raise Refusal(row.trouble)
                if self._pass_over(row, place):
                    continue
                if any(row.cells[len(self._header.cells) :]):
                    raise Refusal(_TOO_MANY_CELLS)
                in_row = self._definitions.found_in(row, self._game_named_in(row), place)
                found += in_row
                self._sheet_rows += [] if in_row else [row]
        return found

    @contextmanager
    def _skipping(self, row: GridRow) -> Iterator[str]:
        """It gives the row's place, and reports the row if it is refused."""
        place = f"{self._prefix}row {row.number}"
        try:
            yield place
        except Refusal as refusal:
            self._file.findings.skip(f"{place}: {refusal}")

    def sheets(self) -> Iterator[FoundEntry]:
        findings = self._file.findings
        game = likeliest_game(self._file.options.game, self._count_unknown_headings)
        has_only_names = len(self._columns(game).fields) == 1 and self._has_several_columns
        if has_only_names and self._sheet_rows and not self._definitions.has_any:
            headings = listed(map(quoted, self._header.filled_cells), "and", most=5)
            findings.skip(f"{self._prefix}the columns are {headings}, and only the name is a field of a sheet.")
            return
        for row in self._sheet_rows:
            with self._skipping(row) as place:
                yield self._found_entry(row, self._game_named_in(row) or game, place)
        for note in self._unread_columns.values():
            findings.note(note)
        if self._hidden_rows:
            findings.note(f"{self._prefix}passed over {counted(self._hidden_rows, 'hidden row')}.")
        if self._has_rows_without_side:
            findings.note("rows with no Side join the party; write foe there for a monster.")

    def _columns(self, game: str) -> _Columns:
        if game not in self._columns_by_game:
            self._columns_by_game[game] = _Columns(self._header.cells, self._file.scene_of(game))
        return self._columns_by_game[game]

    def _count_unknown_headings(self, game: str) -> int:
        return len([column for column in self._columns(game).unknown if self._header.cells[column]])

    def _pass_over(self, row: GridRow, place: str) -> bool:
        """Whether the row is no sheet: a comment, the header again, a sum, or a heading between the rows."""
        filled = row.filled_cells
        repeats_header = list(map(folded_key, filled)) == list(map(folded_key, self._header.filled_cells))
        if row.cells[0].startswith("# ") or repeats_header:
            return True
        is_heading = len(filled) == 1 and self._has_several_columns
        if is_heading or folded_key(filled[0]) in _SUM_LABELS:
            self._file.findings.note(f"{place}: {quoted(filled[0])} is taken for a heading or a sum, not a sheet.")
            return True
        return False

    def _game_named_in(self, row: GridRow) -> str:
        for heading, cell in zip(self._header.cells, row.cells, strict=False):
            if folded_key(heading) in GAME_HEADINGS:
                return _game_called(cell) if cell else ""
        return ""

    def _found_entry(self, row: GridRow, game: str, place: str) -> FoundEntry:
        sheet = self._sheet(row.cells, self._columns(game))
        if "side" not in sheet:
            side = self._definitions.side_meant_by(row)
            sheet["side"] = side or "party"
            self._has_rows_without_side |= not side
        return FoundEntry(game, sheet_entry(game, sheet, SourceFile(self._file.path)), place)

    def _sheet(self, cells: list[str], columns: _Columns) -> Data:
        given = given_cells(cells)
        sheet: Data = {}
        for column, id in columns.fields.items():
            if column not in given:
                continue
            refuse_formula_error(id, given[column])
            if columns.is_list(id):
                sheet[id] = [*sheet.get(id, []), *list_items(inert(given[column], keep_lines=True))]
            else:
                _set_field(sheet, id, given[column])
        if "name" not in sheet:
            raise Refusal("it has no name.")
        unknown_cells = {column: given[column] for column in columns.unknown if column in given}
        if self._definitions.has_any:
            unknown_cells.pop(self._definitions.kind_column, None)
        self._add_dependent_fields(sheet, unknown_cells, columns)
        return {"name": sheet["name"]} | sheet

    def _add_dependent_fields(self, sheet: Data, cells: dict[int, str], columns: _Columns) -> None:
        """Some fields exist only on some sheets, such as the SP of a tail or the reliability of a weapon."""
        headings = self._header.cells
        field_ids = columns.field_ids
        # Every such field has a name of two words, so no combatant need be built for other headings.
        if any(_TWO_WORDS.search(headings[column]) for column in cells):
            with suppress(Refusal):  # A bad sheet is reported later, when it is tried against the rules.
                field_ids = _field_ids(columns.scene, new_combatant(columns.scene, sheet))
        for column, cell in cells.items():
            id = field_ids.get(folded_key(headings[column]))
            if id:
                _set_field(sheet, id, cell)
            elif column not in self._unread_columns:
                self._unread_columns[column] = self._explain_unread(column, field_ids)

    def _explain_unread(self, column: int, field_ids: dict[str, str]) -> str:
        heading = self._header.cells[column]
        problem = f"{quoted(heading)} is no field of a sheet" if heading else f"{column + 1} has no heading"
        return f"{self._prefix}column {problem}, and is not read.{nearest(heading, field_ids.values())}"


def _game_called(name: str) -> str:
    """A game may be named by its title or by its id."""
    by_title = choose(name, registry.game_ids(), lambda game: [registry.reference(game).title], whole_names_only=True)
    return by_title[0] if by_title else registry.known_game(name)


def _set_field(sheet: Data, id: str, cell: str) -> None:
    value = inert(cell, keep_lines=True) if id in _FREE_TEXT_FIELDS else _cell_value(cell)
    if id in sheet and sheet[id] != value:
        raise Refusal(f"two columns give {id}: {quoted(sheet[id])} and {quoted(value)}.")
    sheet[id] = value


def _cell_value(cell: str) -> int | str:
    """The cell's number, or else its text. A single word loses a full stop after it, so `foe.` is `foe`."""
    number = cell_number(cell)
    if number is not None:
        return number
    text = cell if " " in cell else cell.removesuffix(".")
    return inert(text, keep_lines=True)
