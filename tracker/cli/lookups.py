"""`crit`, `fumble`, `trauma` and `lookup`. Each game's reference says which table commands it has."""

from collections.abc import Iterator

import click

from tracker.cli.output import bold, dim, echo, echo_labelled, warn
from tracker.errors import Refusal, nearest
from tracker.games import registry
from tracker.rules.content import Content
from tracker.rules.lookup import Article, Lookup, Table, search, table_named
from tracker.storage.disk import places
from tracker.storage.library.shipped import layered_content
from tracker.text import quoted

_MOST_RESULTS = 25


def table_commands() -> Iterator[click.Command]:
    for game in registry.game_ids():
        for lookup in registry.reference(game).lookups:
            yield _table_command(game, lookup)


def _table_command(game: str, lookup: Lookup) -> click.Command:
    title = registry.reference(game).title

    @click.command(lookup.command, help=f"Print a row of the {lookup.title} ({title}); without ROLL, the table.")
    @click.argument("table", required=False)
    @click.argument("roll", type=int, required=False)
    def command(table: str | None, roll: int | None) -> None:
        tables = lookup.tables(_content(game))
        for each in [table_named(tables, table)] if table else tables:
            _echo_table(each, roll)

    return command


def _content(game: str) -> Content:
    if not places.library().is_dir():
        return layered_content(game)
    # Vetting the GM's own rows takes the whole ruleset, which is loaded only for a GM who has some.
    from tracker.storage.library.library import Library

    library = Library(game)
    content = library.content()
    warn(library.problems)
    return content


def _echo_table(table: Table, roll: int | None) -> None:
    echo(dim(" · ".join(filter(None, (table.id, table.dice, table.note)))))
    for row in table.rows if roll is None else [table.row(roll)]:
        _echo_article(row, f"{table.span(row)}  ")


def _echo_article(article: Article, lead: str = "", tail: str = "") -> None:
    echo(f"{lead}{bold(article.title)}{dim(tail)}")
    echo_labelled(article.lines)


@click.command("lookup")
@click.argument("words", nargs=-1, required=True)
@click.option("--ruleset", metavar="GAME", help="Search this game alone.")
def lookup_command(words: tuple[str, ...], ruleset: str | None) -> None:
    """Search every table, effect, monster and weapon."""
    query, titles, found_any = " ".join(words), [], False
    for game in [registry.known_game(ruleset)] if ruleset else registry.game_ids():
        reference = registry.reference(game)
        articles = registry.all_articles(game, _content(game))
        titles += [article.title for article in articles]
        found = search(articles, query)
        for article in found[:_MOST_RESULTS]:
            _echo_article(article, tail=f"  {reference.title} · {article.kind} {article.span}".rstrip())
        if len(found) > _MOST_RESULTS:
            echo(dim(f"…and {len(found) - _MOST_RESULTS} more in {reference.title}; add a word to narrow it."))
        found_any |= bool(found)
    if not found_any:
        raise Refusal(f"Nothing matches {quoted(query)}.{nearest(query, titles)}")
