"""The list of suggestions that drops from an input, and laying it over the form."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.ui.drawing.spans import ClickSpot, Line, fit_line, fit_text, out_of_view_note, scroll_to_show, width_of
from tracker.ui.form.drawing.inputs import Click
from tracker.ui.form.offers import Offer

MOST_OFFER_LINES = 8
_LEAST_WIDTH = 16
_MOST_WIDTH = 72


def drop_offers(
    lines: list[Line], offers: Sequence[Offer], highlight: int | None, x: int, y: int, width: int
) -> list[ClickSpot]:
    """Draw the offers over the lines, from this column and line down, and return what a click on each means."""
    height = min(len(offers), MOST_OFFER_LINES, len(lines) - y - 1)
    if height <= 0:
        return []
    top = scroll_to_show(0, highlight or 0, highlight or 0, height, len(offers))
    label_width = max(cell_len(offer.label) for offer in offers) + 2
    wanted = label_width + max(cell_len(offer.detail) for offer in offers) + 4
    size = min(max(wanted, _LEAST_WIDTH), _MOST_WIDTH, width, max(width - x, label_width + 4))
    x = max(min(x, width - size), 0)
    spots = []
    for place, offer in enumerate(offers[top : top + height], top):
        is_chosen = place == highlight
        label = (fit_text(f" {offer.label}", label_width + 1), "chosen" if is_chosen else "info" if offer.opens else "")
        inside = fit_line(
            [label, (fit_text(offer.detail, size - label_width - 3), "chosen" if is_chosen else "muted")], size - 2
        )
        row = y + place - top
        lines[row] = _laid_over(lines[row], [("│", "info"), *inside, ("│", "info")], x)
        spots.append(ClickSpot(row, x, x + size, Click("offer", place=place)))
    note = out_of_view_note(top, len(offers) - top - height)
    bottom = f" {note} ".rjust(size - 3, "─") if note else "─" * (size - 3)
    lines[y + height] = _laid_over(lines[y + height], [(f"╰{bottom}─╯", "info")], x)
    return spots


def _laid_over(line: Line, piece: Line, x: int) -> Line:
    end = x + width_of(piece)
    return [*_columns(line, 0, x), *piece, *_columns(line, end, max(width_of(line), end))]


def _columns(line: Line, start: int, stop: int) -> Line:
    """Exactly these columns of the line. A wide character that an edge cuts through becomes a space."""
    result: Line = []
    x = 0
    for text, role in line:
        kept = ""
        for character in text:
            size = cell_len(character)
            is_inside = start <= x and x + size <= stop
            kept += character if is_inside else " " * max(min(x + size, stop) - max(x, start), 0)
            x += size
        result.append((kept, role))
    return [*result, (" " * (stop - start - width_of(result)), "")]
