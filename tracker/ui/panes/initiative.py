"""The initiative pane: the round's order, with the acting one always in view."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.common import turns
from tracker.rules.ruleset import Scene
from tracker.text import plural
from tracker.ui.drawing.spans import Line, Picture, Spot, shortened, spread, window, with_role
from tracker.ui.state.controller import Controller
from tracker.ui.state.selection import Row, runs


def group_name(run: Row) -> str:
    return plural(run[0].kind) if run[0].kind else run[0].name


def picture(controller: Controller, width: int, height: int) -> Picture:
    scene, selection = controller.scene, controller.selection
    following = turns.up_next(scene)
    # Each entry: whom it stands for, and whether it heads a group or is one of its members.
    entries: list[tuple[Row, str]] = []
    for run in runs(scene.rules.order(scene)):
        if len(run) == 1 or selection.is_folded(run):
            entries.append((run, "alone"))
        else:
            entries += [(run, "heading"), *(([who], "member") for who in run)]
    wanted = scene.head.acting or selection.id
    at = next(
        (at for at, (row, kind) in enumerate(entries) if kind != "heading" and any(who.id == wanted for who in row)), 0
    )
    top = window(
        controller.tops["initiative"], max(at - (height > 3), 0), at + min(2, height - 1), height, len(entries)
    )
    controller.tops["initiative"] = top
    lines, spots = [], []
    for y, (row, kind) in enumerate(entries[top : top + height]):
        line = _line(scene, row, kind, following, width)
        is_selected = kind != "heading" and any(who.id == selection.id for who in row)
        lines.append(with_role(line, "selected") if is_selected else line)
        spots.append(Spot(y, 0, width, row[0].id))
    title = f"Round {scene.round}" if scene.head.running else "Initiative"
    return Picture(lines, title, f"next: {shortened(following.name, width - 10)}" if following else "", spots)


def _line(scene: Scene[Any], row: Row, kind: str, following: Combatant | None, width: int) -> Line:
    who = row[0]
    note = "" if kind == "member" else scene.rules.order_note(scene, who)
    if kind == "heading":
        return spread([(f" {note:>3} ", "muted"), (group_name(row), "muted")], [], width)
    acts = any(each.id == scene.head.acting for each in row)
    living = sum(not each.gone for each in row)
    if len(row) > 1:
        member = next((each for each in row if each.id == scene.head.acting), None)
        name, handle, status = member.name if member else group_name(row), "+", f"{living}/{len(row)}"
    else:
        is_next = following is not None and who.id == following.id and not acts
        status = who.state if who.state != "up" else "wait" if turns.is_waiting(scene, who) else "next" * is_next
        name, handle = who.name, who.handle
    has_acted = scene.head.running and all(each.last_turn >= scene.round for each in row) and status != "wait"
    role = "accent" if acts else "gone" if not living else "muted" if has_acted else ""
    lead = [("▶" if acts else " ", "accent"), (f"{note:>3} ", "muted"), (f"{handle:<2} ", "info")]
    tail = [(f" {status}", "bad" if status in ("dying", "down") else "muted")] if status else []
    return spread([*lead, (shortened(name, width - 8 - len(status) - bool(status)), role)], tail, width)
