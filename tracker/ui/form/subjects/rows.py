"""A row of the library in the form: a spell, a weapon, an effect or any other kind."""

from collections.abc import Callable
from functools import cached_property

from tracker.errors import Refusal
from tracker.model.plain import from_plain
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.storage.library.entries import LibraryEntry
from tracker.text import spaced
from tracker.ui.drawing.spans import Line
from tracker.ui.form.inputs import Input, Typed
from tracker.ui.form.subjects.previews import content_with, row_lines
from tracker.ui.form.subjects.records import RecordSubject, as_plain
from tracker.ui.form.subjects.saving import save_entry
from tracker.ui.form.subjects.subject import Button, Outcome
from tracker.ui.state.controller import Controller


class RowSubject(RecordSubject):
    def __init__(
        self, controller: Controller, kind: type[Row], data: Data, when_saved: Callable[[str], None] | None = None
    ) -> None:
        """Data with an id is a row to edit, and any other starts a new one. `when_saved` is given the row's id."""
        super().__init__(controller, kind, data)
        self._kind = kind
        self._when_saved = when_saved
        self.title = f"Library: {data.get('name') or spaced(self.kept_id)}" if self.kept_id else f"New {self.noun}"

    @cached_property
    def content(self) -> Content:
        return self.controller.session.library.content()

    def follow_library(self) -> None:
        super().follow_library()
        self.content = self.controller.session.library.content()

    def work_out(self, typed: Typed) -> Outcome:
        outcome = super().work_out(typed)
        field = "id" if typed.get("id") else "name"
        namesake = None if self.kept_id else self.content.find(self._kind, str(typed.get(field, "")))
        if namesake:
            outcome.errors[field] = f"{namesake.title} is among the {self._kind.KIND} already. Choose another name."
        return outcome

    def problem_with(self, data: Data) -> str:
        row = from_plain(self._kind, data)
        return self._unknown_name_in(row) or row.problem()

    def problem_with_part(self, input: Input, part: Data) -> str:
        """A part that needs another field of the row must not be held up, since that field is typed outside it."""
        data = self.outcome({input.id: []}).result
        if data is None:
            return ""
        return self._unknown_name_in(from_plain(self._kind, data | {input.id: as_plain(input.shape, [part])}))

    def _unknown_name_in(self, row: Row) -> str:
        try:
            self.rules.check_row(content_with(self.content, row), row)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def preview_of(self, data: Data, width: int, height: int | None) -> list[Line]:
        return row_lines(self.rules.id, self.content, from_plain(self._kind, data), width, height)

    def buttons(self) -> list[Button]:
        return [Button("ctrl+s", "save in the library", self._save)]

    def _save(self, data: Data) -> None:
        if self.kept_id and not self.is_changed:
            return
        fields = {key: value for key, value in data.items() if key != "id"}
        title = from_plain(self._kind, data).title
        save_entry(self.controller, LibraryEntry(self._kind.KIND, data["id"], fields), title)
        if self._when_saved:
            self._when_saved(data["id"])
