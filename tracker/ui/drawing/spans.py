"""Lines of styled text. No markup is ever parsed, so a user's text can only be text."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

# A piece of text, and its roles: the `.canvas--ROLE` classes of app.tcss, separated by spaces.
Span = tuple[str, str]
Line = list[Span]


class Spot(NamedTuple):
    """Where a click means something."""

    row: int
    start: int
    end: int
    value: object


class Picture(NamedTuple):
    lines: Sequence[Line]
    title: str = ""
    subtitle: str = ""
    spots: Sequence[Spot] = ()


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def clipped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…" if width > 0 else ""


def shortened(name: str, width: int) -> str:
    """Keeps the number at its end, which is what tells two of a kind apart."""
    base, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and number.isdigit():
        return clipped(base, width - len(number)) + number
    return clipped(name, width)


def padded(text: str, width: int) -> str:
    return set_cell_size(clipped(text, width), max(width, 0))


def fitted(line: Line, width: int) -> Line:
    """Exactly that wide."""
    result: Line = []
    left = width
    for text, role in line:
        size = cell_len(text)
        if size > left:
            return [*result, (padded(text, left), role)]
        result.append((text, role))
        left -= size
    return [*result, (" " * left, "")]


def with_role(line: Line, role: str) -> Line:
    return [(text, f"{own} {role}".strip()) for text, own in line]


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end; the left gives way."""
    return [*fitted(left, width - width_of(right)), *right] if width_of(right) <= width else fitted(left, width)


def wrapped(line: Line, width: int, indent: int = 0) -> list[Line]:
    width = max(width, indent + 2)
    if width_of(line) <= width:
        return [line]
    lines: list[Line] = [[]]
    used = 0
    for text, role in line:
        for word in re.findall(r"[^ ]+ *| +", text):
            for piece in chop_cells(word, width - indent) if cell_len(word.rstrip()) > width - indent else [word]:
                if used + cell_len(piece.rstrip()) > width and used > indent:
                    lines.append([(" " * indent, "")])
                    used = indent
                lines[-1].append((piece if used + cell_len(piece) <= width else piece.rstrip(), role))
                used += cell_len(piece)
    return [[("".join(text for text, _ in run), role) for role, run in groupby(each, itemgetter(1))] for each in lines]


def flowed(chips: Sequence[Line], width: int, gap: str = "  ") -> tuple[list[Line], list[int]]:
    """Chips laid in rows without being broken, and the row of each."""
    lines: list[Line] = []
    rows, used = [], 0
    for chip in chips:
        size = width_of(chip)
        if lines and used + len(gap) + size <= width:
            lines[-1] += [(gap, "muted"), *chip]
            used += len(gap) + size
        else:
            lines.append(fitted(chip, width) if size > width else list(chip))
            used = size
        rows.append(len(lines) - 1)
    return lines, rows


def labelled(pairs: Iterable[tuple[str, str]], width: int, role: str = "muted") -> list[Line]:
    """Labels in a column, and their text wrapped beside them."""
    rows = list(pairs)
    margin = min(max((cell_len(label) for label, _ in rows), default=0), width // 3) + 2
    lines: list[Line] = []
    for label, text in rows:
        lead = label + " " * max(margin - cell_len(label), 2) if label else ""
        if not label and " · " in text and max(map(cell_len, text.split(" · "))) <= width:
            lines += flowed([[(part, "")] for part in text.split(" · ")], width, " · ")[0]
        else:
            lines += wrapped([(lead, role), (text, "")], width, margin if label else 0)
    return lines


def window(top: int, first: int, last: int, height: int, total: int) -> int:
    """The least scrolling from `top` that shows the lines first to last."""
    height = max(height, 1)
    top = min(max(top, last + 1 - height), first)
    return max(min(top, total - height), 0)
