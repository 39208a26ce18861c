"""One game's page of the fields that each kind of library entry has, from the rows and their hints."""

from typing import Any

from scripts.reference.markdown import code, code_list, table
from tracker.games import registry
from tracker.rules.content import Row
from tracker.rules.fields import field_text
from tracker.text import sentence_case
from tracker.ui.form.hints import hint_for, kinds_in_order, noun_for
from tracker.ui.form.shapes import (
    declared_fields,
    default_of,
    is_required,
    shape_of,
    usual_and_other_fields,
    with_their_parts,
)

_TAKES = {"number": "a number", "dice": "dice", "flag": "true or false", "list": "a list", "pairs": "a table"}


def entries_page(game: str) -> list[str]:
    reference = registry.reference(game)
    blocks = [
        f"# {reference.title}: fields of library entries",
        "The [form](../form.md) asks for these fields, and a [library file](library.md) holds them.\n"
        "Every entry has these three:",
        _field_table(game, Row, ["name", "text", "id"]),
    ]
    for record in with_their_parts(list(kinds_in_order(registry.ruleset(game)))):
        usual, others = usual_and_other_fields(game, record)
        names = [*usual, *others]
        blocks.append(f"## {sentence_case(noun_for(game, record))}")
        if issubclass(record, Row):
            blocks.append(f"In a file, it is headed `[{record.KIND}.ID]`.")
            names = [name for name in names if name not in declared_fields(Row)]
        if names:
            blocks.append(_field_table(game, record, names))
    return [*blocks, f"> {reference.notice}"]


def _field_table(game: str, record: type, names: list[str]) -> str:
    fields = declared_fields(record)
    rows = [
        (code(name), hint_for(game, record, name).hint, _takes(game, fields[name]), _default(fields[name]))
        for name in names
    ]
    return table(("Field", "Meaning", "Takes", "Default"), rows)


def _takes(game: str, field: Any) -> str:
    shape = shape_of(field.type)
    if shape.record:
        noun = noun_for(game, shape.record)
        link = f"[{noun}](#{noun.replace(' ', '-')})"
        return f"a list: {link}" if shape.kind == "parts" else link
    options = "" if shape.kind == "flag" else code_list(shape.options)
    return ": ".join(filter(None, (_TAKES.get(shape.kind), options)))


def _default(field: Any) -> str:
    if is_required(field):
        return "must be given"
    default = default_of(field)
    if default is True:
        return "true"
    return field_text(default) if default else ""
