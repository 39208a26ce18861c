"""`crit`, `fumble`, `trauma` and `lookup`. Each game's reference says which table commands it has."""

import sys
from collections.abc import Iterator

import click

from tracker import matching
from tracker.cli.output import bold, dim, echo, echo_labelled, warn
from tracker.errors import Refusal, nearest
from tracker.games import registry
from tracker.play.articles import all_articles
from tracker.rules.content import Content
from tracker.rules.lookup import Lookup, Table, searchable, table_named
from tracker.storage.disk import places
from tracker.storage.library.shipped import layered_content
from tracker.text import quoted

_MOST_RESULTS = 25
# On a terminal the other results are only named, so that the best does not scroll away.
_RESULTS_IN_FULL = 3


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
        echo(f"{table.span(row)}  {bold(row.title)}")
        echo_labelled(row.lines)


@click.command("lookup")
@click.argument("words", nargs=-1, required=True)
@click.option("--ruleset", metavar="GAME", help="Search this game alone.")
def lookup_command(words: tuple[str, ...], ruleset: str | None) -> None:
    """Search every rule, table, effect, monster and weapon. A terminal shows the best few in full, and a pipe all."""
    query = " ".join(words)
    games = [registry.known_game(ruleset)] if ruleset else registry.game_ids()
    everything = [(game, article) for game in games for article in all_articles(game, _content(game))]
    found = matching.search(query, everything, lambda pair: searchable(pair[1]))
    if not found:
        titles = [title for _, article in everything for title in (article.title, *article.aliases)]
        raise Refusal(f"Nothing matches {quoted(query)}.{nearest(query, titles)}")
    on_terminal = _is_terminal()
    shown = found[:_MOST_RESULTS] if on_terminal else found
    for place, (game, article) in enumerate(shown):
        source = f"  {registry.reference(game).title} · {article.kind} {article.span}".rstrip()
        echo(f"{bold(article.title)}{dim(source)}")
        if place < _RESULTS_IN_FULL or not on_terminal:
            echo_labelled(article.lines_to_show())
            echo()
    if len(found) > len(shown):
        echo(dim(f"…and {len(found) - len(shown)} more; add a word to narrow it."))


def _is_terminal() -> bool:
    return sys.stdout.isatty()
