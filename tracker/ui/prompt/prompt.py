"""The docked prompt of any command: first its words, then its rolls. Nothing is applied until the end."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.play.rehearsal import Rehearsal, Trial
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.common.roster import AddArguments
from tracker.rules.perform import Outcome
from tracker.rules.ruleset import Param, Verb
from tracker.text import inert, sentence_case
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.drawing.spans import Picture
from tracker.ui.form.opening import open_new_monster_form
from tracker.ui.prompt.clicks import click_in_rolls, click_in_words
from tracker.ui.prompt.drawing.dock import draw_rolls_stage, draw_words_stage, with_odds
from tracker.ui.prompt.drawing.preview import first_roll
from tracker.ui.prompt.drawing.words import words_summary
from tracker.ui.prompt.help import rolls_help, words_help
from tracker.ui.prompt.hints import PLAYING, REVIEW, ROLL_ALL, rolls_hints, words_hints
from tracker.ui.prompt.latin import as_latin
from tracker.ui.prompt.odds.comparison import ComparisonPage
from tracker.ui.prompt.odds.exact import OddsLine, ShownOdds
from tracker.ui.prompt.odds.sampled import DockOdds, SampledOddsLine
from tracker.ui.prompt.rolls.keys import press_in_rolls
from tracker.ui.prompt.rolls.stage import RollsForm
from tracker.ui.prompt.words.keys import press_in_words
from tracker.ui.prompt.words.memory import with_picks
from tracker.ui.prompt.words.stage import AmbiguousWord, WordsForm
from tracker.ui.prompt.words.suggestions import Suggestions
from tracker.ui.prompt.words.units import counts_time
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.text_page import TextPage

_MOST_PASTED_KEYS = 100


def run_or_ask(controller: Controller, verb: Verb, args: Data) -> None:
    """Apply a command whose words are all known. A prompt opens only if the rule has something to ask."""
    Prompt(controller, verb, args, suggests=False).skip_words()


def _asking_for(missing: Param) -> str:
    return "Name a combatant." if missing.kind == "who" else f"{sentence_case(missing.label)} is still empty."


class Prompt(Mode):
    wording = PLAYING
    is_correction = False

    def __init__(
        self,
        controller: Controller,
        verb: Verb,
        given: Data | None = None,
        suggests: bool = True,
        rehearsal: Rehearsal | None = None,
    ) -> None:
        super().__init__(controller)
        self._verb = verb
        self._rehearsal = rehearsal or Rehearsal(controller.session)
        scene = self._rehearsal.scene()
        suggestions = Suggestions(controller.session, scene, controller.selection, verb) if suggests else None
        self._words = WordsForm(scene, verb, given or {}, suggestions)
        # The preview and the footer share the latest trial of the words.
        self._tried: tuple[Command, Trial] | None = None
        # The prompt is in its second stage while it has this form.
        self._rolls: RollsForm | None = None
        self._odds = OddsLine(controller, self._rehearsal.scene)
        self._sampled_odds = SampledOddsLine(controller, self._rehearsal.scene, lambda: self in controller.modes)
        self._error = ""
        self._has_applied = False
        # The dock grows as it must and never shrinks, so that the panes do not jump to and fro.
        self._tallest = 0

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
        keys = inert(text.strip()[:_MOST_PASTED_KEYS])
        if self._rolls:
            # Among the rolls, a comma or a `v` moves on, whether it is typed or pasted.
            for key in keys:
                self._show_refusal_of(partial(press_in_rolls, self._rolls, key))
        elif (self._words.focus.is_a_sheet or counts_time(self._words.focus)) and keys[:1].isdigit():
            # In `3 drowners` and `2 hours`, the number and the word are two things.
            for key in keys:
                self._show_refusal_of(partial(press_in_words, self._words, key))
        else:
            self._edit.insert(text.strip())

    def _show_refusal_of(self, change: Callable[[], object]) -> None:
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
        elif key == "=" and self._verb.sampled and not (is_free_text or self._words.param_typed_in_full):
            self._open_sampled_odds()
        elif not press_in_words(self._words, key):
            # The key is the first digit of the first roll.
            self._finish_words(REVIEW)
            if self._rolls:
                self._rolls.focus_the_roll_that_was_shown()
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
        if words.complete_name():
            return False
        old_focus, names_a_param = words.focus, words.is_naming_a_param
        words.accept()
        missing = words.first_missing()
        if missing is None:
            # A parameter that was named now waits for its value.
            return not names_a_param
        if missing is old_focus and not words.arguments.chosen.get(missing.name):
            self._error = _asking_for(missing)
        words.focus = missing
        return False

    def _begin_rolls(self, key: str) -> None:
        rolls = RollsForm(self._rehearsal, self._command, stops_at_every_roll=self.is_correction)
        if rolls.trial.refusal and not rolls.trial.steps:
            raise Refusal(rolls.trial.refusal)
        self._rolls = rolls
        if key == ROLL_ALL:
            self._press_in_rolls(rolls, key)
            return
        if rolls.trial.waiting:
            return
        if key == REVIEW or (self.is_correction and first_roll(rolls.trial)):
            rolls.index = 0
        elif not self._hides_dice_of(rolls.trial):
            self._apply(rolls)

    def _hides_dice_of(self, trial: Trial) -> bool:
        """Whether the result is kept out of sight while the words are chosen."""
        return self._verb.reviewed and not self.is_correction and first_roll(trial) is not None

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
        if rolls.trial.outcome is None:
            raise Refusal(rolls.trial.refusal)
        self.take_outcome(rolls.trial.outcome)
        self.close()

    def take_outcome(self, outcome: Outcome[Any]) -> None:
        outcome = with_picks(outcome, self._words.arguments.picks())
        self.controller.apply(partial(self.controller.session.commit, outcome))
        self._has_applied = True
        selection = self.controller.selection
        named = to_record(WhoAndTarget, outcome.command.args)
        if tuple(selection.marked) in (named.who, named.target):
            selection.marked = []

    def _open_comparison(self) -> None:
        words = self._words
        words.accept()
        if not words.first_missing():
            title = f"Compare: {words_summary(words)}"
            scene = self._rehearsal.scene()
            self.controller.open(ComparisonPage(self.controller, title, scene, words.args(), self._adopt_args))

    def _open_sampled_odds(self) -> None:
        words = self._words
        words.accept()
        if not words.first_missing():
            lines = partial(self._sampled_odds.page_lines, self._command)
            self.controller.open(TextPage(self.controller, f"Odds: {words_summary(words)}", lines))

    def _adopt_args(self, args: Data) -> None:
        """Whatever the chosen option leaves out is emptied, so that it is not suggested again."""
        self._words.arguments.chosen = dict.fromkeys(self._words.args()) | args

    # Drawing

    def hints(self) -> Hints:
        if self._rolls:
            return rolls_hints(self._rolls, self.wording)
        return words_hints(self._words, self._trial_of_words(), self.wording)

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
        if self._rolls:
            picture = draw_rolls_stage(self._rolls, self._error, width, max_height)
        else:
            trial = self._trial_of_words()
            hides_dice = trial is not None and self._hides_dice_of(trial)
            picture = draw_words_stage(self._words, trial, hides_dice, self._error, width, max_height)
        picture = with_odds(picture, self._shown_odds(), width, self._tallest, max_height)
        self._tallest = len(picture.lines)
        return picture._replace(title=self.title())

    def _shown_odds(self) -> DockOdds:
        if not (self._is_attack or self._verb.sampled) or self._words.first_missing():
            return ShownOdds()
        return self._odds.shown(self._words.args()) if self._is_attack else self._sampled_odds.shown(self._command)

    def title(self) -> str:
        title = sentence_case(self._verb.label)
        summary = words_summary(self._words) if self._rolls else ""
        return f"{title}: {summary}" if summary else title
