"""Looking into an export, where any key may be missing and any value may be of another type."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tracker import limits
from tracker.games.witcher.foundry.words import letters
from tracker.text import inert

_NUMBER = re.compile(r"\s*([+-]?\d{1,12}(?:[.,]\d{1,20})?)\s*%?\s*", re.ASCII)


class Node:
    """A JSON value. What is missing reads as empty, 0 or false."""

    def __init__(self, value: Any, path: str = "", unread: list[str] | None = None) -> None:
        self.value = value
        self.path = path
        self.unread = [] if unread is None else unread  # the paths of what should have been numbers

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."), self.unread)

    def __iter__(self) -> Iterator["Node"]:
        """A list, or the object keyed by id that later versions keep in its place."""
        return (node for _, node in self.pairs())

    def __bool__(self) -> bool:
        return self.value is not None

    def pairs(self) -> Iterator[tuple[str, "Node"]]:
        value = self.value
        members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        for key, each in islice(members, limits.LIST_LENGTH):
            yield str(key), Node(each, f"{self.path}.{key}", self.unread)

    @property
    def text(self) -> str:
        if self.value is None or isinstance(self.value, (dict, list, bool)):
            return ""
        text = str(self.value)[: limits.TEXT_LENGTH]
        return " ".join((text if text.isprintable() else inert(text)).split())

    @property
    def name(self) -> str:
        """Short, and without the marks that part one name from the next in a command."""
        return " ".join(re.sub(r'[,;="]', " ", self["name"].text).split())[: limits.NAME_LENGTH - 5].strip()

    @property
    def fraction(self) -> float:
        found = _NUMBER.fullmatch(self.text.replace("−", "-"))
        if not found and self.text:
            self.unread.append(f"{self.path} = {self.text[:20]}")
        return float(found[1].replace(",", ".")) if found else 0

    @property
    def number(self) -> int:
        return int(self.fraction)

    @property
    def count(self) -> int:
        return max(self.number, 0)

    @property
    def flag(self) -> bool:
        """v11 marks what is worn with a slash."""
        return self.value is True or self.text.lower() in ("/", "true", "1", "on", "yes")


def items_of(actor: Node, type: str) -> list[Node]:
    items = actor["items"].value
    listed = items.values() if isinstance(items, dict) else items if isinstance(items, list) else ()
    tables = (item for item in islice(listed, limits.LIST_LENGTH) if isinstance(item, dict))
    same = (item for item in tables if isinstance(item.get("type"), str) and letters(item["type"]) == letters(type))
    return [Node(item, Node(item).name, actor.unread) for item in same]


def is_worn(item: Node) -> bool:
    system = item["system"]
    return (system["equipped"] or system["equiped"]).flag and not system["isStored"].flag
