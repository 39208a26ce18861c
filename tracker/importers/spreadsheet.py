"""A spreadsheet with one sheet a row, and the fields of `create` as its columns."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from tracker.errors import FileError, Refusal, nearest
from tracker.games import registry
from tracker.importers.findings import Candidate, Findings
from tracker.importers.grids import Grid, Line, bare, name_column
from tracker.model.types import Data
from tracker.rules.fields import new_combatant
from tracker.rules.ruleset import Scene
from tracker.storage.library.content_file import SourceFile, likeliest_game, sheet_entry
from tracker.storage.library.vetting import items_of, list_fields
from tracker.text import folded, inert, listed, quoted

_NO_HEADER = "no row has a Name column. The header names the fields of create: Name, Side, HP and so on."
_GAME_HEADINGS = ("ruleset", "game")
_NOTHING = {"-", "–", "—", "n/a"}
_SUMS = {"total", "totals", "sum", "subtotal", "grandtotal", "average"}
_WHOLE = re.compile(r"'?([+-]?\d{1,12})(?:[.,](?:0{1,2}|0{4,}))?", re.ASCII)  # 8.000 may be eight thousand
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[eE][+-]\d\d", re.ASCII)


def drafts(grids: list[Grid], file: Findings, game: str, scene: Callable[[str], Scene[Any]]) -> Iterator[Candidate]:
    if not any(grid.header for grid in grids):
        raise FileError(_NO_HEADER)
    if not any(grid.rows for grid in grids):
        raise FileError("there are no rows below the header.")
    for grid in grids:
        if grid.header:
            yield from _Table(grid, grid.header, file, scene).drafts(game)
        else:
            file.notes.append(f"worksheet {quoted(grid.title)} has no Name column, and is passed over.")
    if not file.arrivals and not file.skipped:
        raise FileError("no row holds a sheet.")


def _field_ids(scene: Scene[Any], who: Any) -> dict[str, str]:
    fields = scene.rules.fields(scene, who)
    return {bare(name): field.id for field in fields for name in field.aliases} | {bare(f.id): f.id for f in fields}


class _Columns:
    """The header as one game reads it."""

    def __init__(self, header: list[str], scene: Scene[Any]) -> None:
        self.scene = scene
        self.known = _field_ids(scene, scene.rules.blank())
        self.lists = list_fields(scene)
        self.fields = {at: id for at, heading in enumerate(header) if (id := self._field(bare(heading)))}
        self.fields[name_column(header) or 0] = "name"
        self.unknown = [
            at for at, each in enumerate(header) if at not in self.fields and bare(each) not in _GAME_HEADINGS
        ]

    def _field(self, heading: str) -> str:
        """`Weapon 1` and `Weapon 2` are both the weapons."""
        numbered = self.known.get(heading.rstrip("0123456789"), "")
        return self.known.get(heading) or (numbered if folded(numbered) in self.lists else "")


class _Table:
    def __init__(self, grid: Grid, header: Line, file: Findings, scene: Callable[[str], Scene[Any]]) -> None:
        self._grid, self._header, self._file, self._scene = grid, header.cells, file, scene
        self._lead = f"{grid.title}, " if grid.title else ""
        self._by_game: dict[str, _Columns] = {}
        self._unread: dict[int, str] = {}

    def _columns(self, game: str) -> _Columns:
        if game not in self._by_game:
            self._by_game[game] = _Columns(self._header, self._scene(game))
        return self._by_game[game]

    def drafts(self, default: str) -> Iterator[Candidate]:
        game = likeliest_game(default, lambda each: sum(bool(self._header[at]) for at in self._columns(each).unknown))
        if len(self._columns(game).fields) == 1 and sum(map(bool, self._header)) > 1:
            headings = listed(map(quoted, filter(None, self._header)), "and", most=5)
            self._file.skip(f"{self._lead}the columns are {headings}, and only the name is a field of a sheet.")
            return
        sideless = False
        for line in self._grid.rows:
            place = f"{self._lead}row {line.number}"
            try:
                if line.trouble:
                    raise Refusal(line.trouble)
                if self._is_sheet(line, place):
                    own = self._game_of(line) or game
                    sheet = self._sheet(line.cells, self._columns(own))
                    sideless |= "side" not in sheet
                    entry = sheet_entry(own, sheet | {"side": sheet.get("side", "party")}, SourceFile(self._file.path))
                    yield Candidate(own, entry, place)
            except Refusal as refusal:
                self._file.skip(f"{place}: {refusal}")
        self._file.notes += self._unread.values()
        if sideless:
            self._file.notes.append("rows with no Side join the party; write foe there for a monster.")

    def _is_sheet(self, line: Line, place: str) -> bool:
        """Not a comment, the header again, a sum, or a heading between the rows."""
        filled = [cell for cell in line.cells if cell]
        if line.cells[0].startswith("# ") or list(map(bare, filled)) == [bare(each) for each in self._header if each]:
            return False
        if bare(filled[0]) in _SUMS or (len(filled) == 1 and sum(map(bool, self._header)) > 1):
            self._file.notes.append(f"{place}: {quoted(filled[0])} is taken for a heading or a sum, not a sheet.")
            return False
        return True

    def _game_of(self, line: Line) -> str:
        named = (
            cell for heading, cell in zip(self._header, line.cells, strict=False) if bare(heading) in _GAME_HEADINGS
        )
        name = next(named, "")
        titled = (game for game in registry.game_ids() if folded(registry.reference(game).title) == folded(name))
        return name and (next(titled, "") or registry.known_game(name))

    def _sheet(self, cells: list[str], columns: _Columns) -> Data:
        if any(cells[len(self._header) :]):
            raise Refusal("it has more cells than the header. A cell with a separator in it needs quotes around it.")
        given = {at: cell for at, cell in enumerate(cells) if cell and cell.casefold() not in _NOTHING}
        sheet: Data = {}
        for at, id in columns.fields.items():
            if at in given:
                _put(sheet, id, given[at], folded(id) in columns.lists)
        if "name" not in sheet:
            raise Refusal("it has no name.")
        self._add_late_fields(sheet, {at: given[at] for at in columns.unknown if at in given}, columns)
        return {"name": sheet["name"]} | sheet

    def _add_late_fields(self, sheet: Data, cells: dict[int, str], columns: _Columns) -> None:
        """Some fields exist only on some sheets: the SP of a tail, the reliability of a weapon."""
        known = columns.known
        if any(re.search(r"\w\W+\w", self._header[at]) for at in cells):
            with suppress(Refusal):  # it is reported when the sheet is tried
                known = _field_ids(columns.scene, new_combatant(columns.scene, sheet))
        for at, cell in cells.items():
            heading = self._header[at]
            if id := known.get(bare(heading)):
                _put(sheet, id, cell, is_list=False)
            elif at not in self._unread:
                named = f"{quoted(heading)} is no field of a sheet" if heading else f"{at + 1} has no heading"
                self._unread[at] = f"{self._lead}column {named}, and is not read.{nearest(heading, known.values())}"


def _put(sheet: Data, id: str, cell: str, is_list: bool) -> None:
    if is_list:
        sheet[id] = [*sheet.get(id, []), *items_of(inert(cell, keep_lines=True))]
        return
    value = inert(cell, keep_lines=True) if id in ("name", "notes") else _value(cell)
    if sheet.setdefault(id, value) != value:
        raise Refusal(f"two columns give {id}: {quoted(sheet[id])} and {quoted(value)}.")


def _value(cell: str) -> int | str:
    """`8.0`, `8,00` and `8E+00` are all 8, and `foe.` is `foe`."""
    text = cell.replace("−", "-")
    if whole := _WHOLE.fullmatch(text):
        return int(whole[1])
    if _SCIENTIFIC.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    return inert(cell.removesuffix(".") if " " not in cell else cell, keep_lines=True)
