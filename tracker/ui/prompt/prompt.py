"""The docked prompt of any command: first its words, then its rolls. Nothing is applied until the end."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.types import Data
from tracker.play.rehearsal import Rehearsal, Trial
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.perform import Outcome
from tracker.rules.ruleset import Param, Verb
from tracker.text import sentence_case
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Line, Picture, clip_text, join_with_dots, pad_lines, wrap_line
from tracker.ui.prompt.draw_result import result_lines
from tracker.ui.prompt.draw_rolls import roll_formula, rolls_lines
from tracker.ui.prompt.draw_words import words_lines, words_summary
from tracker.ui.prompt.help import rolls_help, words_help
from tracker.ui.prompt.odds import ComparisonPage, OddsLine, ShownOdds
from tracker.ui.prompt.rolls import RollsForm, can_be_die_or_total
from tracker.ui.prompt.word_keys import press_in_words
from tracker.ui.prompt.words import WordsForm
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.text_page import TextPage

_ROLL_ALL = "!"
_REVIEW = ">"
_TALL_DOCK = 10
_MOST_ERROR_LINES = 3
_MOST_PREVIEW_LINES = 4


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


def _asking_for(missing: Param, label: str) -> str:
    if missing.kind == "who":
        return "Name a combatant."
    # A label such as `what` is a question, and takes no article.
    return f"Choose {label} first." if label in ("what", "where") else f"Choose the {label} first."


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
        self._words = WordsForm(self._rehearsal.scene(), controller.selection, verb, given or {}, suggests)
        # The prompt is in its second stage while it has this form.
        self._rolls: RollsForm | None = None
        self._odds = OddsLine(controller, self._rehearsal.scene)
        self._error = ""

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
        self._error = ""
        try:
            if self._rolls:
                self._press_in_rolls(self._rolls, key)
            else:
                self._press_in_words(key)
        except Refusal as refusal:
            self._error = str(refusal)
            self._edit.select_all()

    def paste(self, text: str) -> None:
        self._edit.insert(text.strip())

    def _press_in_words(self, key: str) -> None:
        is_free_text = self._words.focus.kind == "text"
        if key == "enter" or (key in (_ROLL_ALL, _REVIEW) and not is_free_text):
            self._finish_words(key)
        elif key == "?" and not is_free_text:
            self.controller.open(TextPage(self.controller, self._verb.label, partial(words_help, self._words)))
        elif key == "=" and self._is_attack:
            self._open_comparison()
        elif not press_in_words(self._words, key):
            # The key is the first digit of the first roll.
            self._finish_words(_REVIEW)
            if self._rolls:
                self._rolls.press(key)

    def _finish_words(self, key: str) -> None:
        if not self._accept_words():
            return
        if self._verb.rule is None:
            self.controller.run(self._command)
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
            self._error = _asking_for(missing, words.label(missing))
        words.focus = missing
        return False

    def _begin_rolls(self, key: str) -> None:
        rolls = RollsForm(self._rehearsal, self._command)
        if rolls.trial.refusal and not rolls.trial.steps:
            raise Refusal(rolls.trial.refusal)
        self._rolls = rolls
        if key == _ROLL_ALL:
            self._press_in_rolls(rolls, key)
            return
        if rolls.trial.waiting:
            return
        has_dice = _first_roll(rolls.trial) is not None
        if key == _REVIEW or (self._correcting and has_dice):
            rolls.index = 0
        elif not (self._verb.reviewed and has_dice):
            self._apply(rolls)

    def _press_in_rolls(self, rolls: RollsForm, key: str) -> None:
        text = rolls.edit.text
        if key == "enter":
            was_previewed = rolls.enter()
            if rolls.step is None and (was_previewed or not self._verb.reviewed):
                self._apply(rolls)
        elif key == _ROLL_ALL:
            rolls.roll_the_rest()
            self._apply(rolls)
        elif key == _REVIEW:
            rolls.review()
        elif key == "?":
            self.controller.open(TextPage(self.controller, "Typing a roll", rolls_help))
        elif key in ("shift+tab", "up") or (key == "left" and not text):
            if not rolls.move(-1) and self._verb.params:
                self._rolls = None
        # The `v` of `23v19` goes on from one roll to the next.
        elif key == "down" or (key == "right" and not text) or (key == "v" and text[-1:].isdigit()):
            rolls.move(1)
        else:
            rolls.press(key)

    def _apply(self, rolls: RollsForm) -> None:
        outcome = rolls.trial.outcome
        if outcome is None:
            raise Refusal(rolls.trial.refusal)
        if self._correcting:
            self._correcting.take_outcome(outcome)
        else:
            self.controller.apply(partial(self.controller.session.commit, outcome))
            self._clear_marks_used_by(outcome.command)
        self.close()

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
        return _rolls_hints(self._rolls) if self._rolls else self._words_hints()

    def _words_hints(self) -> Hints:
        if self._verb.reviewed:
            hints = [("Enter", "roll"), (_ROLL_ALL, "roll all")]
        else:
            hints = [("Enter", "apply"), (_REVIEW, "type its rolls")]
        hints += [("Tab", "next field"), ("↑↓", "choose")]
        if self._is_attack:
            hints.append(("=", "compare"))
        return [*hints, ("?", "help"), ("Esc", "cancel")]

    def named_combatants(self) -> WhoAndTarget:
        return to_record(WhoAndTarget, self._words.args())

    def draw_dock(self, width: int, max_height: int) -> Picture:
        form_height = 3 if max_height >= _TALL_DOCK else 2
        if self._rolls:
            lines, trial = rolls_lines(self._rolls, width, form_height + 1, self._error)
            lines += result_lines(trial, width, max(max_height - len(lines), 1))
        else:
            if self._verb.form == "new sheet":
                form_height += 1
            lines = words_lines(self._words, width, form_height)
            lines += self._lines_below_words(width, max_height - len(lines))
        has_odds = self._is_attack and self._words.first_missing() is None
        odds = self._odds.shown(self._words.args()) if has_odds else ShownOdds()
        # What the odds leave out stands just above them, but takes no room from the attack itself.
        left_out, figures = odds.for_dock(width, max(max_height - len(lines), 0))
        # A least height keeps the panes from jumping as the prompt fills.
        least_height = min(7 if self._verb.reviewed else 4, max_height)
        return Picture([*pad_lines(lines, least_height - len(left_out)), *left_out], self._title(), figures)

    def _title(self) -> str:
        title = sentence_case(self._verb.label)
        summary = words_summary(self._words) if self._rolls else ""
        if summary:
            title = f"{title}: {summary}"
        return f"Correct: {title}" if self._correcting else title

    def _lines_below_words(self, width: int, room: int) -> list[Line]:
        if self._error:
            return wrap_line([(self._error, "bad")], width)[:_MOST_ERROR_LINES]
        if self._words.first_missing() or self._verb.rule is None or self._verb.reads_another_fight:
            return []
        height = max(min(room, _MOST_PREVIEW_LINES), 1)
        return self._preview_lines(width, height)[:height]

    def _preview_lines(self, width: int, height: int) -> list[Line]:
        """Show the result as the words stand or, where dice decide it, what the first roll is made of."""
        trial = self._rehearsal.trial(self._command)
        roll = _first_roll(trial)
        if roll and self._verb.reviewed and not self._correcting:
            return wrap_line(
                [(f"{roll.purpose}: ", "muted"), (join_with_dots(roll_formula(roll), roll.hint), "")], width
            )
        lines = result_lines(trial, width, height)
        if trial.waiting:
            lines.append([(clip_text(f"then: {trial.waiting[0].ask.purpose}", width), "muted")])
        return lines


def _first_roll(trial: Trial) -> Roll | None:
    return next((step.ask for step in trial.steps if isinstance(step.ask, Roll)), None)


def _rolls_hints(rolls: RollsForm) -> Hints:
    hints = [("Enter", _what_enter_does(rolls))]
    if rolls.step and can_be_die_or_total(rolls.step.ask):
        hints.append(("Tab", "die/total"))
    return [*hints, ("Shift+Tab", "back"), (_ROLL_ALL, "roll the rest"), ("Esc", "cancel")]


def _what_enter_does(rolls: RollsForm) -> str:
    step = rolls.step
    if step is None:
        return "apply"
    if rolls.edit.text or not step.waiting:
        return "accept"
    return "roll it" if isinstance(step.ask, Roll) else "take the default"
