"""The docked prompt of any command: first its words, then its rolls. Nothing is applied until the end."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.model.fight import Fight
from tracker.model.types import Data
from tracker.play.rehearsal import Rehearsal
from tracker.rules.perform import Outcome
from tracker.rules.ruleset import Verb
from tracker.text import sentence_case
from tracker.ui.drawing.spans import Line, Picture, clipped, labelled, wrapped
from tracker.ui.prompt import drawing
from tracker.ui.prompt.help import HOW_TO_ROLL, words_help
from tracker.ui.prompt.odds import Comparison, OddsLine
from tracker.ui.prompt.rolls import RollsForm, can_be_die_or_total
from tracker.ui.prompt.word_keys import press_in_words
from tracker.ui.prompt.words import WordsForm
from tracker.ui.state.controller import Controller, Hints, Mode
from tracker.ui.widgets.lists import Reader


class Prompt(Mode):
    def __init__(
        self,
        controller: Controller,
        verb: Verb,
        given: Data | None = None,
        correcting: tuple[Fight[Any], Command, Callable[[Outcome[Any]], None]] | None = None,
    ) -> None:
        """A correction starts from the fight as it was and the recorded command, and hands its outcome on."""
        super().__init__(controller)
        fight, recorded = correcting[:2] if correcting else (None, None)
        self._hand_on = correcting[2] if correcting else None
        self._verb = verb
        self._rehearsal = Rehearsal(controller.session, fight, recorded.answers if recorded else ())
        given = recorded.args if recorded else given or {}
        self._words = WordsForm(self._rehearsal.scene(), controller.selection, verb, given, suggests=recorded is None)
        self._rolls: RollsForm | None = None
        self._odds = OddsLine(controller, self._rehearsal.scene)
        self._error = ""

    @classmethod
    def at_once(cls, controller: Controller, verb: Verb, args: Data) -> None:
        """Applies the command, and stays open only if it has something to ask."""
        prompt = cls(controller, verb, args)
        prompt._words = WordsForm(prompt._words.scene, controller.selection, verb, args, suggests=False)
        prompt._rolls = RollsForm(prompt._rehearsal, prompt._command)
        if prompt._rolls.settled.waiting:
            controller.open(prompt)
        else:
            prompt._apply(prompt._rolls)

    @property
    def _command(self) -> Command:
        return Command(self._verb.name, self._words.args())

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
            (self._rolls or self._words).edit.select_all()

    def paste(self, text: str) -> None:
        (self._rolls or self._words).edit.insert(text.strip())

    def _press_in_words(self, key: str) -> None:
        is_text = self._words.focus.kind == "text"
        if key == "enter" or (key in ("!", ">") and not is_text):
            self._begin_rolls(key)
        elif key == "?" and not is_text:
            self.controller.open(Reader(self.controller, self._verb.label, partial(words_help, self._words)))
        elif key == "=" and self._verb.name == "attack":
            self._compare()
        elif not press_in_words(self._words, key) and (rolls := self._begin_rolls(">")):
            rolls.press(key)

    def _begin_rolls(self, key: str) -> RollsForm | None:
        words, focus = self._words, self._words.focus
        words.accept()
        if missing := words.missing():
            if missing is focus and not words.chosen.get(focus.name):
                self._error = (
                    f"Choose the {words.label(missing)} first." if missing.kind != "who" else "Name a combatant."
                )
            words.focus = missing
        if missing or words.focus is not focus:
            return None
        if self._verb.rule is None:
            self.controller.do(partial(self.controller.session.run, self._command))
            self.close()
            return None
        rolls = RollsForm(self._rehearsal, self._command)
        if rolls.settled.refusal and not rolls.settled.steps:
            raise Refusal(rolls.settled.refusal)
        self._rolls = rolls
        has_dice = any(isinstance(step.ask, Roll) for step in rolls.settled.steps)
        if key == "!":
            self._press_in_rolls(rolls, key)
        elif (key == ">" or (self._hand_on and has_dice)) and not rolls.settled.waiting:
            rolls.at = 0
        elif key == "enter" and not rolls.settled.waiting and not (self._verb.reviewed and has_dice):
            self._apply(rolls)
        return rolls

    def _press_in_rolls(self, rolls: RollsForm, key: str) -> None:
        if key == "enter":
            was_shown = rolls.enter()
            if rolls.step is None and (was_shown or not self._verb.reviewed):
                self._apply(rolls)
        elif key == "!":
            rolls.roll_the_rest()
            self._apply(rolls)
        elif key == ">":
            rolls.review()
        elif key == "?":
            self.controller.open(
                Reader(self.controller, "Typing a roll", lambda width: labelled(HOW_TO_ROLL, width, "key"))
            )
        elif key in ("shift+tab", "up") or (key == "left" and not rolls.edit.text):
            if not rolls.move(-1) and self._verb.params:
                self._rolls = None
        elif (
            key == "down" or (key == "right" and not rolls.edit.text) or (key == "v" and rolls.edit.text[-1:].isdigit())
        ):
            rolls.move(1)
        else:
            rolls.press(key)

    def _apply(self, rolls: RollsForm) -> None:
        outcome = rolls.settled.outcome
        if outcome is None:
            raise Refusal(rolls.settled.refusal)
        if self._hand_on:
            self._hand_on(outcome)
        else:
            self.controller.do(partial(self.controller.session.commit, outcome))
            if any(outcome.command.args.get(name) == self.controller.selection.marked for name in ("who", "target")):
                self.controller.selection.marked = []
        self.close()

    def _compare(self) -> None:
        def adopt(args: Data) -> None:
            self._words.chosen = dict.fromkeys(self._words.args()) | args

        self._words.accept()
        if not self._words.missing():
            title = f"Compare: {drawing.summary(self._words)}"
            self.controller.open(Comparison(self.controller, title, self._rehearsal.scene(), self._words.args(), adopt))

    # Drawing

    def hints(self) -> Hints:
        if self._rolls is None:
            compare = [("=", "compare")] if self._verb.name == "attack" else []
            go = (
                [("Enter", "roll"), ("!", "roll all")]
                if self._verb.reviewed
                else [("Enter", "apply"), (">", "type its rolls")]
            )
            return [*go, ("Tab", "next field"), ("↑↓", "choose"), *compare, ("?", "help"), ("Esc", "cancel")]
        step = self._rolls.step
        left_empty = "roll it" if step and isinstance(step.ask, Roll) else "take the default"
        enter = "apply" if step is None else "accept" if self._rolls.edit.text or not step.waiting else left_empty
        toggle = [("Tab", "die/total")] if step and can_be_die_or_total(step.ask) else []
        return [("Enter", enter), *toggle, ("Shift+Tab", "back"), ("!", "roll the rest"), ("Esc", "cancel")]

    def dock(self, width: int, most: int) -> Picture:
        form_rows, title = 3 if most > 9 else 2, self._verb.label
        is_whole = self._words.missing() is None
        if self._rolls:
            lines, trial = drawing.rolls_lines(self._rolls, width, form_rows + 1, self._error)
            result = drawing.result_lines(trial, width, max(most - len(lines), 1))
            title = ": ".join(filter(None, (title, drawing.summary(self._words))))
        else:
            lines = drawing.words_lines(self._words, width, form_rows + (self._verb.name == "create"))
            result = self._foreseen(width, max(min(most - len(lines), 4), 1)) if is_whole else []
        lines += wrapped([(self._error, "bad")], width)[:3] if self._error and not self._rolls else result
        least = min(7 if self._verb.reviewed else 4, most)
        odds = self._odds.text(self._words.args()) if self._verb.name == "attack" and is_whole else ""
        title = f"{'Correct: ' * bool(self._hand_on)}{sentence_case(title)}"
        return Picture(lines + [[]] * (least - len(lines)), title, odds)

    def _foreseen(self, width: int, rows: int) -> list[Line]:
        """The result as the words stand; or, where dice decide it, what the first roll is made of."""
        if self._verb.rule is None or self._verb.name == "bring":
            return []
        trial = self._rehearsal.trial(self._command)
        first = next((step.ask for step in trial.steps if isinstance(step.ask, Roll)), None)
        if self._verb.reviewed and first and not self._hand_on:
            return wrapped(
                [(f"{first.purpose}: ", "muted"), (" · ".join(filter(None, (drawing.formula(first), first.hint))), "")],
                width,
            )[:rows]
        lines = drawing.result_lines(trial, width, rows)
        then = [[(clipped(f"then: {step.ask.purpose}", width), "muted")] for step in trial.waiting[:1]]
        return (lines + then)[:rows]
