"""Looking into an export, where any key may be missing and any value may be of another type."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tracker import limits
from tracker.games.witcher.foundry.words import letters
from tracker.text import decimal_number, inert

_COMMAND_SEPARATORS = re.compile(r'[,;="]')
_LONGEST_NAME = limits.NAME_LENGTH - 5  # This leaves room for a number that tells two namesakes apart.
_WORDS_FOR_TRUE = ("/", "true", "1", "on", "yes")  # Foundry v11 marks what is worn with a slash.


class Node:
    """A JSON value. What is missing reads as empty, 0 or false."""

    def __init__(self, value: Any, path: str = "", bad_numbers: list[str] | None = None) -> None:
        self.value = value
        self.path = path
        # All nodes of one actor share this list. It gathers the values that should have been numbers.
        self.bad_numbers = [] if bad_numbers is None else bad_numbers

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."), self.bad_numbers)

    def __iter__(self) -> Iterator["Node"]:
        """The members of a list, or of the object keyed by id that later versions keep in its place."""
        return (node for _, node in self.pairs())

    def __bool__(self) -> bool:
        """Whether the key is present. A node that holds 0 or false is still true."""
        return self.value is not None

    def pairs(self) -> Iterator[tuple[str, "Node"]]:
        for key, member in _members(self.value):
            yield str(key), Node(member, f"{self.path}.{key}", self.bad_numbers)

    @property
    def text(self) -> str:
        if self.value is None or isinstance(self.value, dict | list | bool):
            return ""
        text = str(self.value)[: limits.TEXT_LENGTH]
        if not text.isprintable():
            text = inert(text)
        return " ".join(text.split())

    @property
    def name(self) -> str:
        """The node's name, kept short, and without the marks that separate names in a command."""
        words = _COMMAND_SEPARATORS.sub(" ", self["name"].text).split()
        return " ".join(words)[:_LONGEST_NAME].strip()

    @property
    def fraction(self) -> float:
        text = self.text
        number = decimal_number(text.removesuffix("%"))
        if number is None and text:
            self.bad_numbers.append(f"{self.path} = {text[:20]}")
        return number or 0

    @property
    def number(self) -> int:
        return int(self.fraction)

    @property
    def count(self) -> int:
        """The number. A negative one makes no sense, and is read as 0."""
        number = self.number
        if number < 0:
            self.bad_numbers.append(f"{self.path} = {number}")
        return max(number, 0)

    @property
    def flag(self) -> bool:
        return self.value is True or self.text.lower() in _WORDS_FOR_TRUE


def _members(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, dict):
        return islice(value.items(), limits.LIST_LENGTH)
    if isinstance(value, list):
        return islice(enumerate(value), limits.LIST_LENGTH)
    return ()


def items_of(actor: Node, item_type: str) -> list[Node]:
    """The actor's items of one type. The path of each is its name, which is how the GM would find it."""
    items = []
    for _, item in _members(actor["items"].value):
        its_type = item.get("type") if isinstance(item, dict) else None
        if isinstance(its_type, str) and letters(its_type) == letters(item_type):
            items.append(Node(item, Node(item).name, actor.bad_numbers))
    return items


def enhancements_of(item: Node, actor: Node) -> list[Node]:
    """The runes and other enhancements that are fitted to one of the actor's items."""
    ids = {id.text for id in item["system.enhancementItemIds"]} - {""}
    return [each for each in items_of(actor, "enhancement") if each["_id"].text in ids] if ids else []


def equipped_mark(item: Node) -> Node:
    """Older versions spell the key with one p."""
    return item["system.equipped"] or item["system.equiped"]


def is_worn(item: Node) -> bool:
    return equipped_mark(item).flag and not item["system.isStored"].flag
