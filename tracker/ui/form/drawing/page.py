"""The whole page of a form: its inputs, the hint, the buttons and the preview."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.text import sentence_case
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    fit_line,
    pad_lines,
    scroll_to_show,
    width_of,
    wrap_line,
)
from tracker.ui.form.drawing.grid import grid_rows
from tracker.ui.form.drawing.inputs import Click, InputsPicture
from tracker.ui.form.drawing.offers import MOST_OFFER_LINES, drop_offers
from tracker.ui.form.editor import Editor
from tracker.ui.form.finder import Finder
from tracker.ui.form.subjects.subject import WHOLE_FORM, Preview, Subject
from tracker.ui.widgets.scrolling import more_text

PREVIEW_TITLE = "As it stands"
PREVIEW_KEY = "F2"
_WIDTH_FOR_PREVIEW_BESIDE = 110
_DIVIDER = " │ "
_TALL_PAGE = 28
# The finder, a rule, the hint and the buttons take these lines.
_MOST_LINES_AROUND = 4
_LEAST_HEIGHT_FOR_PREVIEW = 16
_FINDER_LABEL = "Go to a field › "


class View(NamedTuple):
    """A form at one moment. The cursor is in the finder, on a button or in the editor."""

    subject: Subject
    editor: Editor | None
    finder: Finder | None
    button: int | None
    errors: dict[str, str]
    preview: Preview


class FormPainter:
    """It remembers how far the inputs are scrolled, and how wide they were drawn."""

    def __init__(self) -> None:
        self.inputs_width = 76
        self._top = 0

    def draw(self, view: View, width: int, height: int) -> Picture:
        if width >= _WIDTH_FOR_PREVIEW_BESIDE:
            preview_width = width * 3 // 8
            self.inputs_width = width - preview_width - len(_DIVIDER)
            form = self._draw_form(view, self.inputs_width, height, [])
            beside = _preview_lines(view, preview_width, height - 1)
            lines = [
                [*fit_line(left, self.inputs_width), (_DIVIDER, "muted"), *right]
                for left, right in zip(form.lines, beside, strict=False)
            ]
            return form._replace(lines=lines)
        self.inputs_width = width
        has_room = height >= _LEAST_HEIGHT_FOR_PREVIEW
        return self._draw_form(view, width, height, _preview_lines(view, width, height // 5) if has_room else [])

    def _draw_form(self, view: View, width: int, height: int, preview: list[Line]) -> Picture:
        is_roomy = height >= _TALL_PAGE
        head = [_finder_line(view.finder, width)] if view.finder or view.subject.starts_by_finding else []
        buttons, button_spots = _buttons(view)
        # A short page leaves a lone button to the footer, until the cursor reaches it.
        shows_buttons = is_roomy or view.button is not None or len(button_spots) > 1
        foot = [*_hint_lines(view, width), *([buttons] if shows_buttons else []), *preview]
        if is_roomy:
            foot.insert(0, [("─" * width, "muted")])
        room = max(height - len(head) - len(foot), 1)
        inputs = InputsPicture(view.subject, view.editor, view.errors, width)
        inputs.add_rows(grid_rows(view.subject.groups(), width), height - _MOST_LINES_AROUND - len(preview))

        offers = view.editor.offers_on_show() if view.editor else []
        if view.editor:
            # The line below is kept in view too, since an error would stand there.
            last = inputs.focus_bottom + 1 + min(len(offers), MOST_OFFER_LINES, room // 3)
            self._top = scroll_to_show(self._top, inputs.focus_top, last, room, max(len(inputs.lines), last + 1))
        body = [*head, *pad_lines(inputs.lines[self._top : self._top + room], room)]
        spots: list[ClickSpot] = []
        if view.finder:
            found = [place.offer for place in view.finder.places()]
            spots += drop_offers(body, found, view.finder.highlight, len(_FINDER_LABEL), 1, width)
        elif view.editor:
            y = inputs.focus_bottom - self._top + len(head) + 1
            spots += drop_offers(body, offers, view.editor.highlight, inputs.focus_x, y, width)
        spots += [ClickSpot(0, 0, width, Click("finder"))] if head else []
        spots += _moved([spot for spot in inputs.spots if 0 <= spot.row - self._top < room], len(head) - self._top)
        if shows_buttons:
            spots += _moved(button_spots, len(body) + len(foot) - len(preview) - 1)
        return Picture([*body, *foot], view.subject.title, more_text(self._top, room, len(inputs.lines)), spots)


def _preview_lines(view: View, width: int, height: int) -> list[Line]:
    lines = view.preview(width, height)[:height]
    note = "" if lines == view.preview(width, None) else f"{PREVIEW_KEY} shows all"
    return [_heading(PREVIEW_TITLE, width, note), *pad_lines(lines, height)]


def _moved(spots: Sequence[ClickSpot], lines: int) -> list[ClickSpot]:
    return [spot._replace(row=spot.row + lines) for spot in spots]


def _heading(title: str, width: int, note: str = "") -> Line:
    end = f" {note}" if note else ""
    return [(f"{title} ", "info bold"), ("─" * (width - cell_len(title + end) - 1) + end, "muted")]


def _finder_line(finder: Finder | None, width: int) -> Line:
    if finder is None:
        return [(_FINDER_LABEL + "Ctrl+F", "muted")]
    return [(_FINDER_LABEL, "accent"), *finder.edit.draw(width - len(_FINDER_LABEL))]


def _hint_lines(view: View, width: int) -> list[Line]:
    if WHOLE_FORM in view.errors:
        return wrap_line([(f"! {sentence_case(view.errors[WHOLE_FORM])}", "bad")], width, indent=2)
    if view.finder and view.finder.edit.text and not view.finder.chosen:
        return [[("No field has such a name.", "bad")]]
    if view.finder:
        return [[("Start typing a field's name, then give its number or press Enter.", "info")]]
    if view.editor is None:
        return [[]]
    return wrap_line([(sentence_case(view.editor.input.hint.hint), "info")], width)


def _buttons(view: View) -> tuple[Line, list[ClickSpot]]:
    line: Line = []
    spots = []
    for place, button in enumerate(view.subject.buttons()):
        start = width_of(line)
        if place == view.button:
            line.append((f" {button.key.title()} {sentence_case(button.label)} ", "chosen"))
        else:
            line += [(f" {button.key.title()} ", "bar key"), (f"{sentence_case(button.label)} ", "bar")]
        spots.append(ClickSpot(0, start, width_of(line), Click("button", place=place)))
        line.append(("  ", ""))
    return line, spots
