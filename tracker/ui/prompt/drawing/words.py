"""How a prompt looks while its words are chosen."""

from typing import Any

from tracker.rules.fields import field_text
from tracker.rules.ruleset import Field, Param
from tracker.text import listed, quoted, spaced
from tracker.ui.drawing.spans import DOT, Line, Picture, clip_text, join_with_dots, wrap_line
from tracker.ui.prompt.clicks import MORE_FIELDS
from tracker.ui.prompt.drawing.chips import Chip, chip_rows, stack_pictures
from tracker.ui.prompt.words.candidates import Candidate
from tracker.ui.prompt.words.stage import WordsForm
from tracker.ui.prompt.words.units import param_after_a_unit
from tracker.ui.state.controller import KeyClick

_LONGEST_VALUE = 48
_NAMES_BEFORE_A_COUNT = 2


def draw_words(form: WordsForm, width: int, height: int) -> Picture:
    """The parameters take at most `height` lines. Two more follow, about the one that has the focus."""
    values = form.values()
    relevant, typed_in = form.relevant_params(), _param_typed_in(form)
    visible = [
        param
        for param in relevant
        if not param.rare or form.shows_rare_params or param is typed_in or values.get(param.name)
    ]
    chips = []
    for param in visible:
        text = clip_text(_value_text(form, param, values[param.name]), _LONGEST_VALUE) if param.name in values else ""
        line = _focused_chip(form, text, width) if param is typed_in else _param_chip(param, text)
        chips.append(Chip(line, param))
    if len(visible) < len(relevant):
        chips.append(Chip([("more…", "muted")], MORE_FIELDS))
    fields = chip_rows(chips, visible.index(typed_in) if typed_in in visible else 0, width, height)
    field = form.arguments.fields.get(form.focus.name)
    return stack_pictures(fields, Picture(_field_lines(field, width)) if field else _draw_candidates(form, width))


def _param_typed_in(form: WordsForm) -> Param:
    """A unit is drawn after its number, although the focus has moved on."""
    candidate = form.current_candidate()
    return candidate.param if candidate and candidate.is_unit else form.focus


def words_summary(form: WordsForm) -> str:
    """The words as a title, such as `Wren → Ghoul 1 · long bow · dodge`."""
    values = form.values()
    summary = ""
    for param in form.params:
        if not values.get(param.name):
            continue
        text = param.label if param.kind == "flag" else _value_text(form, param, values[param.name])
        if param.place == "named" or param.kind == "number":
            text = f"{param.label} {text}"
        summary += f" → {text}" if param.role == "target" and summary else DOT + text
    return summary.removeprefix(DOT)


def _value_text(form: WordsForm, param: Param, value: Any) -> str:
    if param.kind == "who":
        return _names_text(form, value)
    if param.kind == "flag":
        return "yes" if value else "no"
    if param.kind == "option":
        labels = {option.id: option.label for option in param.options_for(form.scene, form.values())}
        ids = value if param.many else [value]
        return ", ".join(labels.get(id, spaced(id)) for id in ids)
    return field_text(value)


def _names_text(form: WordsForm, ids: list[str]) -> str:
    names = [who.name for id in ids if (who := form.scene.find(id))]
    text = ", ".join(names)
    return text if len(text) <= _LONGEST_VALUE else listed(names, "and", most=_NAMES_BEFORE_A_COUNT)


def _param_chip(param: Param, value_text: str) -> Line:
    label = (f"{param.label} ", "muted")
    if value_text:
        return [label, (value_text, "bold")]
    return [label, (f"({param.if_empty})" if param.if_empty else "–", "muted")]


def _focused_chip(form: WordsForm, value_text: str, width: int) -> Line:
    label, typed = [(f" {_param_typed_in(form).label} ", "chosen"), (" ", "")], form.edit.draw(max(width - 30, 20))
    candidate = form.current_candidate()
    if candidate and candidate.is_unit:
        return [*label, (f"{value_text} ", "bold"), *typed]
    chip = [*label, *typed]
    if value_text and (not form.edit.text or (candidate and candidate.param is form.focus and not form.completion)):
        chip.append((value_text, "bold"))
    elif form.focus.if_empty and not form.edit.text:
        chip.append((f"({form.focus.if_empty})", "muted"))
    return chip


def _field_lines(field: Field, width: int) -> list[Line]:
    return [[(clip_text(join_with_dots(*field.options), width), "")], [(clip_text(field.hint, width), "muted")]]


def _draw_candidates(form: WordsForm, width: int) -> Picture:
    candidates, current, rivals = form.candidates(), form.current_candidate(), form.rivals()
    if form.name_to_make:
        offer = Chip([(f"make a monster called {quoted(form.name_to_make)}…", "chosen")], KeyClick("enter"))
        hint = "Neither the bestiary nor your library has it. Enter opens the form."
        return stack_pictures(chip_rows([offer], 0, width, 1), Picture([[(clip_text(hint, width), "muted")]]))
    if not candidates and form.edit.text and form.is_searching:
        return Picture([[("Nothing matches.", "bad")], []])
    if rivals:
        hint_lines = wrap_line([(form.typing_problem(), "warn")], width)
    else:
        hint_lines = [[(clip_text(_hint(form, candidates, current), width), "muted")]]
    if not candidates:
        has_none = form.focus.kind == "option" and form.focus.required
        return Picture([*hint_lines, [("There is none to choose just now.", "warn")] if has_none else []])
    chips = [_candidate_chip(form, each, each == current, is_rival=each in rivals) for each in candidates]
    return stack_pictures(chip_rows(chips, candidates.index(current) if current else 0, width, 1), Picture(hint_lines))


def _candidate_chip(form: WordsForm, candidate: Candidate, is_current: bool, is_rival: bool) -> Chip:
    line: Line = []
    is_a_params_name = candidate.is_a_params_name or candidate.param.kind == "flag"
    if (is_rival or candidate.param is not form.focus) and not is_a_params_name:
        line.append((f"{candidate.param.label}: ", "muted"))
    if candidate.handle:
        line.append((f"{candidate.handle} ", "key"))
    role = "gone" if candidate.is_gone else ""
    if is_current or is_rival:
        role = "chosen" if is_current else "warn bold"
    return Chip([*line, (candidate.label, role)], candidate)


def _hint(form: WordsForm, candidates: list[Candidate], current: Candidate | None) -> str:
    """Explain the highlighted candidate, or else the option that is held, or else the parameter."""
    focus = _param_typed_in(form)
    held = form.values().get(focus.name)
    held_option = next((each for each in candidates if each.value == held and each.param.kind != "who"), None)
    explained = current or held_option
    if explained and explained.hint:
        return f"{explained.label}: {explained.hint}"
    if focus.many and focus.kind == "who":
        return f"{focus.hint} · a comma adds another"
    # With nobody to name, no handle can take the unit's letter.
    if focus is param_after_a_unit(form.params) and not any(param.kind == "who" for param in form.params):
        return f"{focus.hint} · or give a unit, as in 2h, 1h30 or 3 days"
    return focus.hint
