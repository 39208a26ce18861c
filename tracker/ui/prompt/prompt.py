"""The docked prompt of any command: first its words, then its rolls. Nothing is applied until the end."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.types import Data
from tracker.play.rehearsal import Rehearsal, Trial
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.common.roster import AddArguments
from tracker.rules.perform import Outcome
from tracker.rules.ruleset import Param, Verb
from tracker.text import inert, sentence_case
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, pad_lines
from tracker.ui.form.opening import open_new_monster_form
from tracker.ui.prompt.chips import stack_pictures
from tracker.ui.prompt.clicks import click_in_rolls, click_in_words
from tracker.ui.prompt.comparison import ComparisonPage
from tracker.ui.prompt.draw_preview import error_lines, first_roll, preview_lines
from tracker.ui.prompt.draw_result import result_lines
from tracker.ui.prompt.draw_rolls import draw_rolls
from tracker.ui.prompt.draw_words import draw_words, words_summary
from tracker.ui.prompt.help import rolls_help, words_help
from tracker.ui.prompt.hints import CORRECTING, PLAYING, REVIEW, ROLL_ALL, rolls_hints, words_hints
from tracker.ui.prompt.latin import as_latin
from tracker.ui.prompt.memory import with_picks
from tracker.ui.prompt.odds import OddsLine, ShownOdds
from tracker.ui.prompt.roll_keys import press_in_rolls
from tracker.ui.prompt.rolls import RollsForm
from tracker.ui.prompt.suggestions import Suggestions
from tracker.ui.prompt.word_keys import press_in_words
from tracker.ui.prompt.words import AmbiguousWord, WordsForm
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.text_page import TextPage

_TALL_DOCK = 10
_LONGEST_PASTED_ROLLS = 100


class CorrectionRequest(NamedTuple):
    """What a prompt needs in order to correct an action from the log."""

    fight_before: Fight[Any]
    command: Command
    # It is given the corrected outcome, which the prompt then does not apply.
    take_outcome: Callable[[Outcome[Any]], None]


def run_or_ask(controller: Controller, verb: Verb, args: Data) -> None:
    """Apply a command whose words are all known. A prompt opens only if the rule has something to ask."""
    Prompt(controller, verb, args, suggests=False).skip_words()


def correction_prompt(controller: Controller, request: CorrectionRequest) -> "Prompt":
    verb = controller.session.rules.verbs_by_name[request.command.verb]
    return Prompt(controller, verb, request.command.args, suggests=False, correcting=request)


def _asking_for(missing: Param) -> str:
    return "Name a combatant." if missing.kind == "who" else f"{sentence_case(missing.label)} is still empty."


class Prompt(Mode):
    def __init__(
        self,
        controller: Controller,
        verb: Verb,
        given: Data | None = None,
        suggests: bool = True,
        correcting: CorrectionRequest | None = None,
    ) -> None:
        super().__init__(controller)
        self._verb = verb
        self._correcting = correcting
        if correcting:
            self._rehearsal = Rehearsal(controller.session, correcting.fight_before, correcting.command)
        else:
            self._rehearsal = Rehearsal(controller.session)
        scene = self._rehearsal.scene()
        suggestions = Suggestions(controller.session, scene, controller.selection, verb) if suggests else None
        self._words = WordsForm(scene, verb, given or {}, suggestions)
        # The preview and the footer share the latest trial of the words.
        self._tried: tuple[Command, Trial] | None = None
        # The prompt is in its second stage while it has this form.
        self._rolls: RollsForm | None = None
        self._odds = OddsLine(controller, self._rehearsal.scene)
        self._error = ""
        self._has_applied = False

    def skip_words(self) -> None:
        """Open at the first roll that waits, or apply the command if none does."""
        self._rolls = RollsForm(self._rehearsal, self._command)
        if self._rolls.trial.waiting:
            self.controller.open(self)
        else:
            self._apply(self._rolls)

    @property
    def _command(self) -> Command:
        return Command(self._verb.name, self._words.args())

    @property
    def _is_attack(self) -> bool:
        return self._verb is self._words.scene.rules.attack

    @property
    def _edit(self) -> LineEdit:
        return self._rolls.edit if self._rolls else self._words.edit

    # Keys

    def press(self, key: str) -> None:
        rolls = self._rolls
        self._show_refusal_of(
            partial(self._press_in_rolls, rolls, key) if rolls else partial(self._press_in_words, key)
        )
        if key == "enter" and self._has_applied:
            self.controller.expect_spare_enter()

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        # The first click of two has moved things, so the second would land on something else.
        if wheel or is_double:
            super().use_mouse(value, wheel, is_double)
        elif self._rolls:
            self._show_refusal_of(partial(click_in_rolls, self._rolls, value))
        else:
            self._show_refusal_of(partial(click_in_words, self._words, value))

    def paste(self, text: str) -> None:
        if self._rolls:
            # Among the rolls, a comma or a `v` moves on, whether it is typed or pasted.
            for key in inert(text.strip()[:_LONGEST_PASTED_ROLLS]):
                self._show_refusal_of(partial(press_in_rolls, self._rolls, key))
        else:
            self._edit.insert(text.strip())

    def _show_refusal_of(self, change: Callable[[], None]) -> None:
        self._error = ""
        try:
            change()
        except AmbiguousWord:
            # The words' own lines say what it could be, and it stays to be typed on.
            pass
        except Refusal as refusal:
            self._error = str(refusal)
            self._edit.select_all()

    def _press_in_words(self, key: str) -> None:
        is_free_text = self._words.focus.kind == "text"
        if as_latin(key) in (REVIEW, ",") and not self._words.takes_as_a_letter(key):
            key = as_latin(key)
        if key == "enter" and self._words.name_to_make:
            self._make_monster(self._words.name_to_make)
        elif key == "enter" or (key in (ROLL_ALL, REVIEW) and not is_free_text):
            self._finish_words(key)
        elif key == "?" and not is_free_text:
            self.controller.open(TextPage(self.controller, self._verb.label, partial(words_help, self._words)))
        elif key == "=" and self._is_attack and not self._words.param_typed_in_full:
            self._open_comparison()
        elif not press_in_words(self._words, key):
            # The key is the first digit of the first roll.
            self._finish_words(REVIEW)
            if self._rolls:
                press_in_rolls(self._rolls, key)

    def _make_monster(self, name: str) -> None:
        count = to_record(AddArguments, self._words.args()).count
        is_plural = count > 1 and not name.endswith("ss")
        open_new_monster_form(self.controller, name.removesuffix("s") if is_plural else name, count)
        self.close()

    def _finish_words(self, key: str) -> None:
        if not self._accept_words():
            return
        if self._verb.rule is None:
            self.controller.run(self._command)
            self._has_applied = True
            self.close()
        else:
            self._begin_rolls(key)

    def _accept_words(self) -> bool:
        """Take what is typed, and return whether the words are complete."""
        words = self._words
        old_focus = words.focus
        words.accept()
        missing = words.first_missing()
        if missing is None:
            # The focus has moved if the typed word was the name of a parameter, which now waits for its value.
            return words.focus is old_focus
        if missing is old_focus and not words.chosen.get(missing.name):
            self._error = _asking_for(missing)
        words.focus = missing
        return False

    def _begin_rolls(self, key: str) -> None:
        rolls = RollsForm(self._rehearsal, self._command, stops_at_every_roll=self._correcting is not None)
        if rolls.trial.refusal and not rolls.trial.steps:
            raise Refusal(rolls.trial.refusal)
        self._rolls = rolls
        if key == ROLL_ALL:
            self._press_in_rolls(rolls, key)
            return
        if rolls.trial.waiting:
            return
        if key == REVIEW or (self._correcting and first_roll(rolls.trial)):
            rolls.index = 0
        elif not self._hides_dice_of(rolls.trial):
            self._apply(rolls)

    def _hides_dice_of(self, trial: Trial) -> bool:
        """Whether the result is kept out of sight while the words are chosen."""
        return self._verb.reviewed and not self._correcting and first_roll(trial) is not None

    def _press_in_rolls(self, rolls: RollsForm, key: str) -> None:
        if key == "enter" or (rolls.asks_if_it_was_the_die and as_latin(key) == "n"):
            is_last = rolls.is_enter_the_last()
            rolls.enter()
            if is_last:
                self._apply(rolls)
        elif key == ROLL_ALL:
            if rolls.roll_the_rest():
                self._apply(rolls)
        elif as_latin(key) == REVIEW:
            rolls.review()
        elif key == "?":
            self.controller.open(TextPage(self.controller, "Typing a roll", rolls_help))
        elif key in ("shift+tab", "up") or (key == "left" and not rolls.edit.text):
            if not rolls.move(-1) and self._verb.params:
                self._rolls = self._tried = None
        else:
            press_in_rolls(rolls, key)

    def _apply(self, rolls: RollsForm) -> None:
        outcome = rolls.trial.outcome
        if outcome is None:
            raise Refusal(rolls.trial.refusal)
        if self._correcting:
            self._correcting.take_outcome(outcome)
        else:
            self.controller.apply(partial(self.controller.session.commit, self._with_picks(outcome)))
            self._clear_marks_used_by(outcome.command)
            self._has_applied = True
        self.close()

    def _with_picks(self, outcome: Outcome[Any]) -> Outcome[Any]:
        actors = to_record(WhoAndTarget, outcome.command.args).who
        picks = self._words.picks()
        return with_picks(outcome, actors[0], picks) if picks and len(actors) == 1 else outcome

    def _clear_marks_used_by(self, command: Command) -> None:
        selection = self.controller.selection
        named = to_record(WhoAndTarget, command.args)
        if tuple(selection.marked) in (named.who, named.target):
            selection.marked = []

    def _open_comparison(self) -> None:
        words = self._words
        words.accept()
        if not words.first_missing():
            title = f"Compare: {words_summary(words)}"
            scene = self._rehearsal.scene()
            self.controller.open(ComparisonPage(self.controller, title, scene, words.args(), self._adopt_args))

    def _adopt_args(self, args: Data) -> None:
        """Whatever the chosen option leaves out is emptied, so that it is not suggested again."""
        self._words.chosen = dict.fromkeys(self._words.args()) | args

    # Drawing

    def hints(self) -> Hints:
        wording = CORRECTING if self._correcting else PLAYING
        if self._rolls:
            return rolls_hints(self._rolls, wording)
        return words_hints(self._words, self._trial_of_words(), wording)

    def _trial_of_words(self) -> Trial | None:
        if self._verb.rule is None or self._verb.reads_another_fight or not self._words.is_complete:
            return None
        command = self._command
        if self._tried is None or self._tried[0] != command:
            self._tried = command, self._rehearsal.trial(command)
        return self._tried[1]

    def named_combatants(self) -> WhoAndTarget:
        return to_record(WhoAndTarget, self._words.args())

    def draw_dock(self, width: int, max_height: int) -> Picture:
        form_height = 3 if max_height >= _TALL_DOCK else 2
        if self._rolls:
            form, trial = draw_rolls(self._rolls, width, form_height + 1, self._error)
            below = result_lines(trial, width, max(max_height - len(form.lines), 1))
        else:
            if self._words.shows_rare_params:
                form_height += 2
            form = draw_words(self._words, width, form_height)
            below = self._lines_below_words(width, max_height - len(form.lines))
        picture = stack_pictures(form, Picture(below))
        has_odds = self._is_attack and self._words.first_missing() is None
        odds = self._odds.shown(self._words.args()) if has_odds else ShownOdds()
        # What the odds leave out stands just above them, but takes no room from the attack itself.
        left_out, figures = odds.for_dock(width, max(max_height - len(picture.lines), 0))
        # A least height keeps the panes from jumping as the prompt fills.
        least_height = min(7 if self._verb.reviewed else 4, max_height)
        lines = [*pad_lines(picture.lines, least_height - len(left_out)), *left_out]
        return Picture(lines, self._title(), figures, picture.spots)

    def _title(self) -> str:
        title = sentence_case(self._verb.label)
        summary = words_summary(self._words) if self._rolls else ""
        if summary:
            title = f"{title}: {summary}"
        return f"Correct: {title}" if self._correcting else title

    def _lines_below_words(self, width: int, room: int) -> list[Line]:
        trial = self._trial_of_words()
        if self._error or trial is None:
            return error_lines(self._words, self._error, width)
        return preview_lines(self._words, trial, self._hides_dice_of(trial), width, room)
