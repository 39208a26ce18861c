"""A prompt's second stage: the rule's questions, answered one by one, with a way back to any of them."""

from tracker.dice.asks import Answer, Ask, Roll
from tracker.dice.expression import dice
from tracker.model.command import Command
from tracker.play.rehearsal import Rehearsal, Step, Trial
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.prompt.typed_answer import read_answer


def can_be_die_or_total(ask: Ask) -> bool:
    return isinstance(ask, Roll) and len(dice(ask.dice).sides) == 1 and bool(ask.bonuses or ask.open_ended)


class RollsForm:
    def __init__(self, rehearsal: Rehearsal, command: Command) -> None:
        self._rehearsal = rehearsal
        self._command = command
        # Tab overrules how a combatant calls its rolls, for this prompt only.
        self._calls_the_die: dict[str, bool] = {}
        self.scene = rehearsal.scene()
        self.edit = LineEdit()
        # This trial has the answers that were entered, but not the one that is being typed.
        self.trial = rehearsal.trial(command)
        self.index = 0
        self._focus_next_waiting()

    @property
    def step(self) -> Step | None:
        """The question that has the focus. There is none at the end, where Enter applies the command."""
        return self.trial.steps[self.index] if self.index < len(self.trial.steps) else None

    @property
    def is_for_several(self) -> bool:
        verb = self.scene.rules.verbs_by_name[self._command.verb]
        named = to_record(WhoAndTarget, self._command.args)
        return verb.whole_group or len(named.who) > 1 or len(named.target) > 1

    def is_typed_as_die(self, ask: Ask) -> bool:
        if not isinstance(ask, Roll) or not can_be_die_or_total(ask):
            return False
        roller = self.scene.find(ask.who)
        return self._calls_the_die.get(ask.who, roller is not None and roller.calls == "die")

    def typed_answer(self) -> Answer | None:
        step = self.step
        if step is None or not self.edit.text.strip():
            return None
        return read_answer(step.ask, self.edit.text, self.is_typed_as_die(step.ask))

    def lacks_a_die(self, answer: Answer | None) -> bool:
        step = self.step
        if step is None or answer is None or not isinstance(step.ask, Roll):
            return False
        return bool(answer.faces and step.ask.next_die(answer.faces))

    def preview(self) -> Trial:
        """A trial with what is being typed, as soon as that is a whole answer."""
        answer = self.typed_answer()
        if self.step is None or answer is None or self.lacks_a_die(answer):
            return self.trial
        return self._rehearsal.trial(self._command, (self.step.place, answer))

    def enter(self) -> bool:
        """Take the answer and go on. Return whether the preview had already shown all that follows from it."""
        step, answer = self.step, self.typed_answer()
        if step is None:
            return True
        lacks_a_die = self.lacks_a_die(answer)
        if lacks_a_die and not self.edit.text.endswith(" "):
            # The first Enter waits for the missing die, and a second leaves it to the tracker.
            self.edit.set(f"{self.edit.text} ")
            return False
        if answer or step.waiting:
            self._rehearsal.settle(step.place, answer)
        self._rerun()
        self._focus_next_waiting()
        return answer is not None and not lacks_a_die

    def review(self) -> None:
        """Take what is typed, but stop short of applying the command."""
        self._keep_typed_answer()
        self._rerun()
        self._focus_next_waiting()

    def roll_the_rest(self) -> None:
        self._keep_typed_answer()
        self._rehearsal.rolls_everything = True
        self._rerun()
        self._rehearsal.rolls_everything = False

    def move(self, steps: int) -> bool:
        """Move the focus. Return False if that would go back past the first question."""
        self._keep_typed_answer()
        self._rerun()
        if self.index + steps < 0:
            return False
        # The place after the last question can be reached only when none is waiting.
        last_index = len(self.trial.steps) - 1 if self.trial.waiting else len(self.trial.steps)
        self.index = min(self.index + steps, last_index)
        return True

    def press(self, key: str) -> None:
        step = self.step
        if step is None:
            return
        if key == "tab" and isinstance(step.ask, Roll) and can_be_die_or_total(step.ask):
            self._calls_the_die[step.ask.who] = not self.is_typed_as_die(step.ask)
        elif key == "tab":
            self.move(1)
        elif key in ("backspace", "delete") and not self.edit.text:
            self._rehearsal.forget(step.place)
            self._rerun()
        else:
            self.edit.press(key)

    def _keep_typed_answer(self) -> None:
        answer = self.typed_answer()
        if self.step and answer:
            self._rehearsal.settle(self.step.place, answer)

    def _rerun(self) -> None:
        self.edit.set("")
        self.trial = self._rehearsal.trial(self._command)

    def _focus_next_waiting(self) -> None:
        waiting = [index for index, step in enumerate(self.trial.steps) if step.waiting]
        if waiting:
            self.index = next((index for index in waiting if index >= self.index), waiting[0])
        else:
            self.index = len(self.trial.steps)
