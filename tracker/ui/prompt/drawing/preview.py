"""What a prompt shows beneath its words, before any roll is typed."""

from tracker.dice.asks import Roll
from tracker.play.rehearsal import Trial
from tracker.ui.drawing.spans import Line, clip_text, join_with_dots, wrap_line
from tracker.ui.prompt.drawing.result import result_lines
from tracker.ui.prompt.drawing.rolls import roll_formula
from tracker.ui.prompt.words.stage import WordsForm

_MOST_ERROR_LINES = 3
_MOST_PREVIEW_LINES = 8


def first_roll(trial: Trial) -> Roll | None:
    return next((step.ask for step in trial.steps if isinstance(step.ask, Roll)), None)


def error_lines(words: WordsForm, error: str, width: int) -> list[Line]:
    """Only a whole number is judged as it is typed. Half a word or half the dice may yet come right."""
    if not error and words.focus.kind == "number" and words.edit.text[-1:].isdigit():
        error = words.typing_problem()
    return wrap_line([(error, "bad")], width)[:_MOST_ERROR_LINES] if error else []


def preview_lines(words: WordsForm, trial: Trial, hides_dice: bool, width: int, room: int) -> list[Line]:
    """Show the result as the words stand or, if its dice are hidden, all that is known before they fall."""
    height = max(min(room, _MOST_PREVIEW_LINES), 1)
    lines: list[Line] = []
    for text, tone in words.verb.costs_of(words.scene, words.args()):
        lines += wrap_line([(text, tone)], width)
    roll = first_roll(trial)
    if roll and hides_dice:
        return [*lines, *_early_warnings(trial, width), *_roll_lines(roll, width)][:height]
    if trial.waiting:
        next_line: Line = [(clip_text(f"then: {trial.waiting[0].ask.purpose}", width), "muted")]
        return [*lines, *result_lines(trial, width, max(height - len(lines) - 1, 1)), next_line][:height]
    return [*lines, *result_lines(trial, width, max(height - len(lines), 1))][:height]


def _early_warnings(trial: Trial, width: int) -> list[Line]:
    warnings = [entry for entry in trial.log[: trial.steps[0].logged] if entry.kind == "warning"]
    return [line for entry in warnings for line in wrap_line([(f"! {entry.text}", "warn")], width, 2)]


def _roll_lines(roll: Roll, width: int) -> list[Line]:
    return wrap_line([(f"{roll.purpose}: ", "muted"), (join_with_dots(roll_formula(roll), roll.hint), "")], width)
