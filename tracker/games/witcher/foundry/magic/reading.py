"""One item of magic while it is being read."""

import re

from attrs import Factory, define

from tracker.games.witcher.foundry.node import Node
from tracker.games.witcher.foundry.prose import plain_dice
from tracker.rules.content import Content
from tracker.text import quoted

# A footnote's star says nothing that a row can hold.
_AMOUNT = re.compile(r"(?P<dice>.*?)\*?(?P<per_sta> ?(?:/|per|за) ?(?:1 )?(?:sta|вын)\w*)?", re.IGNORECASE)


@define
class SpellReading:
    item: Node
    content: Content
    # This is the item's rule, as plain text.
    prose: str
    # The GM is reminded of each of these whenever it is cast.
    left: list[str] = Factory(list)
    # The import's report tells of each of these once.
    doubts: list[str] = Factory(list)

    @property
    def system(self) -> Node:
        return self.item["system"]

    @property
    def has_variable_cost(self) -> bool:
        return self.system["staminaIsVar"].flag

    def leave_unread(self, what: str, text: str) -> None:
        """Hand the GM a value that makes no sense to us, both now and at the table."""
        self.left.append(f"Its {what}: {text[:80]}")
        self.doubts.append(f"its {what} {quoted(text)} is not understood, and is left to you")

    def amount(self, key: str) -> tuple[str, bool]:
        """The dice under this key, and whether they are marked as for each point of Stamina. 0 is no dice."""
        text = self.system[key].text
        found = _AMOUNT.fullmatch(text[:100])
        dice = plain_dice(found["dice"]) if found else ""
        if text and not dice:
            self.leave_unread(key, text)
        if not found or dice in ("", "0"):
            return "", False
        return dice, bool(found["per_sta"])
