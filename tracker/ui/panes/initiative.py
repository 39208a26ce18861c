"""The initiative pane: the round's order, with the acting one always in view."""

from typing import Any, Literal, NamedTuple

from rich.cells import cell_len

from tracker.model.combatant import Combatant
from tracker.rules.common import turn_order
from tracker.rules.ruleset import Scene
from tracker.text import plural
from tracker.ui.drawing.spans import (
    ClickSpot,
    Line,
    Picture,
    align_ends,
    fit_line,
    out_of_view_note,
    scroll_to_show,
    shorten_name,
    with_role,
)
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Members, Selection, groups_in_order, has_member

# A folded group shows this where a combatant shows its handle.
GROUP_HANDLE = "+"
_NUMBER_WIDTH = 4
_WAITING = "wait"
# This stands for a long word, such as "surrendered", that would cost a name its letters.
_GONE = "out"
_COLUMNS_BEFORE_NAME = 4


class _OrderRow(NamedTuple):
    members: Members
    # An unfolded group has a heading, and a row for each member. A folded one stands alone, as one combatant does.
    kind: Literal["alone", "heading", "member"]

    def stands_for(self, id: str) -> bool:
        return self.kind != "heading" and has_member(self.members, id)


def group_name(members: Members) -> str:
    first = members[0]
    return plural(first.kind) if first.kind else first.name


def draw_initiative(controller: Controller, width: int, height: int) -> Picture:
    scene, selection = controller.scene, controller.selection
    up_next = turn_order.up_next(scene)
    rows = _order_rows(scene, selection)
    top = _top_row(controller.scroll["initiative"], rows, scene.head.acting or selection.id, height)
    controller.scroll["initiative"] = top
    # A game that rolls no initiative numbers needs no column for them.
    number_width = _NUMBER_WIDTH if any(who.init is not None for who in scene.combatants) else 0
    lines, spots = [], []
    for y, row in enumerate(rows[top : top + height]):
        number = _number(row).rjust(number_width - 1) + " " if number_width else ""
        line = (
            _heading_line(row, number, width)
            if row.kind == "heading"
            else _row_line(scene, row, number, up_next, width)
        )
        lines.append(with_role(line, "selected") if row.stands_for(selection.id) else line)
        spots.append(ClickSpot(y, 0, width, row.members[0].id))
    title = f"Round {scene.round}" if scene.head.running else "Initiative"
    title = f"{title} {out_of_view_note(top, max(len(rows) - top - height, 0))}".strip()
    subtitle = f"next: {shorten_name(up_next.name, width - 10)}" if up_next else ""
    return Picture(lines, title, subtitle, spots)


def _order_rows(scene: Scene[Any], selection: Selection) -> list[_OrderRow]:
    rows = []
    for group in groups_in_order(scene):
        if len(group) == 1 or selection.is_folded(group):
            rows.append(_OrderRow(group, "alone"))
        else:
            rows.append(_OrderRow(group, "heading"))
            rows += [_OrderRow([who], "member") for who in group]
    return rows


def _top_row(top: int, rows: list[_OrderRow], id: str, height: int) -> int:
    """Scroll to this combatant, with the row before it and two after it if there is room."""
    index = next((index for index, row in enumerate(rows) if row.stands_for(id)), 0)
    first = max(index - 1, 0) if height > 3 else index
    last = index + min(2, height - 1)
    return scroll_to_show(top, first, last, height, len(rows))


def _number(row: _OrderRow) -> str:
    init = row.members[0].init
    return "" if init is None or row.kind == "member" else str(init)


def _heading_line(row: _OrderRow, number: str, width: int) -> Line:
    return fit_line([(f" {number}", "muted"), (group_name(row.members), f"{row.members[0].side} bold")], width)


def _row_line(scene: Scene[Any], row: _OrderRow, number: str, up_next: Combatant | None, width: int) -> Line:
    members, first = row.members, row.members[0]
    acting = next((who for who in members if who.id == scene.head.acting), None)
    if len(members) > 1:
        living = [who for who in members if not who.gone]
        handle = GROUP_HANDLE
        name = acting.name if acting else group_name(members)
        status = f"{len(living)}/{len(members)}"
    else:
        handle = first.handle
        name = first.name
        status = _status(scene, first, up_next)
    name_width = width - _COLUMNS_BEFORE_NAME - len(number)
    if len(members) == 1 and cell_len(name) + 1 + len(status) > name_width:
        status = _shorter_status(first, status)
    ending = f" {status}" if status else ""
    left = [
        ("▶" if acting else " ", "accent"),
        (number, "muted"),
        (f"{handle:<2} ", "muted"),
        (shorten_name(name, name_width - len(ending)), _name_role(scene, members, status)),
    ]
    return align_ends(left, [(ending, "bad" if status in ("dying", "down") else "muted")], width)


def _status(scene: Scene[Any], who: Combatant, up_next: Combatant | None) -> str:
    if who.state != "up":
        return who.state_word
    if turn_order.is_waiting(scene, who):
        return _WAITING
    is_next = up_next is not None and who.id == up_next.id and who.id != scene.head.acting
    return "next" if is_next else scene.viewer.order_remark(scene, who)


def _shorter_status(who: Combatant, status: str) -> str:
    """The pane's border names the next one too, so only a state or waiting may cost a name its letters."""
    if who.state == "up":
        return status if status == _WAITING else ""
    return _GONE if who.state == "fled" else status


def _name_role(scene: Scene[Any], members: Members, status: str) -> str:
    if has_member(members, scene.head.acting):
        return f"{members[0].side} bold"
    if all(who.gone for who in members):
        return "gone"
    has_had_turn = scene.head.running and all(who.last_turn >= scene.round for who in members)
    return f"{members[0].side} faint" if has_had_turn and status != _WAITING else members[0].side
