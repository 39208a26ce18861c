"""Any record of the content in the form. Its inputs follow from its attrs declaration."""

import json
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import tomli

from tracker.errors import Refusal
from tracker.model.plain import Misread, from_plain, to_plain
from tracker.model.types import Data
from tracker.rules.content import Content, Row
from tracker.rules.fields import field_text
from tracker.text import clean_name, quoted, spaced
from tracker.ui.drawing.spans import Line
from tracker.ui.form.hints import hint_for, label_from, noun_for
from tracker.ui.form.inputs import LINE_BREAK, Entry, Group, Input, Pair, Typed, Value, entries_of, narrow_first
from tracker.ui.form.shapes import Shape, declared_fields, default_of, is_required, shape_of, usual_and_other_fields
from tracker.ui.form.subjects.subject import WHOLE_FORM, Button, Outcome, Subject
from tracker.ui.state.controller import Controller


def as_typed(shape: Shape, plain: Any) -> Value:
    """Plain data as the form holds it."""
    if shape.kind == "parts":
        return list(plain or ())
    if shape.kind == "part":
        # An optional part that has only its defaults, such as a plain `lasting`, differs from having none.
        return [plain] if plain or (plain == {} and shape.can_be_empty) else []
    if shape.kind == "pairs":
        return [Pair(name, _pair_text(value)) for name, value in (plain or {}).items()]
    if shape.kind == "list":
        return [field_text(each) for each in plain or ()]
    return field_text(plain).replace("\n", LINE_BREAK)


