"""Lines of styled text. No markup is ever parsed, so a user's text can only be text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich import cells
from rich.cells import chop_cells, set_cell_size

# A span is a piece of text and its roles, separated by spaces. `terminal/roles.py` lists them.
Span = tuple[str, str]
Line = list[Span]

DOT = " · "
_MORE_CHIPS = " …"
_WORD_WITH_ITS_SPACES = re.compile(r"[^ ]+ *| +")

# A frame measures the same few hundred texts several times each.
_cell_len = lru_cache(maxsize=4096)(cells.cell_len)


class ClickSpot(NamedTuple):
    """A stretch of one row of a picture, and the value that a click on it means."""

    row: int
    start: int
    end: int
    value: object


class Picture(NamedTuple):
    """What one pane shows inside its border."""

    lines: Sequence[Line]
    title: str = ""
    subtitle: str = ""
    spots: Sequence[ClickSpot] = ()
    # This is drawn as the top of the border, in place of the title.
    heading: Sequence[Span] = ()
    # The border takes this role, if the pane does not have the keys.
    edge: str = "muted"
    # This is drawn in the bottom of the border, if there is no subtitle.
    footing: Sequence[Span] = ()


def join_with_dots(*parts: str) -> str:
    """Join the parts that are not empty."""
    return DOT.join(part for part in parts if part)


def width_of(line: Iterable[Span]) -> int:
    return sum([_cell_len(text) for text, _ in line])


def clip_text(text: str, width: int) -> str:
    if _cell_len(text) <= width:
        return text
    if width <= 0:
        return ""
    return set_cell_size(text, width - 1) + "…"


def shorten_name(name: str, width: int) -> str:
    """Clip a name but keep the number at its end, which tells two of a kind apart, or a count such as `2/3`."""
    base, _, number = name.rpartition(" ")
    if number.replace("/", "").isdigit() and _cell_len(name) > width > len(number) + 2:
        return clip_text(base, width - len(number)) + number
    return clip_text(name, width)


def fit_text(text: str, width: int) -> str:
    """Clip or pad the text to exactly this width."""
    return set_cell_size(clip_text(text, width), max(width, 0))


def fit_line(line: Line, width: int) -> Line:
    """Clip or pad the line to exactly this width."""
    room = width
    for index, (text, role) in enumerate(line):
        size = _cell_len(text)
        if size > room:
            return [*line[:index], (fit_text(text, room), role)]
        room -= size
    return [*line, (" " * room, "")]


def pad_lines(lines: Sequence[Line], height: int) -> list[Line]:
    """Add blank lines until there are at least this many."""
    return [*lines, *([] for _ in range(height - len(lines)))]


def indent_line(line: Line, columns: int) -> Line:
    return [(" " * columns, ""), *line]


def with_role(line: Line, role: str) -> Line:
    return [(text, f"{own_roles} {role}".strip()) for text, own_roles in line]


def align_ends(left: Line, right: Line, width: int) -> Line:
    """Put one part at each end of a line. The left is clipped if both do not fit."""
    if width_of(right) > width:
        return fit_line(left, width)
    return [*fit_line(left, width - width_of(right)), *right]


def wrap_line(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break a line between its words. Every line after the first is indented."""
    width = max(width, indent + 2)
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for text, role in line:
        for word in _split_words(text, longest=width - indent):
            if used + _cell_len(word.rstrip()) > width and used > indent:
                lines.append([(" " * indent, "")])
                used = indent
            used += _cell_len(word)
            _extend_line(lines[-1], word if used <= width else word.rstrip(), role)
    return lines


def _split_words(text: str, longest: int) -> list[str]:
    """Each word keeps the spaces after it. A word that is too long for a line is cut into pieces."""
    words = []
    for word in _WORD_WITH_ITS_SPACES.findall(text):
        if _cell_len(word.rstrip()) > longest:
            words += chop_cells(word, longest)
        else:
            words.append(word)
    return words


def _extend_line(line: Line, text: str, role: str) -> None:
    if line and line[-1][1] == role:
        text = line.pop()[0] + text
    line.append((text, role))


class ChipLayout(NamedTuple):
    lines: list[Line]
    row_of_chip: list[int]


def lay_out_chips(chips: Sequence[Line], width: int, gap: str = "  ") -> ChipLayout:
    """Fill rows with chips. A chip is a few words, such as a tag or a field, that are never broken across rows."""
    lines: list[Line] = []
    row_of_chip = []
    used = 0
    for chip in chips:
        size = width_of(chip)
        if lines and used + len(gap) + size <= width:
            lines[-1] += [(gap, "muted"), *chip]
            used += len(gap) + size
        else:
            lines.append(fit_line(chip, width) if size > width else list(chip))
            used = size
        row_of_chip.append(len(lines) - 1)
    return ChipLayout(lines, row_of_chip)


def labelled_lines(pairs: Iterable[tuple[str, str]], width: int, role: str = "muted") -> list[Line]:
    """Put the labels in a column, and wrap each text beside its label."""
    rows = list(pairs)
    widest_label = max((_cell_len(label) for label, _ in rows), default=0)
    margin = min(widest_label, width // 3) + 2
    lines: list[Line] = []
    for label, text in rows:
        if label:
            gap = " " * max(margin - _cell_len(label), 2)
            lines += wrap_line([(label + gap, role), (text, "")], width, margin)
        else:
            lines += _wrap_at_dots(text, width)
    return lines


def _wrap_at_dots(text: str, width: int) -> list[Line]:
    """A line reads better when it is broken at a dot than at a space."""
    parts = text.split(DOT)
    if len(parts) > 1 and all(_cell_len(part) <= width for part in parts):
        return lay_out_chips([[(part, "")] for part in parts], width, DOT).lines
    return wrap_line([(text, "")], width)


def scroll_to_show(top: int, first: int, last: int, height: int, total: int) -> int:
    """Return the top line, nearest to the present one, at which the lines from first to last are in view."""
    height = max(height, 1)
    top = max(top, last + 1 - height)
    top = min(top, first, total - height)
    return max(top, 0)


def chip_lines_around(chips: Sequence[Line], index: int, width: int, height: int) -> list[Line]:
    """Lay out the chips, and keep only as many rows as fit, with the row of this chip among them.

    A mark at the end says that there are more.
    """
    if not chips:
        return []
    lines, row_of_chip = lay_out_chips(chips, width)
    if len(lines) <= height:
        return lines
    lines, row_of_chip = lay_out_chips(chips, width - len(_MORE_CHIPS))
    row = row_of_chip[min(index, len(chips) - 1)]
    top = scroll_to_show(0, row, row, height, len(lines))
    shown = lines[top : top + height]
    return [*shown[:-1], [*shown[-1], (_MORE_CHIPS, "muted")]] if shown else []


def out_of_view_note(above: int, below: int) -> str:
    parts = []
    if above:
        parts.append(f"↑{above}")
    if below:
        parts.append(f"↓{below}")
    return " ".join(parts)
