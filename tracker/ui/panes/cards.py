"""The cards pane: boxes when all of them fit, and otherwise a line each."""

from tracker.ui.drawing.spans import Picture, join_with_dots, out_of_view_note, scroll_to_show, wrap_line
from tracker.ui.panes.card_boxes import box_grid
from tracker.ui.panes.card_lines import card_table
from tracker.ui.panes.card_views import CardCache, card_view
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, index_of_row

_TITLE = "Combatants"
_BOX_WIDTH = 25
_BOX_HEIGHT = 6
# Scrolling keeps the selected row this far from the bottom, to leave lines for its tags.
_BOTTOM_MARGIN = 2
_LEAST_ROOM_TO_PIN = 5
_NOBODY = "Nobody is here yet. + adds monsters, C makes a character, L opens the bestiary and your library."


def draw_cards(controller: Controller, cache: CardCache, width: int, height: int, height_for_boxes: int) -> Picture:
    """`height_for_boxes` ignores any prompt, so that opening one never turns the boxes into lines."""
    rows = controller.selection.rows(controller.scene)
    if not rows:
        return Picture(wrap_line([(_NOBODY, "muted")], width), _TITLE)
    if len(rows) <= _box_columns(width) * (height_for_boxes // _BOX_HEIGHT):
        return _draw_as_boxes(controller, cache, rows, width, height)
    return _draw_as_lines(controller, cache, rows, width, height)


def _box_columns(width: int) -> int:
    return max(width // _BOX_WIDTH, 1)


def _draw_as_boxes(controller: Controller, cache: CardCache, rows: list[Members], width: int, height: int) -> Picture:
    selected = controller.selection.index_in(rows)
    views = [card_view(controller, cache, row, index == selected) for index, row in enumerate(rows)]
    grid = box_grid(views, _box_columns(width), width)
    top = scroll_to_show(controller.scroll["boxes"], *grid.selected_lines, height, len(grid.lines))
    controller.scroll["boxes"] = top
    spots = [spot._replace(row=spot.row - top) for spot in grid.spots]
    return Picture(grid.lines[top : top + height], _TITLE, _marked_note(controller), spots)


def _draw_as_lines(controller: Controller, cache: CardCache, rows: list[Members], width: int, height: int) -> Picture:
    """Only the cards that can be seen are worked out, however large the fight is."""
    room = max(height - 1, 1)
    selected = controller.selection.index_in(rows)
    acting = index_of_row(rows, controller.scene.head.acting, default=selected)
    top = _top_row(controller.scroll["cards"], acting, selected, room, len(rows))
    controller.scroll["cards"] = top
    visible = _visible_rows(top, acting, selected, room, len(rows))
    views = [card_view(controller, cache, rows[index], index == selected) for index in visible]
    lines, spots = card_table(views, width, room)
    drawn_ids = {spot.value for spot in spots}
    out_of_view = out_of_view_note(top, len(rows) - top - len(drawn_ids))
    return Picture(lines, _TITLE, join_with_dots(_marked_note(controller), out_of_view), spots)


def _top_row(top: int, acting: int, selected: int, room: int, count: int) -> int:
    """Scroll to the acting one and those who act next, and then, which matters more, to the selected one."""
    if count <= room:
        return 0
    top = scroll_to_show(top, acting, acting + room // 3, room - _BOTTOM_MARGIN, count)
    return scroll_to_show(top, selected, selected, room - _BOTTOM_MARGIN, count)


def _visible_rows(top: int, acting: int, selected: int, room: int, count: int) -> list[int]:
    """The acting one is pinned above the rest when the selection has scrolled away from it."""
    visible = list(range(top, min(top + room, count)))
    acting_is_in_view = top <= acting < top + room - _BOTTOM_MARGIN
    if acting_is_in_view or count <= room or room < _LEAST_ROOM_TO_PIN:
        return visible
    if selected != top:
        del visible[0]
    return [acting, *(index for index in visible if index != acting)]


def _marked_note(controller: Controller) -> str:
    marked = controller.selection.marked
    return f"{len(marked)} marked · Esc clears" if marked else ""
