"""The inputs of a form as lines, with what a click on each means."""

from typing import Literal, NamedTuple

from rich.cells import cell_len

from tracker.text import sentence_case
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    clip_text,
    fit_line,
    fit_text,
    indent_line,
    width_of,
    with_role,
    wrap_line,
)
from tracker.ui.form.drawing.grid import LABEL_WIDTH, Cell, GridRow
from tracker.ui.form.editor import Editor
from tracker.ui.form.hints import noun_for
from tracker.ui.form.inputs import Entry, Input, Pair, entries_of, part_summary
from tracker.ui.form.offers import label_of
from tracker.ui.form.subjects.subject import Subject

_MOST_TEXT_LINES = 3
_HEIGHT_FOR_GAPS = 22
_BRACKETS = 2
# The box with the cursor has the background of the header and the footer.
_FOCUSED_BOX = "bar"


class Click(NamedTuple):
    on: Literal["input", "option", "entry", "add", "offer", "button", "finder"]
    id: str = ""
    place: int = 0


class _Piece(NamedTuple):
    line: Line
    click: Click | None = None


def _placeholder(input: Input, width: int) -> str:
    """A hint is never cut short here. The line beneath the form has all of it, once the cursor arrives."""
    texts = (input.hint.blank, input.hint.hint, "none") if input.is_wide else (input.hint.blank,)
    return next((f"({text})" for text in texts if text and cell_len(text) + _BRACKETS <= width), "")


