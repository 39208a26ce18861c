"""Names, ids and handles for those who join a fight, and for their gear."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count
from string import ascii_lowercase

from attrs import evolve

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.rules.content import R
from tracker.text import folded, quoted, slug

GROUP_WORDS = ("party", "foes", "all")
# These are the letters that the Russian, Ukrainian, Bulgarian and Serbian keyboards share.
_CYRILLIC_ALPHABET = "абвгдежзиклмнопрстуфхцчш"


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
    """`w` for Wren; `ga`, `gb` for Ghoul 1 and Ghoul 2. A Cyrillic name gets Cyrillic letters, and any other Latin."""
    return next(handle for handle in _handles(name, number) if handle not in taken)


def _handles(name: str, number: int) -> Iterator[str]:
    letters, alphabet = _letters_and_alphabet(name.lower())
    first = letters[0]
    if number:
        start = (number - 1) % len(alphabet)
        yield from (first + letter for letter in alphabet[start:])
    else:
        yield first
        yield from (first + letter for letter in letters[1:])
    yield from (initial + letter for initial in (*letters, *alphabet) for letter in alphabet)
    yield from (initial + letter for initial in ascii_lowercase for letter in ascii_lowercase)


def _letters_and_alphabet(name: str) -> tuple[list[str], str]:
    """The letters of the name that the keyboard which typed it surely has, and that keyboard's alphabet."""
    letters = [letter for letter in unicodedata.normalize("NFC", name) if letter.isalpha()]
    if letters and _is_cyrillic(letters[0]):
        return list(filter(_is_cyrillic, letters)), _CYRILLIC_ALPHABET
    latin = [letter for letter in unicodedata.normalize("NFKD", name) if letter in ascii_lowercase]
    return latin or ["x"], ascii_lowercase


def _is_cyrillic(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("CYRILLIC")


def number_copies(pieces: Iterable[R]) -> tuple[R, ...]:
    """Give each piece an id of its own. A second dagger on one sheet becomes `dagger-2`."""
    by_id: dict[str, R] = {}
    for piece in pieces:
        id, copies = piece.id, 1
        while id in by_id:
            copies += 1
            id = f"{piece.id}-{copies}"
        by_id[id] = evolve(piece, id=id, name=f"{piece.title} {copies}") if copies > 1 else piece
    return tuple(by_id.values())
