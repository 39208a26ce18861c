"""A prompt's footer. It says `apply` of Enter when, and only when, that Enter is the last."""

from typing import NamedTuple

from tracker.dice.asks import Roll
from tracker.play.rehearsal import Trial
from tracker.ui.prompt.drawing.preview import first_roll
from tracker.ui.prompt.rolls.stage import RollsForm, can_be_die_or_total
from tracker.ui.prompt.words.stage import WordsForm
from tracker.ui.state.controller import Hints

ROLL_ALL = "!"
REVIEW = ">"


class Wording(NamedTuple):
    last_enter: str
    to_the_rolls: str
    roll_all: str
    roll_the_rest: str


PLAYING = Wording("apply", "roll", "roll all", "roll the rest")
CORRECTING = Wording("see what changes", "to the rolls", "keep the rolls", "keep the rest")


def words_hints(words: WordsForm, trial: Trial | None, wording: Wording) -> Hints:
    """There is no trial of words that are incomplete, or of a command that cannot be tried out."""
    has_dice = trial is not None and first_roll(trial) is not None
    goes_to_rolls = trial is not None and bool(
        trial.waiting or (has_dice and (words.verb.reviewed or wording is CORRECTING))
    )
    if words.name_to_make:
        hints = [("Enter", "make it")]
    elif words.rivals():
        hints = []
    elif not words.is_complete:
        hints = [("Enter", "next")]
    elif goes_to_rolls:
        hints = [("Enter", wording.to_the_rolls), (ROLL_ALL, wording.roll_all)]
    elif trial and trial.refusal:
        hints = []
    else:
        hints = [("Enter", wording.last_enter)]
    if has_dice and not goes_to_rolls:
        hints.append((REVIEW, "type its rolls"))
    hints += [("Tab", "next field"), ("↑↓", "choose")]
    if words.verb is words.scene.rules.attack:
        hints.append(("=", "compare"))
    elif words.verb.sampled and has_dice:
        hints.append(("=", "odds"))
    return [*hints, ("?", "help"), ("Esc", "cancel")]


def rolls_hints(rolls: RollsForm, wording: Wording) -> Hints:
    enter = ("Enter", _what_enter_does(rolls, wording))
    if rolls.asks_if_it_was_the_die:
        return [("y", "it was the die"), enter, ("Shift+Tab", "back"), ("Esc", "cancel")]
    hints = [enter]
    if rolls.step and can_be_die_or_total(rolls.step.ask):
        hints.append(("Tab", "type the total" if rolls.is_typed_as_die(rolls.step.ask) else "type the die"))
    return [*hints, (ROLL_ALL, wording.roll_the_rest), ("Shift+Tab", "back"), ("?", "help"), ("Esc", "cancel")]


def _what_enter_does(rolls: RollsForm, wording: Wording) -> str:
    step, is_last = rolls.step, rolls.is_enter_the_last()
    if step is None or rolls.edit.text or not step.waiting:
        return wording.last_enter if is_last else "next"
    if isinstance(step.ask, Roll):
        return f"roll it and {wording.last_enter}" if is_last else "roll it"
    return wording.last_enter if is_last else "take the default"
