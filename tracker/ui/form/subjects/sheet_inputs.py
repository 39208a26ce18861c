"""A sheet's fields as the groups of a form."""

from collections.abc import Collection, Sequence
from typing import Any

from attrs import evolve

from tracker.rules.ruleset import Field, Ruleset
from tracker.rules.shapes import BaseTrigger
from tracker.text import slug
from tracker.ui.form.hints import Hint, SheetPlan, label_from
from tracker.ui.form.inputs import Group, Input, narrow_first
from tracker.ui.form.shapes import Shape, declared_fields, shape_of

_RANKS_HINT = "skills and ranks, such as dod6 for Dodge 6"


def sheet_groups(
    rules: Ruleset[Any],
    plan: SheetPlan,
    fields: Sequence[Field],
    first: dict[str, tuple[str, ...]],
    last: Collection[str],
    hidden: Collection[str],
) -> list[Group]:
    """The fields that `first` names come under its headings, the others under their own sections, and then `last`."""
    blank = rules.blank()
    inputs: dict[str, Input] = {}
    sections: dict[str, list[str]] = {}
    for field in fields:
        if field.id not in hidden:
            input = _ranks_input(plan) if is_rank(plan, field) else _input(plan, field, blank)
            inputs[input.id] = input
            sections.setdefault(plan.headings.get(field.section, field.section), []).append(input.id)
    groups = []
    for title, ids in first.items():
        is_strip = title == plan.strip
        chosen = [inputs.pop(id) for id in ids if id in inputs]
        shown = [each._replace(label=each.label.upper()) for each in chosen] if is_strip else chosen
        groups.append(Group(title, shown, is_strip))
    rare = [inputs.pop(id) for id in last if id in inputs]
    for section, others in sections.items():
        remaining = [inputs.pop(id) for id in others if id in inputs]
        if section and remaining:
            groups.append(Group(section, narrow_first(remaining)))
    return [*groups, Group(plan.rare_heading, narrow_first(rare))] if rare else groups


def is_rank(plan: SheetPlan, field: Field) -> bool:
    return bool(plan.ranks) and field.section == plan.ranks


def _ranks_input(plan: SheetPlan) -> Input:
    id = slug(plan.ranks)
    return Input(id, id, Hint(hint=_RANKS_HINT, rows=(id,)), Shape("pairs"))


def _input(plan: SheetPlan, field: Field, blank: Any) -> Input:
    hint = evolve(plan.offers.get(field.id, Hint()), hint=field.hint, blank=plan.blanks.get(field.id, ""))
    if field.catalog:
        hint = evolve(hint, rows=(field.catalog.KIND,))
    label = plan.labels.get(field.id) or _label(field)
    carries = field.catalog if field.id in plan.carried else None
    shape = _shape(field, blank)
    return Input(
        field.id, label, hint, shape._replace(options=()) if hint.rows else shape, (field.id, *field.aliases), carries
    )


def _label(field: Field) -> str:
    """A field that is named for a piece of gear goes by the last words of that name, which tell two pieces apart."""
    if not field.listed_as:
        return label_from(field.id)
    return " ".join(label_from(field.id.partition(".")[2]).split()[-2:])


def _shape(field: Field, blank: Any) -> Shape:
    value = field.read(blank)
    attribute = declared_fields(type(blank)).get(field.id.replace("-", "_"))
    if isinstance(value, tuple | list):
        record = shape_of(attribute.type).record if attribute else None
        is_triggers = record is not None and issubclass(record, BaseTrigger)
        return Shape("parts", record=record) if is_triggers else Shape("list", field.options)
    if isinstance(value, dict):
        return Shape("pairs", field.options)
    if field.options or field.catalog:
        return Shape("word", tuple(filter(None, field.options)), can_be_empty="" in field.options)
    if not isinstance(value, str):
        return Shape("number")
    return shape_of(attribute.type) if attribute else Shape("word")
