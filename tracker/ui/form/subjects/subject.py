"""What a form is about: a sheet, a row or a part of one. It knows the inputs, and what the typed values amount to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.model.types import Data
from tracker.rules.content import Content
from tracker.ui.drawing.spans import Line
from tracker.ui.form.inputs import Entry, Group, Input, Typed, Value
from tracker.ui.state.controller import Controller

# An error under this id belongs to no one input.
WHOLE_FORM = ""
_MOST_REMEMBERED_OUTCOMES = 20

Preview = Callable[[int, int | None], list[Line]]
"""Draws a result at a width. Given a height, it is briefer if that helps it to fit."""


class Outcome(NamedTuple):
    """What the typed values amount to. A value with an error is left out of the result."""

    result: Any
    errors: dict[str, str]
    # These inputs must be filled in. That is no error until the GM tries to save.
    missing: list[str]
    preview: Preview


class Button(NamedTuple):
    key: str
    label: str
    # It is given the result, and the form closes unless it refuses.
    save: Callable[[Any], None]


class Subject(ABC):
    title: str
    # A sheet that exists already is usually opened to change one thing, so its form starts by asking which.
    starts_by_finding = False
    # What has not been typed is only a default, and is drawn faintly.
    shows_defaults = True

    def __init__(self, controller: Controller, typed: Typed) -> None:
        self.controller = controller
        self.rules = controller.session.rules
        self.typed = typed
        self._at_first = dict(typed)
        self._outcomes: dict[str, Outcome] = {}

    @property
    @abstractmethod
    def content(self) -> Content: ...

    @abstractmethod
    def groups(self) -> list[Group]: ...

    @abstractmethod
    def untouched_value(self, input: Input) -> Value: ...

    @abstractmethod
    def work_out(self, typed: Typed) -> Outcome: ...

    @abstractmethod
    def buttons(self) -> list[Button]: ...

    def likely_words(self, input: Input) -> Sequence[str]:
        """The words that the input offers before its others."""
        return ()

    def part_of(self, input: Input, entry: Entry) -> Data | None:
        """The entry as a part that has a form of its own, if it can be one."""
        return entry if isinstance(entry, dict) else None

    def problem_with_part(self, input: Input, part: Data) -> str:
        """The part is tried alone, so that it is not blamed for another entry's mistake."""
        return self.outcome({input.id: [part]}).errors.get(input.id, "")

    def start_of_new_row(self, input: Input) -> Data:
        """The fields that a row starts with when it is made for this input."""
        return {}

    def readings_of(self, input: Input, text: str) -> list[tuple[str, str]]:
        """The entries that a text could mean although it is not offered, each with an explanation."""
        return []

    def inputs(self) -> list[Input]:
        return [each for group in self.groups() for each in group.inputs]

    def value(self, input: Input) -> Value:
        return self.typed[input.id] if input.id in self.typed else self.untouched_value(input)

    @property
    def is_changed(self) -> bool:
        return self.typed != self._at_first

    def outcome(self, changes: Typed | None = None) -> Outcome:
        """The outcome as things stand, or as it would be with these changes."""
        typed = self.typed | (changes or {})
        key = repr(typed)
        if key not in self._outcomes:
            if len(self._outcomes) > _MOST_REMEMBERED_OUTCOMES:
                self._outcomes.clear()
            self._outcomes[key] = self.work_out(typed)
        return self._outcomes[key]

    def follow_library(self) -> None:
        """Forget what was worked out before the library changed."""
        self._outcomes.clear()
