"""The one line that names those of a side who are dead or gone."""

from tracker.ui.drawing.spans import ClickSpot, Line, shorten_name, width_of, with_role
from tracker.ui.panes.initiative import group_name
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, has_member

_NAME_WIDTH = 16
_ROOM_FOR_COUNT = len(" +999 more")


def fallen_line(
    controller: Controller, rows: list[Members], chosen_id: str, width: int, y: int
) -> tuple[Line, list[ClickSpot]]:
    """If they cannot all be named, the chosen and the acting ones are, and the rest are counted."""
    acting_id = controller.scene.head.acting
    # No name is narrower than a few cells, so the rest of a long list need not be drawn to know that it is too long.
    if sum(width_of(_chip(controller, row, chosen_id)) for row in rows[:width]) > width:
        rows = sorted(rows, key=lambda row: (not has_member(row, chosen_id), not has_member(row, acting_id)))
        width -= _ROOM_FOR_COUNT
    line: Line = []
    spots: list[ClickSpot] = []
    for row in rows:
        chip = _chip(controller, row, chosen_id)
        start = width_of(line)
        if spots and start + width_of(chip) > width:
            return [*line, (f" +{len(rows) - len(spots)} more", "muted")], spots
        line += chip
        spots.append(ClickSpot(y, start, width_of(line), row[0].id))
    return line, spots


def _chip(controller: Controller, row: Members, chosen_id: str) -> Line:
    first, is_group = row[0], len(row) > 1
    name = shorten_name(group_name(row) if is_group else first.name, _NAME_WIDTH)
    if not is_group:
        name = f"{first.handle} {name}"
    if all(who.state == "dead" for who in row):
        words = [(f"† {name}", "muted")]
    else:
        words = [(f"{name} {'gone' if is_group else first.state_word}", "muted")]
    if any(who.id in controller.selection.marked for who in row):
        words.insert(0, ("●", "accent"))
    if has_member(row, chosen_id):
        return with_role([("›", "accent"), *words, (" ", "")], "selected")
    return [("▶" if has_member(row, controller.scene.head.acting) else " ", "accent"), *words, (" ", "")]
