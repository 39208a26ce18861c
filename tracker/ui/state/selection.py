"""Whom the keys mean: the selected row, the marked combatants, and the groups that are folded."""

from collections.abc import Sequence
from typing import Any

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.rules.ruleset import Scene

# A row on the screen stands for one combatant, or for all the members of a folded group.
Members = list[Combatant]


def groups_in_order(scene: Scene[Any]) -> list[Members]:
    """This round's order, with the members of a group that stand together in one list. Anybody else is alone in one."""
    groups: list[Members] = []
    for who in scene.viewer.order(scene):
        if groups and _act_together(groups[-1][0], who):
            groups[-1].append(who)
        else:
            groups.append([who])
    return groups


def _act_together(first: Combatant, second: Combatant) -> bool:
    return bool(first.group) and first.group == second.group and first.init == second.init


def has_member(members: Members, id: str) -> bool:
    return any(who.id == id for who in members)


def index_of_row(rows: Sequence[Members], id: str, default: int = 0) -> int:
    return next((index for index, row in enumerate(rows) if has_member(row, id)), default)


class Selection:
    def __init__(self) -> None:
        self.id = ""
        self.marked: list[str] = []
        # This holds only the groups that the GM has folded or unfolded.
        self._folded: dict[str, bool] = {}

    def is_folded(self, group: Members) -> bool:
        """A group folds by itself once all its members are gone."""
        return len(group) > 1 and self._folded.get(group[0].group, all(who.gone for who in group))

    def rows(self, scene: Scene[Any]) -> list[Members]:
        rows: list[Members] = []
        for group in groups_in_order(scene):
            if self.is_folded(group):
                rows.append(group)
            else:
                rows += [[who] for who in group]
        return rows

    def index_in(self, rows: list[Members]) -> int:
        return index_of_row(rows, self.id)

    def row(self, scene: Scene[Any]) -> Members:
        rows = self.rows(scene)
        return rows[self.index_in(rows)] if rows else []

    def combatant(self, scene: Scene[Any]) -> Combatant | None:
        return scene.find(self.id) or next(iter(self.row(scene)), None)

    def require(self, scene: Scene[Any]) -> Combatant:
        who = self.combatant(scene)
        if who is None:
            raise Refusal("There is nobody in the fight.")
        return who

    def subjects(self, scene: Scene[Any]) -> list[str]:
        """The ids that a command is for: those that are marked, or else the living members of the selected row."""
        marked = [id for id in self.marked if scene.find(id)]
        if marked:
            return marked
        row = self.row(scene)
        living = [who for who in row if not who.gone]
        return [who.id for who in living or row]

    def move(self, scene: Scene[Any], steps: int, wrap: bool = True) -> None:
        rows = self.rows(scene)
        if not rows:
            return
        wanted = self.index_in(rows) + steps
        index = wanted % len(rows) if wrap else min(max(wanted, 0), len(rows) - 1)
        self.id = rows[index][0].id

    def select_acting_or_first(self, scene: Scene[Any]) -> None:
        rows = self.rows(scene)
        first_id = rows[0][0].id if rows else ""
        self.id = scene.head.acting or first_id

    def follow_change(self, before: Fight[Any], after: Fight[Any], log: Sequence[Entry]) -> None:
        """Select the one whose turn has begun, or else the one who was attacked or has joined.

        The end of the fight selects one of the party, since what follows is their care.
        """
        attacked = [entry.target for entry in log if entry.is_attack and entry.target]
        joined = [entry.actor for entry in log if entry.kind == "join"]
        if after.acting and (after.acting, after.round) != (before.acting, before.round):
            self.id = after.acting
        elif after.ended and not before.ended:
            self._select_in_party(after)
        elif attacked:
            self.id = attacked[0]
        elif joined:
            self.id = joined[0]
        if not after.find(self.id):
            self._select_neighbour(before, after)

    def _select_in_party(self, fight: Fight[Any]) -> None:
        party = [who.id for who in fight.combatants if who.side == "party" and not who.gone]
        if party and self.id not in party:
            self.id = party[0]

    def _select_neighbour(self, before: Fight[Any], after: Fight[Any]) -> None:
        """The selected one has left, so select the next who is still there, or else the last."""
        ids = [who.id for who in before.combatants]
        later_ids = ids[ids.index(self.id) :] if self.id in ids else ids
        self.id = next((id for id in (*later_ids, *reversed(ids)) if after.find(id)), "")

    def toggle_mark(self, scene: Scene[Any]) -> None:
        ids = [who.id for who in self.row(scene)]
        others = [id for id in self.marked if id not in ids]
        were_all_marked = all(id in self.marked for id in ids)
        self.marked = others if were_all_marked else others + ids

    def toggle_fold(self, scene: Scene[Any]) -> bool:
        """Fold or unfold the selected one's group, or every group if it has none. Return whether there was any."""
        who = self.combatant(scene)
        all_groups = [group for group in groups_in_order(scene) if len(group) > 1]
        groups = [group for group in all_groups if who in group] or all_groups
        should_fold = not all(self.is_folded(group) for group in groups)
        for group in groups:
            self._folded[group[0].group] = should_fold
        return bool(groups)
