"""A row as a lookup words it, and as its library file holds it."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w
from attrs import evolve

from tracker.games import registry
from tracker.model.fight import Fight
from tracker.model.plain import to_plain
from tracker.rules.common.rule_articles import rule_articles
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, table_rows
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import DOT, Line, labelled_lines, wrap_line
from tracker.ui.form.hints import noun_for

# An article knows only its title, which another kind of row may share. This unseen mark tells the row's own apart.
_MARK = "\u200b"


def content_with(content: Content, row: Row) -> Content:
    """The content as it will be once the row is saved."""

    def rows(kind: Any) -> Mapping[str, Any]:
        listed = content.all(kind)
        if kind is not type(row):
            return listed
        return {id: each for id, each in listed.items() if id != row.id} | {row.id: row}

    return Content(rows, lambda: content.sheets)


def row_lines(game: str, content: Content, row: Row, width: int) -> list[Line]:
    marked = evolve(row, name=row.title + _MARK)
    article = next((each for each in _articles(game, content_with(content, marked)) if each.title == marked.name), None)
    kind = article.kind if article else noun_for(game, type(row))
    worded = article.lines_to_show() if article else (("", row.text),)
    said = [(label, text.replace(_MARK, "")) for label, text in worded if text]
    head = wrap_line([(row.title, "accent"), (DOT + kind, "muted")], width)
    return [*head, *labelled_lines(said, width, "bold"), *_file_lines(row, width)]


def _articles(game: str, content: Content) -> Iterator[Article]:
    yield from registry.game(game).row_articles(content)
    yield from table_rows(registry.reference(game), content)
    yield from rule_articles(Scene(registry.ruleset(game), Fight(ruleset=game), content))


def _file_lines(row: Row, width: int) -> list[Line]:
    """The name and the text are left out, since they stand just above."""
    fields = {key: value for key, value in to_plain(row).items() if key not in ("id", "name", "text")}
    if not fields:
        return []
    written = tomli_w.dumps({row.KIND: {row.id: fields}}).replace("[\n    ", "[").replace(",\n]", "]")
    lines: list[Line] = [[], [("In a library file", "muted bold")]]
    for line in filter(None, written.replace(",\n    ", ", ").splitlines()):
        lines += wrap_line([(line, "muted")], width, indent=2)
    return lines
