"""Correcting a past action: its prompt once more, and the page that shows what would change."""

from collections.abc import Callable
from typing import Any

from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.play import corrections
from tracker.play.rehearsal import Rehearsal
from tracker.play.session import Done
from tracker.rules.perform import Outcome
from tracker.text import counted, sentence_case
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.panes.log.full_lines import entry_lines
from tracker.ui.prompt.hints import CORRECTING
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.text_page import TextPage


def correct_action(controller: Controller, depth: int, command: Command | None) -> None:
    """The depth counts back from the latest action."""
    fight_before = corrections.fight_before(controller.session, depth)
    if command is None or not (command.args or command.answers):
        raise Refusal("This has no roll or word to correct; x strikes it out.")
    prompt = _CorrectionPrompt(controller, depth, command, Rehearsal(controller.session, fight_before, command))
    controller.open(prompt)
    if not command.args:
        # There are no words to correct, so the prompt goes straight to the rolls.
        prompt.press("enter")


def strike_out_action(controller: Controller, depth: int) -> None:
    controller.open(CorrectionPage(controller, corrections.correction(controller.session, depth, None)))


class _CorrectionPrompt(Prompt):
    wording = CORRECTING
    is_correction = True

    def __init__(self, controller: Controller, depth: int, command: Command, rehearsal: Rehearsal) -> None:
        verb = controller.session.rules.verbs_by_name[command.verb]
        super().__init__(controller, verb, command.args, suggests=False, rehearsal=rehearsal)
        self._depth = depth

    def take_outcome(self, outcome: Outcome[Any]) -> None:
        correction = corrections.correction(self.controller.session, self._depth, outcome)
        has_next_roll = self._rolls is not None and self._rolls.step is not None
        self.controller.open(CorrectionPage(self.controller, correction, self._go_on if has_next_roll else None))

    def _go_on(self, key: str) -> None:
        self.controller.open(self)
        if key.isdigit():
            self.press(key)

    def title(self) -> str:
        return f"Correct: {super().title()}"


class CorrectionPage(TextPage):
    def __init__(
        self,
        controller: Controller,
        correction: corrections.Correction,
        to_next_roll: Callable[[str], None] | None = None,
    ) -> None:
        """If a roll follows the one that was corrected, `to_next_roll` takes the key that goes on to it."""
        super().__init__(controller, sentence_case(correction.line))
        self._correction = correction
        self._to_next_roll = to_next_roll
        self._fight_when_opened = controller.session.fight

    def lines(self, width: int) -> list[Line]:
        later = counted(self._correction.replaces - 1, "later action")
        lines: list[Line] = [[(f"Nothing is changed yet. With {later} run again, the differences are:", "muted")]]
        for text in self._correction.differences or ["None: the fight ends up the same."]:
            lines += wrap_line([(f"  {text}", "bold")], width, 4)
        log = [entry for action in self._correction.actions for entry in action.log]
        if log:
            lines += [[], [("The log would then read:", "muted")], *entry_lines(log, width)]
        return lines

    def press(self, key: str) -> None:
        if key == "enter":
            self._accept()
        elif self._to_next_roll and (key == "tab" or key.isdigit()):
            self.close()
            self._to_next_roll(key)
        else:
            super().press(key)

    def _accept(self) -> None:
        self.controller.close_all()
        if self.controller.session.fight is not self._fight_when_opened:
            raise Refusal("The fight has changed meanwhile; make the correction again.")
        self.controller.apply(self._apply)
        self.controller.expect_spare_enter()

    def _apply(self) -> Done:
        corrections.apply_correction(self.controller.session, self._correction)
        return Done(message=f"Done: {self._correction.line}. u takes it back.")

    def hints(self) -> Hints:
        going_on = [("Tab", "correct the next roll")] if self._to_next_roll else []
        return [("Enter", "apply as one step"), *going_on, ("↑↓", "scroll"), ("Esc", "leave it as it was")]
