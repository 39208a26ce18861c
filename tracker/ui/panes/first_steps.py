"""What the screen tells a GM before there is any play to show."""

from tracker.ui.drawing.columns import centered
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    fit_text,
    indent_line,
    labelled_lines,
    width_of,
    wrap_line,
)
from tracker.ui.state.controller import KeyClick

_STEPS = {
    "1  Gather the party": (
        ("C", "Make a character"),
        ("I", "Import from Foundry or a spreadsheet"),
        ("F", "Bring the party from another fight"),
    ),
    "2  Add the foes": (("+", "Add monsters by name, such as 3 bandits"), ("L", "Browse the bestiary")),
    "3  Fight": (("n", "Roll initiative, and then pass each turn"), ("a", "Attack"), ("u", "Undo anything")),
}
_LEGEND = (
    ("n", "begins the fight"),
    ("↑↓", "select a combatant, marked ›"),
    ("Enter", "opens its sheet"),
    ("?", "lists every key"),
)
_HANDLES = "The letters before a name stand for it in any prompt."


def draw_empty_fight(width: int, height: int) -> Picture:
    lines: list[Line] = [[("Nobody is here yet.", "bold")]]
    key_by_row = {}
    for heading, steps in _STEPS.items():
        lines += [[], [(heading, "info bold")]]
        for key, words in steps:
            key_by_row[len(lines)] = key
            lines.append([(fit_text(f"   {key}", 6), "key"), (words, "")])
    top = max(height - len(lines), 0) // 2
    spots = [ClickSpot(top + row, 0, width, KeyClick(key)) for row, key in key_by_row.items()]
    shown = centered(lines, max(map(width_of, lines)), width)
    return Picture([*([] for _ in range(top)), *shown], "Combatants", spots=spots)


def legend_lines(width: int, height: int, is_beneath_entries: bool) -> list[Line]:
    """The log shows as much of this as fits, until the fight begins."""
    gap: list[Line] = [[]] if is_beneath_entries else []
    keys = [*gap, *labelled_lines(_LEGEND, width - 2, "key")]
    with_handles = [*keys, [], *wrap_line([(_HANDLES, "muted")], width - 2)]
    shown = with_handles if len(with_handles) <= height else keys[:height]
    return [indent_line(line, 1) for line in shown]
