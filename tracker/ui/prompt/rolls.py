"""A prompt's second stage: the rule's questions, answered one by one, with a way back to any of them."""

import re

from attrs import evolve

from tracker.commands.values import bounded_number
from tracker.dice.asks import Answer, Ask, Roll
from tracker.dice.expression import dice
from tracker.dice.sources import fitted
from tracker.errors import Refusal
from tracker.model.command import Command
from tracker.play.rehearsal import Rehearsal, Step, Trial
from tracker.ui.drawing.line_edit import LineEdit

_TOTAL_WITH_DIE = re.compile(r"(\d+)\s*([fn])\s*(\d+)")


def can_be_die_or_total(ask: Ask) -> bool:
    return isinstance(ask, Roll) and len(dice(ask.dice).sides) == 1 and bool(ask.bonuses or ask.open_ended)


def read_answer(ask: Ask, text: str, as_die: bool) -> Answer:
    """`23`; several numbers are the dice; `6f7` is a total with its fumble die, `23n19` with its natural roll."""
    text = text.strip().lower()
    if both := _TOTAL_WITH_DIE.fullmatch(text):
        total, die = bounded_number(ask.name, both[1]), bounded_number(ask.name, both[3])
        answer = Answer(ask.name, total, fumble=die * (both[2] == "f"), natural=die * (both[2] == "n"))
    elif text[:1].isdigit() or text[:1] == "-":
        numbers = tuple(bounded_number(ask.name, each) for each in re.split(r"[\s,+]+", text.rstrip(",+fn ")))
        are_faces = isinstance(ask, Roll) and (as_die or len(numbers) > 1)
        answer = Answer(ask.name, faces=numbers) if are_faces else Answer(ask.name, numbers[0])
    else:
        answer = Answer(ask.name, word=text)
    answer, spare = fitted(ask, evolve(answer, typed=True))
    if spare:
        raise Refusal(f"That is more dice than this roll has: {' '.join(map(str, spare))} left over.")
    return answer


class RollsForm:
    def __init__(self, rehearsal: Rehearsal, command: Command) -> None:
        self._rehearsal, self._command = rehearsal, command
        self.scene = rehearsal.scene()
        self.edit = LineEdit()
        self._as_die: dict[str, bool] = {}
        self._settled = rehearsal.trial(command)
        self.at = 0
        self._focus_next_waiting()

    @property
    def step(self) -> Step | None:
        """None at the end, where Enter applies."""
        return self._settled.steps[self.at] if self.at < len(self._settled.steps) else None

    @property
    def is_for_several(self) -> bool:
        return self._command.verb == "group" or any(
            len(self._command.args.get(name, ())) > 1 for name in ("who", "target")
        )

    @property
    def settled(self) -> Trial:
        return self._settled

    def as_die(self, ask: Ask) -> bool:
        if not isinstance(ask, Roll) or not can_be_die_or_total(ask):
            return False
        who = self.scene.find(ask.who)
        return self._as_die.get(ask.who, who is not None and who.calls == "die")

    def typed(self) -> Answer | None:
        step = self.step
        return read_answer(step.ask, self.edit.text, self.as_die(step.ask)) if step and self.edit.text.strip() else None

    def lacks_a_die(self, answer: Answer) -> bool:
        step = self.step
        return bool(step and isinstance(step.ask, Roll) and answer.faces and step.ask.next_die(answer.faces))

    def preview(self) -> Trial:
        """With what is being typed, as soon as that is a whole answer."""
        answer = self.typed()
        if self.step is None or answer is None or self.lacks_a_die(answer):
            return self._settled
        return self._rehearsal.trial(self._command, (self.step.slot, answer))

    def enter(self) -> bool:
        """Returns whether all that now follows was on the screen already."""
        step, answer = self.step, self.typed()
        if step is None:
            return True
        if answer and self.lacks_a_die(answer) and not self.edit.text.endswith(" "):
            self.edit.set(f"{self.edit.text} ")
            return False
        was_shown = answer is not None and not self.lacks_a_die(answer)
        if answer or step.waiting:
            self._rehearsal.settle(step.slot, answer)
        self._rerun()
        self._focus_next_waiting()
        return was_shown

    def review(self) -> None:
        """Takes what is typed, and stops short of applying."""
        self._keep_typing()
        self._rerun()
        self._focus_next_waiting()

    def roll_the_rest(self) -> None:
        self._keep_typing()
        self._rehearsal.rolls_everything = True
        self._rerun()
        self._rehearsal.rolls_everything = False

    def move(self, steps: int) -> bool:
        """False when it would go back past the first."""
        self._keep_typing()
        self._rerun()
        if self.at + steps < 0:
            return False
        self.at = min(self.at + steps, len(self._settled.steps) - bool(self._settled.waiting))
        return True

    def press(self, key: str) -> None:
        step = self.step
        if step is None:
            return
        if key == "tab" and isinstance(step.ask, Roll) and can_be_die_or_total(step.ask):
            self._as_die[step.ask.who] = not self.as_die(step.ask)
        elif key == "tab":
            self.move(1)
        elif key in ("backspace", "delete") and not self.edit.text:
            self._rehearsal.forget(step.slot)
            self._rerun()
        else:
            self.edit.press(key)

    def _keep_typing(self) -> None:
        if self.step and (answer := self.typed()):
            self._rehearsal.settle(self.step.slot, answer)

    def _rerun(self) -> None:
        self.edit.set("")
        self._settled = self._rehearsal.trial(self._command)

    def _focus_next_waiting(self) -> None:
        waiting = [at for at, step in enumerate(self._settled.steps) if step.waiting]
        self.at = next((at for at in waiting if at >= self.at), waiting[0]) if waiting else len(self._settled.steps)
