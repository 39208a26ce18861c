"""Finding the definitions among one grid's rows."""

from collections.abc import Iterator
from functools import cache

from tracker.errors import Refusal, nearest
from tracker.games import registry
from tracker.importers.findings import FoundEntry
from tracker.importers.import_file import ImportFile
from tracker.importers.spreadsheets.definitions import columns_of, kind_called, read_row
from tracker.importers.spreadsheets.grids import GAME_HEADINGS, GridRow, given_cells, name_column, refuse_formula_error
from tracker.importers.spreadsheets.row_kinds import RowKinds, side_meant_by
from tracker.rules.cells import RowKind
from tracker.rules.imported import ImportedRow
from tracker.storage.library.content_file import definition_entry
from tracker.storage.library.entries import LibraryEntry, SourceFile
from tracker.text import folded_key, inert, quoted


class DefinitionRows:
    """`titles` are the worksheet's and the file's, either of which may say what all the rows are."""

    def __init__(self, header: GridRow, file: ImportFile, prefix: str, titles: tuple[str, ...]) -> None:
        self._header = header
        self._file = file
        self._prefix = prefix
        self._titles = titles
        self._headings = [folded_key(cell) for cell in header.cells]
        self._headings[name_column(header.cells) or 0] = "name"
        self.kind_column = self._headings.index("kind") if "kind" in self._headings else -1
        self.has_any = False
        self._kinds = cache(lambda game: RowKinds(game, file.scene_of))
        self._word_for_all = ""
        self._unread_columns: set[tuple[int, str]] = set()

    def judge_header(self) -> None:
        """With no Kind column, the columns say what all the rows are. It refuses those that could be several things."""
        if self.kind_column < 0:
            self._word_for_all = self._kinds(self._file.options.game).word_for_all(self._headings, self._titles)
        if self._word_for_all:
            self._file.findings.note(f"{self._prefix}with no Kind column, the rows are read as {self._word_for_all}.")

    def side_meant_by(self, row: GridRow) -> str:
        """Among sheets alone, a Kind column is the GM's own, and means nothing to us."""
        return side_meant_by(self._word_of(row)) if self.has_any else ""

    def found_in(self, row: GridRow, named_game: str, place: str) -> list[FoundEntry]:
        """The row's definition, after its parts. A sheet's row gives nothing."""
        if self.kind_column < 0 and not self._word_for_all:
            return []
        given, word = given_cells(row.cells), self._word_of(row)
        games = [named_game] if named_game else [self._file.options.game, *registry.game_ids()]
        game = next((each for each in games if kind_called(each, word)), games[0])
        kind = self._kinds(game).of_row(word, {self._headings[column] for column in given})
        if kind is None:
            return []
        self.has_any = True
        imported = read_row(game, kind, self._cells(game, kind, given), self._file.scene_of(game).content)
        return list(self._entries(game, imported, place))

    def _word_of(self, row: GridRow) -> str:
        return self._word_for_all or given_cells(row.cells).get(self.kind_column, "")

    def _cells(self, game: str, kind: RowKind, given: dict[int, str]) -> dict[str, str]:
        columns = columns_of(game, kind.row_type.KIND)
        cells: dict[str, str] = {}
        for column, cell in given.items():
            heading = self._headings[column]
            if heading not in columns:
                self._note_unread(column, kind, columns)
                continue
            name, text = columns[heading], inert(cell, keep_lines=True)
            refuse_formula_error(name, cell)
            if name == "text" and name in cells:
                text = f"{cells[name]}\n{text}"
            elif cells.get(name, text) != text:
                raise Refusal(f"two columns give {name}: {quoted(cells[name])} and {quoted(text)}.")
            cells[name] = text
        if "name" not in cells:
            raise Refusal("it has no name.")
        return cells

    def _note_unread(self, column: int, kind: RowKind, columns: dict[str, str]) -> None:
        heading, id = self._header.cells[column], kind.row_type.KIND
        if self._headings[column] in ("kind", *GAME_HEADINGS) or (column, id) in self._unread_columns:
            return
        self._unread_columns.add((column, id))
        problem = f"{quoted(heading)} is no field of {id}" if heading else f"{column + 1} has no heading"
        self._file.findings.note(f"{self._prefix}column {problem}, and is not read.{nearest(heading, columns)}")

    def _entries(self, game: str, row: ImportedRow, place: str) -> Iterator[FoundEntry]:
        entry = self._entry(game, row)
        for part in row.parts:
            yield FoundEntry(game, self._entry(game, part), place, serves=frozenset([entry.key]))
        yield FoundEntry(game, entry, place, remarks=row.remarks)

    def _entry(self, game: str, row: ImportedRow) -> LibraryEntry:
        return definition_entry(game, row.kind, row.id, row.data, SourceFile(self._file.path))
