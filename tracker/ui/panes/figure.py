"""The figure of a body, with its armor and its wounds where they are."""

from typing import NamedTuple

from tracker.rules.views import Body, BodyPart
from tracker.ui.drawing.columns import put_beside
from tracker.ui.drawing.spans import Line, wrap_line

FIGURE_WIDTH = 18
FIGURE_HEIGHT = 9
_LEAST_LEGEND_WIDTH = 14
_WOUND_MARK = "✚"


class _Shape(NamedTuple):
    """In its rows, █ is filled, ### takes the armor's number, and + takes the mark of a wound."""

    x: int
    y: int
    rows: tuple[str, ...]


_LEG = ("█+█", "###", "███")
_ARM = ("▄▄▄", "█+█", "###", "▀▀▀")
# The figure faces the reader, so its right side is on the left.
_SHAPES = {
    "humanoid": {
        "head": _Shape(6, 0, ("▄█+█▄", "█###█")),
        "torso": _Shape(5, 2, ("▄▄▄▄▄▄▄", "███+███", "██###██", "▀▀▀▀▀▀▀")),
        "right arm": _Shape(1, 2, _ARM),
        "left arm": _Shape(13, 2, _ARM),
        "right leg": _Shape(5, 6, _LEG),
        "left leg": _Shape(9, 6, _LEG),
    },
    "monster": {
        "head": _Shape(0, 0, ("▄   ▄", "██+██", "█###█")),
        "torso": _Shape(4, 3, ("▄▄▄▄▄▄▄▄▄▄", "██+█###███", "▀▀▀▀▀▀▀▀▀▀")),
        "tail": _Shape(15, 1, ("  ▄", "▄+█", "###", "▀")),
        "right limb": _Shape(6, 6, _LEG),
        "left limb": _Shape(10, 6, _LEG),
    },
}
_LABELS = {
    "humanoid": (_Shape(0, 1, ("right",)), _Shape(13, 1, ("left",))),
    "monster": (_Shape(0, 7, ("right",)), _Shape(14, 7, ("left",)), _Shape(10, 1, ("tail",))),
}


def figure_lines(body: Body) -> list[Line]:
    cells: list[Line] = [[(" ", "")] * FIGURE_WIDTH for _ in range(FIGURE_HEIGHT)]
    for label in _LABELS[body.plan]:
        _paint(cells, label, "muted")
    if body.armor_label:
        label_x = FIGURE_WIDTH - len(body.armor_label)
        _paint(cells, _Shape(label_x, FIGURE_HEIGHT - 1, (body.armor_label,)), "muted")
    for part in body.parts:
        shape = _SHAPES[body.plan].get(part.name)
        if shape:
            _paint_part(cells, shape, part)
    return [_merged(row) for row in cells]


def _paint_part(cells: list[Line], shape: _Shape, part: BodyPart) -> None:
    number = "" if part.armor is None else str(min(part.armor, 999))
    mark = _WOUND_MARK if part.wounds else "█"
    rows = tuple(row.replace("###", number.center(3, "█")).replace("+", mark) for row in shape.rows)
    _paint(cells, shape._replace(rows=rows), _part_role(part), is_solid=True)


def _paint(cells: list[Line], shape: _Shape, role: str, is_solid: bool = False) -> None:
    """What is solid is drawn in reverse, so that a number can stand inside it."""
    for y, row in enumerate(shape.rows, shape.y):
        for x, character in enumerate(row, shape.x):
            if is_solid and character not in " ▄▀":
                cells[y][x] = (" " if character == "█" else character, f"{role} solid")
            else:
                cells[y][x] = (character, role)


def _part_role(part: BodyPart) -> str:
    if part.wounds:
        return "bad" if any(wound.tone == "bad" for wound in part.wounds) else "warn"
    return "info" if part.armor or part.worn else "muted"


def _merged(cells: Line) -> Line:
    line: Line = []
    for text, role in cells:
        if line and line[-1][1] == role:
            line[-1] = (line[-1][0] + text, role)
        else:
            line.append((text, role))
    return line


def figure_with_legend(body: Body, width: int) -> list[Line]:
    """The legend names the wounds and what is worn, and gives any part that the figure does not have."""
    legend_width = width - FIGURE_WIDTH - 2
    if legend_width < _LEAST_LEGEND_WIDTH:
        return figure_lines(body) + _legend_lines(body, width)
    return put_beside(figure_lines(body), FIGURE_WIDTH + 2, [[], *_legend_lines(body, legend_width)])


def _legend_lines(body: Body, width: int) -> list[Line]:
    entries: list[Line] = []
    for part in body.parts:
        label = (f"{part.name}: ", "muted")
        if part.name not in _SHAPES[body.plan] and part.armor is not None:
            entries.append([label, (f"{body.armor_label} {part.armor}", "info")])
        if part.worn:
            entries.append([label, (part.worn, "info")])
        entries += [[(f"{_WOUND_MARK} ", wound.tone), label, (wound.text, wound.tone)] for wound in part.wounds]
    return [line for entry in entries for line in wrap_line(entry, width, 2)]
