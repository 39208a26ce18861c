"""How a prompt looks while its rolls are typed."""

from tracker.dice.asks import Ask, Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.dice.results import bonuses_text, result_of
from tracker.errors import Refusal
from tracker.play.rehearsal import Step, Trial
from tracker.text import sentence_case, spaced
from tracker.ui.drawing.spans import DOT, Line, Picture, Span, join_with_dots, wrap_line
from tracker.ui.prompt.clicks import RollClick, WordClick
from tracker.ui.prompt.drawing.chips import Chip, chip_rows, stack_pictures
from tracker.ui.prompt.rolls.doubts import lowest_total, warning_about
from tracker.ui.prompt.rolls.stage import RollsForm, can_be_die_or_total, switches_roll
from tracker.ui.state.controller import KeyClick

_MOST_NOTE_LINES = 2


def draw_rolls(form: RollsForm, width: int, height: int, error: str) -> tuple[Picture, Trial]:
    """Draw the questions in at most `height` lines, and notes beneath. Also return the trial that they show."""
    trial, note = _preview_and_note(form, width)
    # The rule's own refusal is shown with the result, so it is not repeated here.
    if error and error != trial.refusal:
        note = (error, "bad")
    picture = stack_pictures(
        chip_rows(_step_chips(form, trial), form.index, width, height),
        Picture(wrap_line([note], width)[:_MOST_NOTE_LINES]),
        chip_rows(_offered_chips(form), 0, width, 1),
        Picture(_warning_lines(form, trial, width)),
    )
    return picture, trial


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
    step = form.step
    if form.lacks_a_die(answer):
        return trial, ("Another die is due: type it, or Enter rolls it.", "warn")
    if step is None:
        return trial, ("Shift+Tab or a click goes back to change any of them.", "muted")
    if form.asks_if_it_was_the_die and isinstance(step.ask, Roll):
        unless = ", unless it is a fumble" if step.ask.open_ended else ""
        question = f"Was {step.answer.total} the die? The total is at least {lowest_total(step.ask)}{unless}."
        return trial, (question, "warn bold")
    return trial, (_explanation(form, step, width), "muted")


def _warning_lines(form: RollsForm, trial: Trial, width: int) -> list[Line]:
    """Warn of the latest total that cannot be right. A first digit gets no warning, since a second may follow."""
    is_undecided = form.asks_if_it_was_the_die or len(form.edit.text) == 1
    steps = [step for index, step in enumerate(trial.steps) if not (is_undecided and index == form.index)]
    warnings = [text for step in steps if (text := warning_about(step.ask, step.answer))]
    if not warnings:
        return []
    return wrap_line([(f"! {sentence_case(warnings[-1])}", "warn")], width, 2)[:_MOST_NOTE_LINES]


def _step_chips(form: RollsForm, trial: Trial) -> list[Chip]:
    focused = form.step
    rollers = {step.ask.who for step in trial.steps if isinstance(step.ask, Roll) and step.ask.who}
    says_whose = form.names_no_single_roller or len(rollers) > 2
    chips = []
    for index, step in enumerate(trial.steps):
        if focused and index == form.index:
            chips.append(_focused_chip(form, focused, says_whose))
        else:
            role = "bold" if step.answer.typed or step.waiting else "info"
            line = [(f"{_step_label(form, step, says_whose)} ", "muted"), (_answer_text(step), role)]
            chips.append(Chip(line, RollClick(index)))
    if form.is_enter_the_last():
        chips.append(
            Chip([("Enter applies", "good")] if focused else [(" Enter applies ", "chosen")], KeyClick("enter"))
        )
    return chips


def _focused_chip(form: RollsForm, step: Step, says_whose: bool) -> Chip:
    label = _step_label(form, step, says_whose)
    is_die = form.is_typed_as_die(step.ask)
    if can_be_die_or_total(step.ask):
        label += " (the DIE)" if is_die else " (total)"
    held = "" if form.edit.text or step.waiting else _answer_text(step)
    line = [(f" {label} ", "chosen warn" if is_die else "chosen"), (" ", ""), *form.edit.draw(30), (held, "info")]
    return Chip(line)


def _step_label(form: RollsForm, step: Step, says_whose: bool) -> str:
    ask = step.ask
    if says_whose and isinstance(ask, Roll) and not ask.together:
        roller = form.scene.find(ask.who)
        if roller and roller.name not in ask.purpose:
            return f"{roller.name}: {ask.purpose}"
    return ask.purpose


def _answer_text(step: Step) -> str:
    ask, answer = step.ask, step.answer
    if step.waiting:
        return "_"
    if switches_roll(ask, answer):
        return "→"
    if answer.word:
        return spaced(answer.word)
    if isinstance(ask, Roll):
        return str(result_of(ask, answer).total)
    if isinstance(ask, Ruling) and answer.total is None:
        return str(ask.value)
    return str(answer.total)


def _offered_chips(form: RollsForm) -> list[Chip]:
    """The words that the question in focus takes."""
    step = form.step
    if step is None:
        return []
    if form.asks_if_it_was_the_die:
        return [
            Chip([("y ", "key"), ("yes, add the rest to it", "")], KeyClick("y")),
            Chip([("Enter ", "key"), ("no, it stands as the total", "")], KeyClick("enter")),
        ]
    chips = [Chip([(spaced(word), "")], WordClick(word)) for word in _words_of(step.ask)]
    return [Chip([("or:", "muted")]), *chips] if chips and isinstance(step.ask, Roll) else chips


def _words_of(ask: Ask) -> tuple[str, ...]:
    if isinstance(ask, Roll):
        return ask.words
    return (*ask.options, *ask.otherwise) if isinstance(ask, Choice) else ask.options


def _explanation(form: RollsForm, step: Step, width: int) -> str:
    ask = step.ask
    if isinstance(ask, Ruling):
        return f"Type {'one of these' if ask.options else 'a number'} to overrule it."
    if isinstance(ask, Choice):
        return f"Type one of these. Enter takes {spaced(ask.default) or 'one at random'}."
    roller = form.scene.find(ask.who)
    text = join_with_dots(f"{roller.name}: {roll_formula(ask)}" if roller else roll_formula(ask), ask.hint)
    for tip in _typing_tips(form, ask):
        if len(text + DOT + tip) <= width:
            text += DOT + tip
    return text


def _typing_tips(form: RollsForm, roll: Roll) -> list[str]:
    tips = []
    if len(dice(roll.dice).sides) > 1:
        tips.append("type the total, or each die with spaces")
    if roll.open_ended and not form.is_typed_as_die(roll):
        tips.append("for a fumble type, say, 6f7: total 6, fumble die 7")
    # These are the names of rolls. Only some games answer an attack roll with a defense roll.
    if roll.name == "attack" and "defense" in form.scene.rules.rolls:
        tips.append("for both type, say, 23v19: attack 23, defense 19")
    return tips
