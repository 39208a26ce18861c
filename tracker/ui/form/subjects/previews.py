"""What a form shows of its result: a sheet's numbers, or a row as a lookup words it and as a file holds it."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w
from attrs import evolve

from tracker.games import registry
from tracker.model.combatant import Combatant
from tracker.model.fight import Fight
from tracker.model.plain import to_plain
from tracker.model.types import Data
from tracker.rules.common.rule_articles import rule_articles
from tracker.rules.common.stat_blocks import scene_showing
from tracker.rules.common.summary import full_card, full_focus
from tracker.rules.content import Content, Row
from tracker.rules.lookup import Article, table_rows
from tracker.rules.ruleset import Scene
from tracker.rules.views import Meter
from tracker.ui.drawing.spans import DOT, Line, labelled_lines, lay_out_chips, wrap_line
from tracker.ui.form.hints import noun_for
from tracker.ui.form.inputs import part_summary
from tracker.ui.panes.facts import fit_facts
from tracker.ui.panes.figure import figure_with_legend
from tracker.ui.panes.sheet_lines import sheet_lines

# An article knows only its title, which another kind of row may share. This unseen mark tells the row's own apart.
_MARK = "\u200b"
_HEIGHT_FOR_A_FILE = 10


def sheet_preview(scene: Scene[Any], who: Combatant, width: int, height: int | None) -> list[Line]:
    """The whole sheet if it fits, and otherwise the numbers that matter most in a fight."""
    scene = scene_showing(scene, who)
    whole = sheet_lines(scene, who, width)
    if height is None or len(whole) <= height:
        return whole
    card, focus = full_card(scene, who), full_focus(scene, who)
    numbers: list[Line] = [[(f"{meter.label} ", "muted"), (_points(meter), "bold")] for meter in card.meters]
    numbers += [[(figure, "bold")] for figure in card.figures]
    head = lay_out_chips(numbers, width, "   ").lines
    facts = fit_facts(focus.facts, width, max(height - len(head), 1)).lines
    figure = figure_with_legend(focus.body, width) if focus.body else []
    roomy = [*head, [], *facts, [], *figure]
    return roomy if len(roomy) <= height else [*head, *facts]


def _points(meter: Meter) -> str:
    return str(meter.value) if meter.value == meter.maximum else f"{meter.value}/{meter.maximum}"


def content_with(content: Content, row: Row) -> Content:
    """The content as it will be once the row is saved."""

    def rows(kind: Any) -> Mapping[str, Any]:
        listed = content.all(kind)
        if kind is not type(row):
            return listed
        return {id: each for id, each in listed.items() if id != row.id} | {row.id: row}

    return Content(rows, lambda: content.sheets)


def row_lines(game: str, content: Content, row: Row, width: int, height: int | None = None) -> list[Line]:
    marked = evolve(row, name=row.title + _MARK)
    article = next((each for each in _articles(game, content_with(content, marked)) if each.title == marked.name), None)
    kind = article.kind if article else noun_for(game, type(row))
    worded = article.lines_to_show() if article else (("", row.text),)
    said = [(label, text.replace(_MARK, "")) for label, text in worded if text]
    head = wrap_line([(row.title, "accent"), (DOT + kind, "muted")], width)
    # The name and the text stand in the lookup already.
    fields = {key: value for key, value in to_plain(row).items() if key not in ("id", "name", "text")}
    in_full = [*head, *labelled_lines(said, width, "bold"), *_file_lines(row, fields, width)]
    if height is None or height >= min(len(in_full), _HEIGHT_FOR_A_FILE):
        return in_full
    run_on = [span for label, text in said for span in ((DOT, "muted"), (f"{label} {text}".strip(), ""))]
    summary = wrap_line([(part_summary(fields), "muted")], width)
    return [*wrap_line([(row.title, "accent"), (DOT + kind, "muted"), *run_on], width), *summary]


def _articles(game: str, content: Content) -> Iterator[Article]:
    yield from registry.game(game).row_articles(content)
    yield from table_rows(registry.reference(game), content)
    yield from rule_articles(Scene(registry.rulebook(game), Fight(ruleset=game), content))


def _file_lines(row: Row, fields: Data, width: int) -> list[Line]:
    if not fields:
        return []
    written = tomli_w.dumps({row.KIND: {row.id: fields}}).replace("[\n    ", "[").replace(",\n]", "]")
    lines: list[Line] = [[], [("In a library file", "muted bold")]]
    for line in filter(None, written.replace(",\n    ", ", ").splitlines()):
        lines += wrap_line([(line, "muted")], width, indent=2)
    return lines
