"""Finding what a GM means by a few typed letters.

Case, spaces, hyphens and apostrophes never matter. Accents matter only to break a tie, so that Jaskółka can be
found from any keyboard, and Zoë can still be told from Zoe.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tracker.text import folded, plural

T = TypeVar("T")

# Unicode does not write these as a plain letter with an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_START_OF_A_LATER_WORD = re.compile(r"(?<=[\s\-/(])\w")


class Closeness(IntEnum):
    """How well some typed text fits a name, the best first."""

    SAME = 0
    SAME_WITHOUT_ACCENTS = 1
    START = 2
    START_WITHOUT_ACCENTS = 3
    INSIDE = 4
    NONE = 5

    @property
    def is_whole_name(self) -> bool:
        return self <= Closeness.SAME_WITHOUT_ACCENTS

    @property
    def is_whole_or_start(self) -> bool:
        return self <= Closeness.START_WITHOUT_ACCENTS


@lru_cache(maxsize=8192)
def without_accents(name: str) -> str:
    """The name as `folded` gives it, and with plain letters for accented ones."""
    return _plain_letters(folded(name))


def begins_with(name: str, typed: str) -> bool:
    """Case and accents do not matter here, but spaces do."""
    return _plain_letters(name.casefold()).startswith(_plain_letters(typed.casefold()))


def from_each_word(name: str) -> list[str]:
    """The name from each of its words on: `long bow`, and then `bow`."""
    return [name, *(name[word.start() :] for word in _START_OF_A_LATER_WORD.finditer(name))]


def plurals_of(name: str) -> list[str]:
    """The ways in which a GM may write several of it: `drowners`, `harpies`, `lizardmen` or `men at arms`."""
    first_word, space, rest = name.partition(" ")
    forms = [f"{name}s", plural(name), f"{plural(first_word)}{space}{rest}", re.sub(r"(?i)man\b", "men", name)]
    if name.endswith("y"):
        forms.append(f"{name[:-1]}ies")
    return forms


def _plain_letters(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def closeness(typed: str, names: Iterable[str]) -> Closeness:
    """How well the text fits the closest of one thing's names."""
    return min((_closeness(typed, name) for name in names), default=Closeness.NONE)


def _closeness(typed: str, name: str) -> Closeness:
    plain_typed, plain_name = without_accents(typed), without_accents(name)
    if plain_typed not in plain_name:
        return Closeness.NONE
    if plain_typed == plain_name:
        return Closeness.SAME if folded(typed) == folded(name) else Closeness.SAME_WITHOUT_ACCENTS
    if _begins(folded(name), folded(typed)):
        return Closeness.START
    if _begins(plain_name, plain_typed):
        return Closeness.START_WITHOUT_ACCENTS
    return Closeness.INSIDE


def _begins(name: str, typed: str) -> bool:
    """`ghoul 2` does not begin Ghoul 20: that would hit the wrong target once Ghoul 2 has left."""
    cuts_a_number = typed[-1:].isdigit() and name[len(typed) :][:1].isdigit()
    return name.startswith(typed) and not cuts_a_number


def choose(
    typed: str, things: Iterable[T], names_of: Callable[[T], Iterable[str]], whole_names_only: bool = False
) -> list[T]:
    """The things that the text names in full or, if there are none, those whose names it begins.

    One result is the GM's choice. Several mean that the text is ambiguous.
    """
    fits = [(closeness(typed, names_of(thing)), thing) for thing in things]
    best = min((fit for fit, _ in fits), default=Closeness.NONE)
    is_close_enough = best.is_whole_name if whole_names_only else best.is_whole_or_start
    return [thing for fit, thing in fits if fit == best] if is_close_enough else []


def choose_word(typed: str, words: Iterable[str]) -> list[str]:
    """`choose`, for things that are their own names."""
    return choose(typed, words, lambda word: [word])


class Searchable(NamedTuple):
    """What `search` reads of one thing, from the most telling part to the least."""

    title: str
    kind: str = ""
    text: str = ""
    # These are other titles, which count for a little less than its own.
    aliases: tuple[str, ...] = ()
    # A match on these alone comes after every other.
    keywords: str = ""


class _Rank(IntEnum):
    WHOLE_TITLE = 0
    WHOLE_ALIAS = 1
    START_OF_TITLE = 2
    WORD_STARTS_IN_HEADING = 3
    WORD_STARTS_IN_ALIASES = 4
    INSIDE_TITLE = 5
    WORD_STARTS_IN_TEXT = 6
    INSIDE_TEXT = 7
    IN_KEYWORDS = 8


def search(query: str, things: Iterable[T], describe: Callable[[T], Searchable]) -> list[T]:
    """The things that hold every word of the query, the best first. Equals keep their order."""
    ranked = [(rank, thing) for thing in things if (rank := _rank(query, describe(thing))) is not None]
    return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])]


def _rank(query: str, thing: Searchable) -> _Rank | None:
    words = [without_accents(word) for word in query.split()]
    if not words:
        return _Rank.WHOLE_TITLE
    everything = " | ".join((thing.title, thing.kind, thing.text, *thing.aliases))
    if not _holds_all(everything, words):
        return _Rank.IN_KEYWORDS if _holds_all(f"{everything} | {thing.keywords}", words) else None
    title = closeness(query, [thing.title])
    if title.is_whole_name:
        return _Rank.WHOLE_TITLE
    if closeness(query, thing.aliases).is_whole_name:
        return _Rank.WHOLE_ALIAS
    if title.is_whole_or_start:
        return _Rank.START_OF_TITLE
    if _has_words_starting(f"{thing.title} {thing.kind}", words):
        return _Rank.WORD_STARTS_IN_HEADING
    if _has_words_starting(" ".join((thing.title, *thing.aliases)), words):
        return _Rank.WORD_STARTS_IN_ALIASES
    if _holds_all(thing.title, words):
        return _Rank.INSIDE_TITLE
    return _Rank.WORD_STARTS_IN_TEXT if _has_words_starting(everything, words) else _Rank.INSIDE_TEXT


def _holds_all(text: str, words: list[str]) -> bool:
    plain_text = without_accents(text)
    return all(word in plain_text for word in words)


def _has_words_starting(text: str, starts: list[str]) -> bool:
    own_words = [without_accents(word) for word in text.split()]
    return all(any(word.startswith(start) for word in own_words) for start in starts)


def shared_start(texts: list[str]) -> str:
    """The letters that all the texts begin with, which is as far as Tab can complete."""
    start = texts[0] if texts else ""
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start
