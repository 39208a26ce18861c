"""What a click in a prompt can mean, and what it does."""

from typing import NamedTuple

from tracker.rules.ruleset import Param
from tracker.ui.prompt.rolls.stage import RollsForm
from tracker.ui.prompt.words.candidates import Candidate
from tracker.ui.prompt.words.stage import WordsForm


class RollClick(NamedTuple):
    step_index: int


class WordClick(NamedTuple):
    """One of the words that the question in focus offers."""

    word: str


# A click on this brings the rare parameters into sight.
MORE_FIELDS = object()


def click_in_words(form: WordsForm, value: object) -> None:
    if isinstance(value, Param):
        form.go_to(value)
        if value.kind == "flag":
            form.toggle_flag()
    elif isinstance(value, Candidate) and value in form.candidates():
        form.highlight = form.candidates().index(value)
        form.advance()
    elif value is MORE_FIELDS:
        form.shows_rare_params = True


def click_in_rolls(form: RollsForm, value: object) -> None:
    """A click never applies the command, so that its result can be read first."""
    if isinstance(value, RollClick):
        form.move(value.step_index - form.index)
    elif isinstance(value, WordClick):
        form.answer_with_word(value.word)
