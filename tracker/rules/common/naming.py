"""Names, ids and handles for those who join a fight."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count
from string import ascii_lowercase

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.text import folded, quoted, slug

GROUP_WORDS = ("party", "foes", "all")


def check_name(who: Combatant, others: Iterable[Combatant]) -> None:
    if folded(who.name) in GROUP_WORDS:
        raise Refusal(f"{quoted(who.name)} already means a whole side; choose another name.")
    if who.handle and not (len(who.handle) <= 2 and who.handle.isalpha()):
        raise Refusal(f"A handle is one or two letters, not {quoted(who.handle)}.")
    for other in others:
        if folded(other.name) == folded(who.name):
            raise Refusal(f"There is already a {other.name} in this fight.")
        if who.handle and other.handle == who.handle:
            raise Refusal(f"The handle {who.handle} belongs to {other.name}.")


def free_id(name: str, taken: set[str]) -> str:
    base = slug(name)
    return next(id for id in chain([base], (f"{base}-{number}" for number in count(2))) if id not in taken)


def free_handle(name: str, number: int, taken: set[str]) -> str:
    """`w` for Wren; `ga`, `gb` for Ghoul 1 and Ghoul 2. Always letters that any keyboard has."""
    return next(handle for handle in _handles(name, number) if handle not in taken)


def _handles(name: str, number: int) -> Iterator[str]:
    letters = [letter for letter in unicodedata.normalize("NFKD", name.lower()) if letter in ascii_lowercase] or ["x"]
    first = letters[0]
    if number:
        start = (number - 1) % len(ascii_lowercase)
        yield from (first + letter for letter in ascii_lowercase[start:])
    else:
        yield first
        yield from (first + letter for letter in letters[1:])
    yield from (initial + letter for initial in (*letters, *ascii_lowercase) for letter in ascii_lowercase)
