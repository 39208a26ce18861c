"""How a prompt's two stages look."""

from typing import Any

from attrs import evolve

from tracker.dice.asks import Ask, Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.dice.results import result_of, spelled_bonuses
from tracker.errors import Refusal
from tracker.play.rehearsal import Step, Trial
from tracker.rules.fields import field_text as as_typed
from tracker.rules.ruleset import Param
from tracker.text import listed, spaced
from tracker.ui.drawing.spans import Line, clipped, flowed, window, wrapped
from tracker.ui.panes.log import entry_lines
from tracker.ui.prompt.candidates import GO_THERE
from tracker.ui.prompt.rolls import RollsForm, can_be_die_or_total
from tracker.ui.prompt.words import WordsForm
from tracker.ui.widgets.list_completion import catalog_of, offers


def _around(chips: list[Line], at: int, width: int, rows: int) -> list[Line]:
    lines, row_of = flowed(chips, width)
    row = row_of[min(at, len(row_of) - 1)] if row_of else 0
    top = window(0, row, row, rows, len(lines))
    return lines[top : top + rows]


def value_text(form: WordsForm, param: Param, value: Any) -> str:
    if param.kind == "who":
        everyone = [who for id in value if (who := form.scene.find(id))]
        return ", ".join(who.name if len(everyone) <= 2 else who.handle for who in everyone)
    if param.kind == "flag":
        return "yes" if value else "no"
    if param.kind != "option":
        return str(value)
    labels = {each.id: each.label for each in param.options_for(form.scene, form.values())}
    return ", ".join(labels.get(id, spaced(id)) for id in (value if param.many else [value]))


def words_lines(form: WordsForm, width: int, rows: int) -> list[Line]:
    values = form.values()
    params = [p for p in form.relevant() if not p.rare or p is form.focus or values.get(p.name)]
    chips: list[Line] = []
    for param in params:
        shown = clipped(value_text(form, param, values[param.name]), 40) if param.name in values else ""
        if param is not form.focus:
            chips.append(
                [(f"{form.label(param)} ", "muted"), (shown or _unset(form, param), "bold" if shown else "muted")]
            )
            continue
        typing = form.edit.drawn(max(width - 30, 20))
        current = form.current()
        beside = shown if not form.edit.text or (current and current.param is param) else ""
        chips.append([(f" {form.label(param)} ", "chosen"), (" ", ""), *typing, (beside, "bold")])
    if len(params) < len(form.relevant()):
        chips.append([("more…", "muted")])
    return _around(chips, params.index(form.focus) if form.focus in params else 0, width, rows) + _candidate_lines(
        form, width
    )


def _unset(form: WordsForm, param: Param) -> str:
    """A new character's field shows its default."""
    field = form.fields.get(param.name) if form.verb.name == "create" else None
    return (as_typed(field.read(form.scene.rules.blank())) if field else "") or "–"


def _candidate_lines(form: WordsForm, width: int) -> list[Line]:
    if field := form.fields.get(form.focus.name):
        offered = offers(catalog_of(form.scene, field), form.edit.text) or field.options
        return [[(clipped(" · ".join(offered), width), "")], [(clipped(field.hint, width), "muted")]]
    candidates, current = form.candidates(), form.current()
    chips: list[Line] = []
    for each in candidates:
        owner = (
            ""
            if each.param is form.focus or each.value is GO_THERE or each.param.kind == "flag"
            else f"{each.param.name}: "
        )
        handle = [(f"{each.handle} ", "key")] if each.handle else []
        chips.append([(owner, "muted"), *handle, (each.label, "chosen" if each == current else "")])
    if not candidates and form.edit.text and form.is_searching:
        return [[("Nothing matches.", "bad")], []]
    held = form.values().get(form.focus.name)
    explained = current or next((each for each in candidates if each.value == held and each.param.kind != "who"), None)
    adds = " · a comma adds another" if form.focus.many and form.focus.kind == "who" else ""
    hint = f"{explained.label}: {explained.hint}" if explained and explained.hint else form.focus.hint + adds
    listing = _around(chips, candidates.index(current) if current else 0, width, 1)
    return [*listing, [(clipped(hint, width), "muted")], *[[]] * (not listing)]


def formula(roll: Roll) -> str:
    bonuses = spelled_bonuses(roll)
    total = f" ({roll.bonus:+})" if sum(bool(each.amount) for each in roll.bonuses) > 1 else ""
    return f"{roll.dice} + {bonuses}{total}".replace("+ -", "-") if bonuses else roll.dice