def _pair_text(value: Any) -> str:
    """A value that is more than words is typed as in a TOML file."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {json.dumps(each)}" for key, each in value.items()) + " }"
    return "[]" if value == [] else field_text(value)


def as_plain(shape: Shape, value: Value) -> Any:
    """What was typed, as the data that a TOML file would hold."""
    if isinstance(value, str):
        return value.replace(LINE_BREAK, "\n")
    if shape.kind == "pairs":
        return {each.name: _pair_value(each) for each in value if isinstance(each, Pair)}
    if shape.kind == "part":
        return value[0] if value else ""
    return value


def _pair_value(pair: Pair) -> Any:
    if not pair.value:
        raise Refusal(f"{quoted(pair.name)} needs a value.")
    if not pair.value.startswith(("[", "{")):
        return pair.value
    try:
        return tomli.loads(f"value = {pair.value}")["value"]
    except (tomli.TOMLDecodeError, RecursionError):
        raise Refusal(f"{quoted(pair.value)} is not written as in a TOML file.") from None


def problem_of(refusal: Refusal) -> str:
    """The message without its key, since it stands at its field."""
    return refusal.problem if isinstance(refusal, Misread) else str(refusal)


class RecordSubject(Subject):
    """Its result is the record as plain data. A row that has an id already keeps it."""

    def __init__(self, controller: Controller, record: type, data: Data) -> None:
        self.record = record
        self._fields = declared_fields(record)
        self._is_row = issubclass(record, Row)
        self.kept_id = str(data.get("id", "")) if self._is_row else ""
        names = [name for name in data if name in self._fields and not (name == "id" and self._is_row)]
        super().__init__(controller, {name: as_typed(shape_of(self._fields[name].type), data[name]) for name in names})
        self.noun = noun_for(self.rules.id, record)

    @abstractmethod
    def problem_with(self, data: Data) -> str:
        """What is wrong with the record as a whole, or with what it names."""

    @abstractmethod
    def preview_of(self, data: Data, width: int, height: int | None) -> list[Line]: ...

    def groups(self) -> list[Group]:
        return self._groups

    @cached_property
    def _groups(self) -> list[Group]:
        usual, others = usual_and_other_fields(self.rules.id, self.record)
        rare = narrow_first([self._input(name) for name in others if name != "id"])
        if "id" in others and not self.kept_id:
            rare.append(self._input("id"))
        groups = [Group("", [self._input(name) for name in usual]), Group("Less often needed", rare)]
        return [group for group in groups if group.inputs]

    def _input(self, name: str) -> Input:
        hint = hint_for(self.rules.id, self.record, name)
        return Input(name, hint.label or label_from(name), hint, shape_of(self._fields[name].type), (name,))

    def untouched_value(self, input: Input) -> Value:
        if input.id == "name" and self.kept_id:
            return spaced(self.kept_id)
        return as_typed(input.shape, default_of(self._fields[input.id]))

    def work_out(self, typed: Typed) -> Outcome:
        data, errors = self._read_each(typed)
        missing = [name for name, field in self._fields.items() if is_required(field) and not self._holds(data, name)]
        if missing:
            needed = ", ".join(self._input(name).label for name in missing)
            waiting: list[Line] = [[(f"It still needs: {needed}", "muted")]]
            return Outcome(None, errors, [*self._missing_name(data), *missing], lambda width, height: waiting)
        unnamed = self._missing_name(data)
        if self._is_row:
            data["id"] = self.kept_id or data.get("id") or data.get("name") or f"new {self.noun}"
        data = to_plain(from_plain(self.record, data))
        while problem := self.problem_with(data):
            culprit = self._culprit(data, problem)
            errors[culprit] = problem
            if culprit == WHOLE_FORM:
                return Outcome(None, errors, unnamed, lambda width, height: [])
            data = _without(data, culprit)
        return Outcome(data, errors, unnamed, partial(self.preview_of, data))

    @staticmethod
    def _holds(data: Data, name: str) -> bool:
        return data.get(name) not in (None, "", [])

    def _missing_name(self, data: Data) -> list[str]:
        return ["name"] if self._is_row and not (self.kept_id or data.get("id") or data.get("name")) else []

    def _read_each(self, typed: Typed) -> tuple[Data, dict[str, str]]:
        data, errors = {}, {}
        for name, value in typed.items():
            declared = self._fields[name].type
            try:
                plain = as_plain(shape_of(declared), value)
                if plain != "":
                    is_a_name = self._is_row and name in ("name", "id")
                    data[name] = to_plain(from_plain(declared, clean_name(plain) if is_a_name else plain))
            except Refusal as refusal:
                errors[name] = problem_of(refusal)
        return data, errors

    def _culprit(self, data: Data, problem: str) -> str:
        """The field without which the problem goes away. The rules name no field, so each is left out in turn."""
        for name in data:
            can_be_left_out = name != "id" and not is_required(self._fields[name])
            if can_be_left_out and self.problem_with(_without(data, name)) != problem:
                return name
        return WHOLE_FORM


def _without(data: Data, name: str) -> Data:
    return {key: value for key, value in data.items() if key != name}


class PartSubject(RecordSubject):
    """A record inside another form's input, such as a spell's consequence. The preview shows the whole."""

    def __init__(
        self, whole: Subject, input: Input, data: Data, index: int | None, take: Callable[[Entry], None]
    ) -> None:
        """The part replaces the entry at `index`. With None, it is added."""
        record = input.shape.record or input.carries
        assert record is not None
        super().__init__(whole.controller, record, data)
        self._whole = whole
        self._whole_input = input
        self._index = index
        self._take = take
        self.title = f"{whole.title} › {input.label if input.shape.kind == 'part' else self.noun}"

    @property
    def content(self) -> Content:
        return self._whole.content

    def problem_with(self, data: Data) -> str:
        return self._whole.problem_with_part(self._whole_input, data)

    def preview_of(self, data: Data, width: int, height: int | None) -> list[Line]:
        entries = entries_of(self._whole.value(self._whole_input))
        if self._index is None:
            entries.append(data)
        else:
            entries[self._index] = data
        return self._whole.outcome({self._whole_input.id: entries}).preview(width, height)

    def buttons(self) -> list[Button]:
        return [Button("ctrl+s", "done", self._take)]

    def follow_library(self) -> None:
        super().follow_library()
        self._whole.follow_library()
