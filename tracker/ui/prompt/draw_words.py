"""How a prompt looks while its words are chosen."""

from typing import Any

from tracker.rules.fields import field_text
from tracker.rules.ruleset import Field, Param
from tracker.text import spaced
from tracker.ui.drawing.spans import DOT, Line, chip_lines_around, clip_text
from tracker.ui.prompt.candidates import MOVE_FOCUS, Candidate
from tracker.ui.prompt.words import WordsForm
from tracker.ui.widgets.list_completion import catalog_of, offers_for_last_entry

_LONGEST_VALUE = 40
# A longer list of combatants is shown by their handles.
_MOST_NAMES = 2


def words_lines(form: WordsForm, width: int, height: int) -> list[Line]:
    """The parameters take at most `height` lines. Two more follow, about the one that has the focus."""
    values = form.values()
    relevant = form.relevant_params()
    visible = [param for param in relevant if not param.rare or param is form.focus or values.get(param.name)]
    chips = []
    for param in visible:
        text = clip_text(_value_text(form, param, values[param.name]), _LONGEST_VALUE) if param.name in values else ""
        chips.append(_focused_chip(form, text, width) if param is form.focus else _param_chip(form, param, text))
    if len(visible) < len(relevant):
        chips.append([("more…", "muted")])
    lines = chip_lines_around(chips, visible.index(form.focus) if form.focus in visible else 0, width, height)
    field = form.fields.get(form.focus.name)
    return lines + (_field_lines(form, field, width) if field else _candidate_lines(form, width))


def words_summary(form: WordsForm) -> str:
    """The words as a title, such as `Wren → Ghoul 1 · long bow · dodge`."""
    values = form.values()
    summary = ""
    for param in form.params:
        if not values.get(param.name):
            continue
        text = param.name if param.kind == "flag" else _value_text(form, param, values[param.name])
        if param.place == "named":
            text = f"{form.label(param)} {text}"
        summary += f" → {text}" if param.role == "target" else DOT + text
    return summary.removeprefix(DOT).strip()


def _value_text(form: WordsForm, param: Param, value: Any) -> str:
    if param.kind == "who":
        found = [form.scene.find(id) for id in value]
        present = [who for who in found if who]
        return ", ".join(who.name if len(present) <= _MOST_NAMES else who.handle for who in present)
    if param.kind == "flag":
        return "yes" if value else "no"
    if param.kind == "option":
        labels = {option.id: option.label for option in param.options_for(form.scene, form.values())}
        ids = value if param.many else [value]
        return ", ".join(labels.get(id, spaced(id)) for id in ids)
    return str(value)


def _param_chip(form: WordsForm, param: Param, value_text: str) -> Line:
    label = (f"{form.label(param)} ", "muted")
    if value_text:
        return [label, (value_text, "bold")]
    return [label, (_default_text(form, param) or "–", "muted")]


def _default_text(form: WordsForm, param: Param) -> str:
    """Only the fields of a new character show their defaults."""
    field = form.fields.get(param.name)
    if field is None or form.verb.form != "new sheet":
        return ""
    return field_text(field.read(form.scene.rules.blank()))


def _focused_chip(form: WordsForm, value_text: str, width: int) -> Line:
    chip = [(f" {form.label(form.focus)} ", "chosen"), (" ", ""), *form.edit.draw(max(width - 30, 20))]
    candidate = form.current_candidate()
    if not form.edit.text or (candidate and candidate.param is form.focus):
        chip.append((value_text, "bold"))
    return chip


def _field_lines(form: WordsForm, field: Field, width: int) -> list[Line]:
    offers = offers_for_last_entry(catalog_of(form.scene, field), form.edit.text) or field.options
    return [[(clip_text(DOT.join(offers), width), "")], [(clip_text(field.hint, width), "muted")]]


def _candidate_lines(form: WordsForm, width: int) -> list[Line]:
    candidates, current = form.candidates(), form.current_candidate()
    if not candidates and form.edit.text and form.is_searching:
        return [[("Nothing matches.", "bad")], []]
    hint_line = [(clip_text(_hint(form, candidates, current), width), "muted")]
    if not candidates:
        return [hint_line, []]
    chips = [_candidate_chip(form, candidate, is_current=candidate == current) for candidate in candidates]
    return [*chip_lines_around(chips, candidates.index(current) if current else 0, width, 1), hint_line]


def _candidate_chip(form: WordsForm, candidate: Candidate, is_current: bool) -> Line:
    chip: Line = []
    is_a_params_name = candidate.value is MOVE_FOCUS or candidate.param.kind == "flag"
    if candidate.param is not form.focus and not is_a_params_name:
        chip.append((f"{candidate.param.name}: ", "muted"))
    if candidate.handle:
        chip.append((f"{candidate.handle} ", "key"))
    return [*chip, (candidate.label, "chosen" if is_current else "")]


def _hint(form: WordsForm, candidates: list[Candidate], current: Candidate | None) -> str:
    """Explain the highlighted candidate, or else the option that is held, or else the parameter."""
    focus = form.focus
    held = form.values().get(focus.name)
    held_option = next((each for each in candidates if each.value == held and each.param.kind != "who"), None)
    explained = current or held_option
    if explained and explained.hint:
        return f"{explained.label}: {explained.hint}"
    if focus.many and focus.kind == "who":
        return f"{focus.hint} · a comma adds another"
    return focus.hint
