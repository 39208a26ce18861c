"""A game's tables as a GM looks them up. Kept apart from the ruleset, so that the shell prints one quickly."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tracker.errors import Refusal, nearest
from tracker.model.command import Command
from tracker.rules.content import Content
from tracker.text import folded, listed, quoted

_NO_MATCH = 99


class Article(NamedTuple):
    """A row of a table, or anything else that can be looked up."""

    title: str
    kind: str  # such as "complex critical" or "weapon"
    lines: tuple[tuple[str, str], ...]  # a label, and what stands beside it
    rolls: tuple[int, ...] = ()  # that pick it from its table
    apply: Command | None = None  # gives it to a combatant, once `who` is added

    @property
    def span(self) -> str:
        if not self.rolls:
            return ""
        lowest, highest = min(self.rolls), max(self.rolls)
        return str(lowest) if lowest == highest else f"{lowest}-{highest}"


class Table(NamedTuple):
    id: str
    key: str  # the letter that picks it on the screen
    dice: str
    rows: tuple[Article, ...]
    note: str = ""
    open_ended: bool = False  # its last row takes every higher roll
    aliases: tuple[str, ...] = ()

    def row(self, roll: int) -> Article:
        rolls = [each for row in self.rows for each in row.rolls]
        wanted = min(roll, max(rolls)) if self.open_ended else roll
        for row in self.rows:
            if wanted in row.rolls:
                return row
        raise Refusal(f"The {self.id} table has no row {roll}; it runs from {min(rolls)} to {max(rolls)}.")

    def span(self, row: Article) -> str:
        return f"{min(row.rolls)}+" if self.open_ended and row is self.rows[-1] else row.span


class Lookup(NamedTuple):
    """A family of tables, with its key and its shell command."""

    command: str
    key: str
    title: str
    tables: Callable[[Content], Sequence[Table]]
    everywhere: bool = False  # its key works in fights of other games too


class Reference(NamedTuple):
    """What a game's `reference` module provides, as `REFERENCE`."""

    title: str
    notice: str  # credit and licence
    lookups: tuple[Lookup, ...]
    articles: Callable[[Content], Iterable[Article]]  # all that is in no table: effects, monsters, weapons


def table_named(tables: Sequence[Table], name: str) -> Table:
    exact = [table for table in tables if folded(name) in map(folded, (table.id, *table.aliases))]
    matches = exact or [table for table in tables if folded(table.id).startswith(folded(name))]
    if len(matches) != 1:
        ids = [table.id for table in tables]
        raise Refusal(f"{quoted(name)} is not one table: choose {listed(ids)}.{nearest(name, ids)}")
    return matches[0]


def everything(reference: Reference, content: Content) -> list[Article]:
    tables = (table for lookup in reference.lookups for table in lookup.tables(content))
    return [*reference.articles(content), *(row for table in tables for row in table.rows)]


def search(articles: Iterable[Article], query: str) -> list[Article]:
    """Those that hold every word: by title before by text, and by a word's start before its middle."""
    words, whole = [folded(word) for word in query.split()], folded(query)

    def begins_words_of(text: str) -> bool:
        own = [folded(word) for word in text.split()]
        return all(any(each.startswith(word) for each in own) for word in words)

    def rank(article: Article) -> int:
        title, heading = folded(article.title), f"{article.title} {article.kind}"
        body = " | ".join([heading, *(f"{label} {text}" for label, text in article.lines)])
        if not all(word in folded(body) for word in words):
            return _NO_MATCH
        tests = (title == whole, title.startswith(whole), begins_words_of(heading), begins_words_of(body), True)
        return tests.index(True)

    ranked = sorted(((rank(article), article) for article in articles), key=lambda pair: pair[0])
    return [article for place, article in ranked if place != _NO_MATCH]
