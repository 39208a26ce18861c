"""Whom the keys mean: the selected row, the marked combatants, and the groups that are folded."""

from typing import Any

from tracker.model.combatant import Combatant
from tracker.rules.ruleset import Scene

Row = list[Combatant]  # one combatant, or a folded group


def runs(order: list[Combatant]) -> list[Row]:
    """The order, with the members of a group that stand together in one list."""
    found: list[Row] = []
    for who in order:
        if found and who.group and (found[-1][0].group, found[-1][0].init) == (who.group, who.init):
            found[-1].append(who)
        else:
            found.append([who])
    return found


class Selection:
    def __init__(self) -> None:
        self.id = ""
        self.marked: list[str] = []
        self._folded: dict[str, bool] = {}  # as the GM left each group

    def is_folded(self, run: Row) -> bool:
        return len(run) > 1 and self._folded.get(run[0].group, all(who.gone for who in run))

    def rows(self, scene: Scene[Any]) -> list[Row]:
        rows: list[Row] = []
        for run in runs(scene.rules.order(scene)):
            rows += [run] if self.is_folded(run) else [[who] for who in run]
        return rows

    def index_in(self, rows: list[Row]) -> int:
        return next((at for at, row in enumerate(rows) if any(who.id == self.id for who in row)), 0)

    def row(self, scene: Scene[Any]) -> Row:
        rows = self.rows(scene)
        return rows[self.index_in(rows)] if rows else []

    def one(self, scene: Scene[Any]) -> Combatant | None:
        return scene.find(self.id) or next(iter(self.row(scene)), None)

    def subjects(self, scene: Scene[Any]) -> list[str]:
        """The marked, or else the selected row's living."""
        row = self.row(scene)
        return [id for id in self.marked if scene.find(id)] or [
            who.id for who in [who for who in row if not who.gone] or row
        ]

    def move(self, scene: Scene[Any], steps: int, wrap: bool = True) -> None:
        if rows := self.rows(scene):
            at = self.index_in(rows) + steps
            self.id = rows[at % len(rows) if wrap else min(max(at, 0), len(rows) - 1)][0].id

    def toggle_mark(self, scene: Scene[Any]) -> None:
        ids = [who.id for who in self.row(scene)]
        others = [id for id in self.marked if id not in ids]
        self.marked = others if set(ids) <= set(self.marked) else others + ids

    def toggle_fold(self, scene: Scene[Any]) -> bool:
        """The selected one's group; with none, every group. False if there is no group."""
        who = self.one(scene)
        found = [run for run in runs(scene.rules.order(scene)) if len(run) > 1]
        meant = [run for run in found if who in run] or found
        fold = not all(map(self.is_folded, meant))
        self._folded |= {run[0].group: fold for run in meant}
        return bool(meant)
