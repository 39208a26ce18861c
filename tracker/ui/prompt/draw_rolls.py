"""How a prompt looks while its rolls are typed."""

from tracker.dice.asks import Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.dice.results import bonuses_text, result_of
from tracker.errors import Refusal
from tracker.play.rehearsal import Step, Trial
from tracker.text import listed
from tracker.ui.drawing.spans import DOT, Line, Span, chip_lines_around, join_with_dots, wrap_line
from tracker.ui.prompt.rolls import RollsForm, can_be_die_or_total

_MOST_NOTE_LINES = 2
_MOST_WORDS_OFFERED = 4


def rolls_lines(form: RollsForm, width: int, height: int, error: str) -> tuple[list[Line], Trial]:
    """Draw the questions in at most `height` lines, and a note beneath. Also return the trial that they show."""
    trial, note = _preview_and_note(form, width)
    # The rule's own refusal is shown with the result, so it is not repeated here.
    if error and error != trial.refusal:
        note = (error, "bad")
    lines = chip_lines_around(_step_chips(form, trial), form.index, width, height)
    return lines + wrap_line([note], width)[:_MOST_NOTE_LINES], trial


def roll_formula(roll: Roll) -> str:
    bonuses = bonuses_text(roll)
    if not bonuses:
        return roll.dice
    formula = f"{roll.dice} + {bonuses}".replace("+ -", "-")
    counting = [bonus for bonus in roll.bonuses if bonus.amount]
    return f"{formula} ({roll.bonus:+})" if len(counting) > 1 else formula


def _preview_and_note(form: RollsForm, width: int) -> tuple[Trial, Span]:
    try:
        trial, answer = form.preview(), form.typed_answer()
    except Refusal as refusal:
        return form.trial, (str(refusal), "bad")
    if form.lacks_a_die(answer):
        return trial, ("Another die is due: type it, or Enter rolls it.", "warn")
    if form.step is None:
        return trial, ("Shift+Tab goes back to change any of them.", "muted")
    return trial, (_explanation(form, form.step, width), "muted")


def _step_chips(form: RollsForm, trial: Trial) -> list[Line]:
    focused = form.step
    rollers = {step.ask.who for step in trial.steps if isinstance(step.ask, Roll) and step.ask.who}
    says_whose = form.is_for_several or len(rollers) > 2
    chips = []
    for index, step in enumerate(trial.steps):
        if focused and index == form.index:
            chips.append(_focused_chip(form, focused, says_whose))
        else:
            role = "bold" if step.answer.typed or step.waiting else "info"
            chips.append([(f"{_step_label(form, step, says_whose)} ", "muted"), (_answer_text(step), role)])
    if trial.outcome:
        chips.append([("⏎", "good")] if focused else [(" Enter applies ", "chosen")])
    return chips


def _focused_chip(form: RollsForm, step: Step, says_whose: bool) -> Line:
    label = _step_label(form, step, says_whose)
    is_die = form.is_typed_as_die(step.ask)
    if can_be_die_or_total(step.ask):
        label += " as DIE" if is_die else " as total"
    held = "" if form.edit.text or step.waiting else _answer_text(step)
    return [(f" {label} ", "chosen warn" if is_die else "chosen"), (" ", ""), *form.edit.draw(30), (held, "info")]


def _step_label(form: RollsForm, step: Step, says_whose: bool) -> str:
    ask = step.ask
    if says_whose and isinstance(ask, Roll) and not ask.together:
        roller = form.scene.find(ask.who)
        if roller and roller.name not in ask.purpose:
            return f"{roller.handle}: {ask.purpose}"
    return ask.purpose


def _answer_text(step: Step) -> str:
    ask, answer = step.ask, step.answer
    if step.waiting:
        return "_"
    if answer.word:
        return answer.word
    if isinstance(ask, Roll):
        return str(result_of(ask, answer).total)
    if isinstance(ask, Ruling) and answer.total is None:
        return str(ask.value)
    return str(answer.total)


def _explanation(form: RollsForm, step: Step, width: int) -> str:
    ask = step.ask
    if isinstance(ask, Ruling):
        return f"Type {listed(ask.options) or 'a number'} to overrule it."
    if isinstance(ask, Choice):
        return f"{listed((*ask.options, *ask.otherwise))}; Enter takes {ask.default or 'one at random'}"
    roller = form.scene.find(ask.who)
    text = join_with_dots(f"{roller.name}: {roll_formula(ask)}" if roller else roll_formula(ask), ask.hint)
    for tip in _typing_tips(form, ask, step.waiting):
        if len(text + DOT + tip) <= width:
            text += DOT + tip
    return text


def _typing_tips(form: RollsForm, roll: Roll, is_waiting: bool) -> list[str]:
    tips = []
    if len(dice(roll.dice).sides) > 1:
        tips.append("the total, or each die with spaces")
    if roll.words and (roll.switches or not is_waiting):
        tips.append(f"or type {listed(roll.words[:_MOST_WORDS_OFFERED])}")
    if roll.open_ended and not form.is_typed_as_die(roll):
        tips.append("on a fumble, type total f die, as 6f7")
    # These are the names of rolls. Only some games answer an attack roll with a defense roll.
    if roll.name == "attack" and "defense" in form.scene.rules.rolls:
        tips.append("type 23v19 to give the defense too")
    return tips