def _step_chip(form: RollsForm, step: Step, focused: bool, says_whose: bool) -> Line:
    ask, answer = step.ask, step.answer
    if step.waiting:
        value = "_"
    elif isinstance(ask, Roll):
        value = answer.word or str(result_of(ask, answer).total)
    else:
        value = answer.word or str(ask.value if isinstance(ask, Ruling) and answer.total is None else answer.total)
    roller = form.scene.find(ask.who) if says_whose and isinstance(ask, Roll) and not ask.together else None
    purpose = f"{roller.handle}: {ask.purpose}" if roller and roller.name not in ask.purpose else ask.purpose
    if not focused:
        return [(f"{purpose} ", "muted"), (value, "bold" if answer.typed or step.waiting else "info")]
    mode = f" as {'DIE' if form.as_die(ask) else 'total'}" if can_be_die_or_total(ask) else ""
    held = "" if form.edit.text or step.waiting else value
    return [
        (f" {purpose}{mode} ", "chosen warn" if form.as_die(ask) else "chosen"),
        (" ", ""),
        *form.edit.drawn(30),
        (held, "info"),
    ]


def _explanation(form: RollsForm, ask: Ask, waiting: bool, width: int) -> str:
    if isinstance(ask, Ruling):
        return f"Type {listed(ask.options) or 'a number'} to overrule it."
    if isinstance(ask, Choice):
        return f"{listed((*ask.options, *ask.otherwise))}; Enter takes {ask.default or 'one at random'}"
    roller = form.scene.find(ask.who)
    text = " · ".join(filter(None, (f"{roller.name}: {formula(ask)}" if roller else formula(ask), ask.hint)))
    tips = [
        "the total, or each die with spaces" * (len(dice(ask.dice).sides) > 1),
        f"or type {listed(ask.words[:4], last='or')}" * bool(ask.words and (ask.switches or not waiting)),
        "on a fumble, type total f die, as 6f7" * (ask.open_ended and not form.as_die(ask)),
        "type 23v19 to give the defense too" * (ask.name == "attack" and "defense" in form.scene.rules.rolls),
    ]
    for tip in filter(None, tips):
        text += f" · {tip}" * (len(text) + len(tip) + 3 <= width)
    return text


def summary(form: WordsForm) -> str:
    """`Wren → Ghoul 1 · long bow · dodge`, for the title while the rolls are typed."""
    values, text = form.values(), ""
    for param in (param for param in form.params if values.get(param.name)):
        shown = param.name if param.kind == "flag" else value_text(form, param, values[param.name])
        shown = f"{form.label(param)} {shown}" if param.place == "named" else shown
        text += f" → {shown}" if param.role == "target" else f" · {shown}"
    return text.removeprefix(" · ").strip()


def rolls_lines(form: RollsForm, width: int, rows: int, error: str) -> tuple[list[Line], Trial]:
    try:
        trial, answer = form.preview(), form.typed()
        short = answer is not None and form.lacks_a_die(answer)
        problem = [("Another die is due: type it, or Enter rolls it.", "warn")] if short else []
    except Refusal as refusal:
        trial, problem = form.settled, [(str(refusal), "bad")]
    problem = [(error, "bad")] if error and error != trial.refusal else problem
    step = form.step
    steps = [step if step and at == form.at else each for at, each in enumerate(trial.steps)]
    is_crowded = form.is_for_several or len({each.slot[1] for each in steps} - {""}) > 2
    chips = [_step_chip(form, each, at == form.at, is_crowded) for at, each in enumerate(steps)]
    if trial.outcome:
        chips.append([(" Enter applies ", "chosen")] if step is None else [("⏎", "good")])
    note = problem or [
        (
            _explanation(form, step.ask, step.waiting, width) if step else "Shift+Tab goes back to change any of them.",
            "muted",
        )
    ]
    return _around(chips, form.at, width, rows) + wrapped(note, width)[:2], trial


def result_lines(trial: Trial, width: int, rows: int) -> list[Line]:
    """With their arithmetic if it fits; failing that, the sums of damage alone; failing that, the last of them."""
    refusal = wrapped([(trial.refusal, "bad")], width)[:3] if trial.refusal else []
    # What was typed stands in the fields above.
    recent = [] if refusal else trial.log[-3 * rows :]
    entries = [
        evolve(each, steps=tuple(step for step in each.steps if not step.endswith("(typed)"))) for each in recent
    ]
    lines = entry_lines(entries, width)
    for kept in (("damage", "stamina"), ()):
        if len(lines) > rows:
            lines = entry_lines((each if each.kind in kept else evolve(each, steps=()) for each in entries), width)
    return (lines + refusal)[-rows:]
