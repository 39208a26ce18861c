"""Which entries of the log would give away a combatant whom the GM has hidden."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tracker.model.fight import Fight
from tracker.model.log import Entry
from tracker.model.types import Data
from tracker.storage.saves.histories.records import PastAction


class Known(NamedTuple):
    """A combatant who is in the fight, or was."""

    name: str
    is_hidden: bool


def last_seen(latest_first: Iterable[PastAction]) -> dict[str, Data]:
    """Those whom these actions took out of the fight, by id, each as plain data from when it left."""
    removed: dict[str, Data] = {}
    for action in latest_first:
        for id, (before, _) in (action.change or {}).get("swapped", {}).items():
            if before:
                removed.setdefault(id, before)
    return removed


class Secrets:
    """One who is hidden now, or was when it left, is left out of the past too."""

    def __init__(self, fight: Fight[Any], latest_first: Iterable[PastAction]) -> None:
        removed = last_seen(latest_first)
        self._known = {id: Known(last["name"], last.get("hidden", False)) for id, last in removed.items()}
        self._known |= {who.id: Known(who.name, who.hidden) for who in fight.combatants}
        self.hidden = {id for id, who in self._known.items() if who.is_hidden}

    def are_told_by(self, entry: Entry) -> bool:
        """Whether the players' text of this entry is about anybody hidden."""
        if not self.hidden:
            return False
        about = self._named_in(entry) if entry.about is None else entry.about
        return not self.hidden.isdisjoint(about)

    def _named_in(self, entry: Entry) -> set[str]:
        """An entry of format 1 does not say whom it is about, so its target and its whole names have to serve."""
        ids = {who.name: id for id, who in self._known.items()}
        longest_first = sorted(ids, key=len, reverse=True)
        whole_name = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        subject = entry.target or entry.actor
        return {subject, *(ids[name] for name in re.findall(whole_name, entry.told))}