class InputsPicture:
    """`editor` is None while the cursor is in no input."""

    def __init__(self, subject: Subject, editor: Editor | None, errors: dict[str, str], width: int) -> None:
        self.lines: list[Line] = []
        self.spots: list[ClickSpot] = []
        # These are the first and last lines of the input that has the cursor, and the column where its box starts.
        self.focus_top = self.focus_bottom = self.focus_x = 0
        self._subject = subject
        self._editor = editor
        self._errors = errors
        self._width = width

    def add_rows(self, rows: list[GridRow], height: int) -> None:
        """A tall form has a blank line between its groups."""
        for row in rows:
            if self.lines and row.title and height >= _HEIGHT_FOR_GAPS:
                self.lines.append([])
            top = len(self.lines)
            if row.title:
                rule = "─" * (self._width - cell_len(row.title) - 1)
                self.lines.append([(f"{row.title} ", "info bold"), (rule, "muted")])
            if row.is_strip:
                self._add_strip(row.cells)
            else:
                self._add_cells(row.cells)
            for cell in row.cells:
                if self._editor_of(cell.input):
                    self.focus_top, self.focus_bottom = top, len(self.lines) - 1
                    self.focus_x = cell.x if row.is_strip else cell.x + LABEL_WIDTH
            self._add_errors(row.cells)

    def _editor_of(self, input: Input) -> Editor | None:
        return self._editor if self._editor and self._editor.input.id == input.id else None

    def _label_role(self, input: Input) -> str:
        if input.id in self._errors:
            return "bad bold"
        return "accent" if self._editor_of(input) else "muted"

    def _add_errors(self, cells: list[Cell]) -> None:
        for cell in cells:
            if cell.input.id in self._errors:
                message = self._errors[cell.input.id]
                text = f"! {cell.input.label}: {message}" if len(cells) > 1 else f"! {sentence_case(message)}"
                lines = wrap_line([(text, "bad")], self._width - LABEL_WIDTH, indent=2)
                self.lines += [indent_line(line, LABEL_WIDTH) for line in lines]

    def _add_strip(self, cells: list[Cell]) -> None:
        labels: Line = [(" " * cells[0].x, "")]
        boxes = list(labels)
        for cell in cells:
            inside = cell.width - _BRACKETS - 1
            labels.append((fit_text(f" {cell.input.label}", cell.width), self._label_role(cell.input)))
            boxes += [*self._boxed(cell.input, self._text_lines(cell.input, inside)[0], inside), (" ", "")]
            for y in (len(self.lines), len(self.lines) + 1):
                self.spots.append(ClickSpot(y, cell.x, cell.x + cell.width, Click("input", cell.input.id)))
        self.lines += [labels, boxes]

    def _add_cells(self, cells: list[Cell]) -> None:
        top = len(self.lines)
        for cell in cells:
            input, box_width = cell.input, max(cell.width - LABEL_WIDTH - _BRACKETS, 1)
            for y, pieces in enumerate(self._box_rows(input, box_width), top):
                if y == len(self.lines):
                    self.lines.append([])
                label = clip_text(input.label, LABEL_WIDTH - 2) if y == top else ""
                self.lines[y].append((" " * (LABEL_WIDTH - 1 - cell_len(label)) + f"{label} ", self._label_role(input)))
                if input.holds_parts or self._shows_switch(input, box_width):
                    self.lines[y] += fit_line(self._join(pieces, y, cell.x + LABEL_WIDTH), box_width + _BRACKETS)
                else:
                    self.lines[y] += self._boxed(input, self._join(pieces, y, cell.x + LABEL_WIDTH + 1), box_width)
                self.spots.append(ClickSpot(y, cell.x, cell.x + cell.width, Click("input", input.id)))

    def _boxed(self, input: Input, line: Line, width: int) -> Line:
        edge = self._label_role(input)
        inside = fit_line(line, width)
        return [("[", edge), *(with_role(inside, _FOCUSED_BOX) if self._editor_of(input) else inside), ("]", edge)]

    def _join(self, pieces: list[_Piece], y: int, x: int) -> Line:
        line: Line = []
        for piece in pieces:
            start = x + width_of(line)
            if piece.click:
                self.spots.append(ClickSpot(y, start, start + width_of(piece.line), piece.click))
            line += piece.line
        return line

    def _box_rows(self, input: Input, width: int) -> list[list[_Piece]]:
        if input.holds_parts:
            return self._part_rows(input, width)
        is_blank = not self._subject.value(input) and not self._editor_of(input)
        if is_blank and not self._shows_switch(input, width):
            return [[_Piece([(_placeholder(input, width), "muted")])]]
        if input.holds_entries:
            return self._entry_rows(input, width)
        if self._shows_switch(input, width):
            return [self._switch(input)]
        return [[_Piece(line)] for line in self._text_lines(input, width)]

    def _value_role(self, input: Input) -> str:
        if input.id in self._errors:
            return "bad bold"
        if input.id in self._subject.typed:
            return "bold" if self._subject.shows_defaults else "warn bold"
        return "muted" if self._subject.shows_defaults else ""

    def _text_lines(self, input: Input, width: int) -> list[Line]:
        editor = self._editor_of(input)
        if editor and input.is_wide:
            return wrap_line(editor.edit.draw(width * _MOST_TEXT_LINES), width)
        if editor:
            return [editor.edit.draw(width)]
        text = label_of(self._subject, input, str(self._subject.value(input)))
        if not input.is_wide:
            return [[(text, self._value_role(input))]]
        return wrap_line([(clip_text(text, width * _MOST_TEXT_LINES - width // 2), self._value_role(input))], width)

    def _shows_switch(self, input: Input, width: int) -> bool:
        """A switch is drawn as text if its words do not fit, or while what is typed in it is neither of them."""
        fits = sum(cell_len(f"● {option} ") for option in input.shape.options) <= width + _BRACKETS
        return input.is_switch and fits and self._switch_value(input) in ("", *input.shape.options)

    def _switch_value(self, input: Input) -> object:
        editor = self._editor_of(input)
        return (editor.pending() if editor else None) or self._subject.value(input)

    def _switch(self, input: Input) -> list[_Piece]:
        pieces = []
        for place, option in enumerate(input.shape.options):
            is_on = option == self._switch_value(input)
            role = self._value_role(input) if is_on else "muted"
            if is_on and self._editor_of(input):
                role = "chosen"
            text = f"● {option}" if is_on else f"○ {option}"
            pieces.append(_Piece([(text, role), (" ", "")], Click("option", input.id, place)))
        return pieces

    def _entry_role(self, input: Input, place: int) -> str:
        editor = self._editor_of(input)
        return "chosen" if editor and editor.picked == place else self._value_role(input)

    def _entry_text(self, input: Input, entry: Entry) -> str:
        if isinstance(entry, Pair):
            return f"{label_of(self._subject, input, entry.name)} {entry.value}"
        if isinstance(entry, dict):
            return f"{entry.get('name') or entry.get('id')} ✎"
        return label_of(self._subject, input, entry)

    def _entry_rows(self, input: Input, width: int) -> list[list[_Piece]]:
        editor = self._editor_of(input)
        rows: list[list[_Piece]] = [[]]
        room = width
        for place, entry in enumerate(entries_of(self._subject.value(input))):
            if editor and editor.retyped == place:
                continue
            text = clip_text(self._entry_text(input, entry), width - 2)
            if rows[-1] and cell_len(text) > room:
                rows.append([])
                room = width
            if rows[-1]:
                rows[-1].append(_Piece([(" · ", "muted")]))
            rows[-1].append(_Piece([(text, self._entry_role(input, place))], Click("entry", input.id, place)))
            room -= cell_len(text) + 3
        if editor and editor.picked is None:
            if rows[-1] and room < min(cell_len(editor.edit.text) + 1, width):
                rows.append([])
                room = width
            gap = [(" · ", "muted")] if rows[-1] else []
            rows[-1].append(_Piece([*gap, *editor.edit.draw(room)]))
        return rows

    def _part_rows(self, input: Input, width: int) -> list[list[_Piece]]:
        editor, entries = self._editor_of(input), entries_of(self._subject.value(input))
        is_full = input.shape.kind == "part" and bool(entries)
        rows = []
        for place, entry in enumerate(entries):
            role = "chosen" if editor and is_full else self._entry_role(input, place)
            for line in wrap_line([("▸ ", "info"), (part_summary(entry), role)], width, indent=2)[:_MOST_TEXT_LINES]:
                rows.append([_Piece(line, Click("entry", input.id, place))])
        if not is_full and input.shape.record:
            role = "chosen" if editor and editor.picked is None else "info"
            text = f"+ add {noun_for(self._subject.rules.id, input.shape.record)}…"
            rows.append([_Piece([(text, role)], Click("add", input.id))])
        return rows
