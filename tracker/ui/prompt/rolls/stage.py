"""A prompt's second stage: the rule's questions, answered one by one, with a way back to any of them."""

from contextlib import suppress

from tracker.dice.asks import Answer, Ask, Choice, Roll, Ruling
from tracker.dice.expression import dice
from tracker.dice.occasions import Place
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.play.rehearsal import Rehearsal, Step, Trial
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.prompt.rolls.doubts import may_be_the_die
from tracker.ui.prompt.rolls.typed_answer import read_answer


def can_be_die_or_total(ask: Ask) -> bool:
    return isinstance(ask, Roll) and len(dice(ask.dice).sides) == 1 and bool(ask.bonuses or ask.open_ended)


def switches_roll(ask: Ask, answer: Answer | None) -> bool:
    """Whether the answer names another roll to be made in this one's place."""
    return isinstance(ask, Roll) and ask.switches and answer is not None and bool(answer.word)


class RollsForm:
    def __init__(self, rehearsal: Rehearsal, command: Command, stops_at_every_roll: bool = False) -> None:
        self._rehearsal = rehearsal
        self._command = command
        self._stops_at_every_roll = stops_at_every_roll
        # Tab overrules how a combatant calls its rolls, for this prompt only.
        self._calls_the_die: dict[str, bool] = {}
        # Each of these totals may have been meant as the die, and the GM has not said yet.
        self._doubted: set[Place] = set()
        self.scene = rehearsal.scene()
        self._verb = self.scene.rules.verbs_by_name[command.verb]
        self.edit = LineEdit()
        # This trial has the answers that were entered, but not the one that is being typed.
        self.trial = rehearsal.trial(command)
        self.index = 0
        self._focus_next_open()

    # Reading it

    @property
    def step(self) -> Step | None:
        """The question that has the focus. There is none at the end, where Enter applies the command."""
        return self.trial.steps[self.index] if self.index < len(self.trial.steps) else None

    @property
    def names_no_single_roller(self) -> bool:
        """Whether the command names several combatants or none, so that its title does not say who rolls."""
        named = to_record(WhoAndTarget, self._command.args)
        return self._verb.whole_group or len(named.who) != 1 or len(named.target) > 1

    @property
    def asks_if_it_was_the_die(self) -> bool:
        return self.step is not None and not self.edit.text and self._is_doubted(self.step)

    def _is_doubted(self, step: Step) -> bool:
        return step.place in self._doubted and may_be_the_die(step.ask, step.answer)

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
        """A trial with what is being typed, as soon as that is a whole answer, or with a last choice's default."""
        step, answer = self.step, self.typed_answer()
        if step is None or self.lacks_a_die(answer):
            return self.trial
        if answer:
            return self._rehearsal.trial(self._command, (step.place, answer))
        if step.waiting and isinstance(step.ask, Choice) and step.ask.default:
            trial = self._rehearsal.trial(self._command, (step.place, Answer(step.ask.name, word=step.ask.default)))
            return trial if trial.outcome else self.trial
        return self.trial

    def is_enter_the_last(self) -> bool:
        """The last Enter is the one that answers the last question."""
        step = self.step
        try:
            answer = self.typed_answer()
            trial = self._trial_after_enter(answer)
        except Refusal:
            return False
        if trial is None or trial.outcome is None:
            return False
        if step is None:
            return not any(map(self._is_doubted, trial.steps))
        if answer and may_be_the_die(step.ask, answer):
            return False
        if any(self._is_doubted(each) for each in trial.steps if each.place != step.place):
            return False
        return not (self._passes_over(step, answer) and self._next_roll_in(trial) is not None)

    def _trial_after_enter(self, answer: Answer | None) -> Trial | None:
        """It is None if Enter stops anyway: to wait for a die, or to show the tracker's dice for review."""
        step, shown = self.step, self.preview()
        lacks_a_die = self.lacks_a_die(answer)
        is_left_to_the_tracker = step is not None and step.waiting and answer is None and shown.outcome is None
        if step is None or not (lacks_a_die or is_left_to_the_tracker):
            return shown
        if self._verb.reviewed or self._waits_for_a_die(answer):
            return None
        return self._rehearsal.trial(self._command, (step.place, answer))

    def _waits_for_a_die(self, answer: Answer | None) -> bool:
        """The first Enter waits for the missing die, and a second leaves it to the tracker."""
        return self.lacks_a_die(answer) and not self.edit.text.endswith(" ")

    def _passes_over(self, step: Step, answer: Answer | None) -> bool:
        """Whether Enter leaves an earlier answer as it is."""
        return answer is None and not step.waiting and not self._is_doubted(step)

    def _next_roll_in(self, trial: Trial) -> int | None:
        later = range(self.index + 1, len(trial.steps))
        return next((index for index in later if not isinstance(trial.steps[index].ask, Ruling)), None)

    # Filling it in

    def enter(self) -> None:
        """Take the answer and go on."""
        step, answer = self.step, self.typed_answer()
        if step is None:
            self._focus_next_open()
            return
        if self._waits_for_a_die(answer):
            self.edit.set(f"{self.edit.text} ")
            return
        # Otherwise Enter skips to the next roll that waits.
        goes_to_very_next_roll = self._stops_at_every_roll or self._passes_over(step, answer)
        self._doubted.discard(step.place)
        if answer or step.waiting:
            self._settle(step, answer)
        self._rerun()
        next_roll = self._next_roll_in(self.trial)
        if goes_to_very_next_roll and next_roll is not None and step.place not in self._doubted:
            self.index = next_roll
        else:
            self._focus_next_open()

    def take_as_the_die(self) -> None:
        """The GM says that the doubted total was the die."""
        step = self.step
        if step is None or not isinstance(step.ask, Roll) or step.answer.total is None:
            return
        if can_be_die_or_total(step.ask):
            self._calls_the_die[step.ask.who] = True
            self.edit.set(str(step.answer.total))
            self.enter()
        else:
            self._settle(step, Answer(step.ask.name, faces=(step.answer.total,), typed=True))
            self._rerun()
            self._focus_next_open()

    def answer_with_word(self, word: str) -> None:
        self.edit.set(word)
        if not self.switch_roll():
            self.review()

    def switch_roll(self) -> bool:
        """If the typed word names another roll, go on to that roll. Return whether it does."""
        with suppress(Refusal):
            if self.step and switches_roll(self.step.ask, self.typed_answer()):
                self.move(1)
                return True
        return False

    def focus_the_roll_that_was_shown(self) -> None:
        """A number typed among the words is never for a roll that only the tracker's unseen dice have led to."""
        if any(entry.is_attack for entry in self.trial.log):
            self.index = 0

    def review(self) -> None:
        """Take what is typed, but stop short of applying the command."""
        self._keep_typed_answer()
        self._rerun()
        self._focus_next_open()

    def roll_the_rest(self) -> bool:
        """Return False, and roll nothing, if a total must be asked about first."""
        if self.step and self.asks_if_it_was_the_die:
            self._doubted.discard(self.step.place)
        self.review()
        if self.asks_if_it_was_the_die:
            return False
        self._rehearsal.rolls_everything = True
        self._rerun()
        self._rehearsal.rolls_everything = False
        return True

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

    def toggle_die_or_total(self, roll: Roll) -> None:
        self._calls_the_die[roll.who] = not self.is_typed_as_die(roll)

    def forget_answer(self, step: Step) -> None:
        self._rehearsal.forget(step.place)
        self._rerun()

    def _keep_typed_answer(self) -> None:
        answer = self.typed_answer()
        if self.step and answer:
            self._settle(self.step, answer)

    def _settle(self, step: Step, answer: Answer | None) -> None:
        self._rehearsal.settle(step.place, answer)
        if answer and may_be_the_die(step.ask, answer):
            self._doubted.add(step.place)

    def _rerun(self) -> None:
        self.edit.set("")
        self.trial = self._rehearsal.trial(self._command)

    def _focus_next_open(self) -> None:
        """A doubted total comes first, and then the next question that waits."""
        steps = list(enumerate(self.trial.steps))
        doubted = [index for index, step in steps if self._is_doubted(step)]
        waiting = [index for index, step in steps if step.waiting]
        later = [index for index in waiting if index >= self.index]
        self.index = [*doubted, *later, *waiting, len(steps)][0]
