"""A game's tables as a GM looks them up. Kept apart from the ruleset, so that the shell prints one quickly."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tracker import matching
from tracker.errors import Refusal, nearest
from tracker.model.command import Command
from tracker.rules.content import Content
from tracker.text import listed, quoted


class Article(NamedTuple):
    """A row of a table, or anything else that can be looked up."""

    title: str
    # It says what sort of thing this is, such as "complex critical" or "weapon".
    kind: str
    # Each line is a label and the text beside it.
    lines: tuple[tuple[str, str], ...]
    # These rolls pick it from its table.
    rolls: tuple[int, ...] = ()
    # This command gives it to a combatant, once `who` is added.
    apply: Command | None = None
    # A search takes these as its other titles.
    aliases: tuple[str, ...] = ()
    # An article that is slow to write has no lines. A search reads its keywords, and it is written when it is shown.
    keywords: str = ""
    make_lines: Callable[[], tuple[tuple[str, str], ...]] | None = None

    def lines_to_show(self) -> tuple[tuple[str, str], ...]:
        return self.make_lines() if self.make_lines else self.lines

    @property
    def span(self) -> str:
        if not self.rolls:
            return ""
        lowest, highest = min(self.rolls), max(self.rolls)
        return str(lowest) if lowest == highest else f"{lowest}-{highest}"


class Table(NamedTuple):
    id: str
    # This letter picks it on the screen.
    key: str
    dice: str
    rows: tuple[Article, ...]
    note: str = ""
    # Its last row takes every higher roll too.
    open_ended: bool = False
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
    # Its key works in fights of other games too.
    everywhere: bool = False


class Reference(NamedTuple):
    """What a game's `reference` module provides, as `REFERENCE`."""

    title: str
    # The notice gives the game's credit and licence.
    notice: str
    lookups: tuple[Lookup, ...]


def table_named(tables: Sequence[Table], name: str) -> Table:
    # An alias counts only in full, so that it never makes the start of an id ambiguous.
    named = matching.choose(name, tables, lambda table: (table.id, *table.aliases), whole_names_only=True)
    matches = named or matching.choose(name, tables, lambda table: [table.id])
    if len(matches) != 1:
        ids = [table.id for table in tables]
        raise Refusal(f"{quoted(name)} is not one table: choose {listed(ids)}.{nearest(name, ids)}")
    return matches[0]


def table_rows(reference: Reference, content: Content) -> list[Article]:
    tables = (table for lookup in reference.lookups for table in lookup.tables(content))
    return [row for table in tables for row in table.rows]


def search(articles: Iterable[Article], query: str) -> list[Article]:
    return matching.search(query, articles, searchable)


def searchable(article: Article) -> matching.Searchable:
    text = " | ".join(f"{label} {text}" for label, text in article.lines)
    return matching.Searchable(article.title, article.kind, text, article.aliases, article.keywords)
