"""A sheet in the form. The GM's changes are laid over a blank sheet, or over one that exists."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import partial

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.plain import Misread, to_plain
from tracker.model.types import Data
from tracker.rules.common.typed_gear import is_dice, split_description
from tracker.rules.content import Content
from tracker.rules.ruleset import Field, Scene
from tracker.text import quoted, slug
from tracker.ui.form.hints import sheet_plan
from tracker.ui.form.inputs import Entry, Group, Input, Pair, Typed, Value, entries_of
from tracker.ui.form.shapes import Shape
from tracker.ui.form.subjects.previews import sheet_preview
from tracker.ui.form.subjects.records import as_plain, as_typed, problem_of
from tracker.ui.form.subjects.sheet_inputs import is_rank, sheet_groups
from tracker.ui.form.subjects.subject import WHOLE_FORM, Outcome, Subject
from tracker.ui.state.controller import Controller

_NATURAL = "natural"


class SheetSubject(Subject):
    """Its result is a combatant. An input that has not been touched follows the others, as HP follows BODY."""

    def __init__(self, controller: Controller, start: Combatant, typed: Typed, is_new: bool) -> None:
        super().__init__(controller, typed)
        self.plan = sheet_plan(self.rules.id)
        self.start = start
        self.is_new = self.shows_defaults = is_new
        self.starts_by_finding = not is_new
        self._groups: tuple[Combatant, list[Group]] | None = None
        self._fields: dict[str, Field] = {}

    @abstractmethod
    def build(self, values: Data) -> Combatant:
        """The combatant with these fields. A Misread names the field that is at fault."""

    @abstractmethod
    def hidden_fields(self) -> Collection[str]: ...

    def first_fields(self) -> dict[str, tuple[str, ...]]:
        return self.plan.character if self.start.side == "party" else self.plan.monster

    @property
    def scene(self) -> Scene[Combatant]:
        return self.controller.scene

    @property
    def content(self) -> Content:
        return self.scene.content

    @property
    def who(self) -> Combatant:
        built: Combatant = self.outcome().result
        return built

    def groups(self) -> list[Group]:
        who = self.who
        if self._groups is None or self._groups[0] is not who:
            fields = self.rules.fields(self.scene, who)
            self._fields = {field.id: field for field in fields}
            last = self.plan.rare if self.start.side == "party" else ()
            groups = sheet_groups(self.rules, self.plan, fields, self.first_fields(), last, self.hidden_fields())
            self._groups = who, groups
        return self._groups[1]

    def untouched_value(self, input: Input) -> Value:
        self.groups()
        if input.id == "name" and self.is_new:
            return ""
        if input.id == slug(self.plan.ranks):
            ranks = [field for field in self._fields.values() if is_rank(self.plan, field)]
            return [Pair(field.id, str(field.read(self.who))) for field in ranks if field.read(self.who)]
        if input.id in (suggested := self._suggested(self.who, {})):
            return as_typed(input.shape, suggested[input.id])
        # A new sheet may be given a stand-in, such as a monster's plain attack, which a typed list must not start with.
        source = self.start if self.is_new and input.holds_entries else self.who
        # A field gives only the names of its parts, and the form needs them whole.
        value = getattr(source, input.id) if input.holds_parts else self._fields[input.id].read(source)
        return as_typed(input.shape, to_plain(value))

    def likely_words(self, input: Input) -> Sequence[str]:
        self.groups()
        field = self._fields.get(input.id)
        return field.likely(self.scene, self.who) if field and field.likely else ()

    def _suggested(self, who: Combatant, typed: Typed) -> Data:
        """What a sheet that began blank is given, unless the GM has touched that field: the skills of its class."""
        if not self.is_new:
            return {}
        fields = [field for field in self.rules.fields(self.scene, who) if field.id not in typed]
        values = {
            each.id: list(each.suggest(self.scene, who))
            for each in fields
            if each.suggest and not each.read(self.start)
        }
        return {id: value for id, value in values.items() if value}

    # From typed values to a combatant

    def work_out(self, typed: Typed) -> Outcome:
        values, errors = self._read(typed)
        # A field such as `sp.tail` exists only once others are set, and goes when they are changed back.
        who = self._build_without_errors({id: each for id, each in values.items() if "." not in id}, errors)
        present = {field.id for field in self.rules.fields(self.scene, who)}
        suggested = self._suggested(who, typed)
        values |= suggested
        if suggested or any("." in id for id in values):
            who = self._build_without_errors({id: each for id, each in values.items() if id in present}, errors)
        missing = ["name"] if self.is_new and not typed.get("name") else []
        return Outcome(who, errors, missing, partial(sheet_preview, self.scene, who))

    def changed_fields(self) -> Data:
        """What was typed, as the fields of `create` or `set`."""
        values = self._read(self.typed)[0] | self._suggested(self.who, self.typed)
        present = {field.id for field in self.rules.fields(self.scene, self.who)}
        return {id: value for id, value in values.items() if id in present}

    def _read(self, typed: Typed) -> tuple[Data, dict[str, str]]:
        values: Data = {}
        errors = {}
        for id, value in typed.items():
            has_pairs = any(isinstance(each, Pair) for each in entries_of(value))
            try:
                if id == slug(self.plan.ranks):
                    values |= self._changed_ranks(as_plain(Shape("pairs"), value))
                elif value or not self.is_new:
                    values[id] = as_plain(Shape("pairs" if has_pairs else "list"), value)
            except Refusal as refusal:
                errors[id] = problem_of(refusal)
        return values, errors

    def _changed_ranks(self, typed: Data) -> Data:
        fields = [field for field in self.rules.fields(self.scene, self.start) if is_rank(self.plan, field)]
        ranks = {field.id: 0 for field in fields}
        for name, rank in typed.items():
            if name not in ranks:
                raise Refusal(f"{quoted(name)} is not among the {self.plan.ranks.lower()}.")
            ranks[name] = rank
        return {field.id: ranks[field.id] for field in fields if str(ranks[field.id]) != str(field.read(self.start))}

    def _build_without_errors(self, values: Data, errors: dict[str, str]) -> Combatant:
        try:
            return self.build(values)
        except Refusal as refusal:
            id = refusal.key if isinstance(refusal, Misread) else WHOLE_FORM
            if id not in values:
                errors[WHOLE_FORM] = str(refusal)
                return self.start
            ranks = {field.id for field in self.rules.fields(self.scene, self.start) if is_rank(self.plan, field)}
            errors |= {slug(self.plan.ranks): str(refusal)} if id in ranks else {id: problem_of(refusal)}
            return self._build_without_errors({key: value for key, value in values.items() if key != id}, errors)

    # Gear

    def part_of(self, input: Input, entry: Entry) -> Data | None:
        if isinstance(entry, dict) or not input.carries:
            return super().part_of(input, entry)
        outcome = self.outcome({input.id: [entry]})
        pieces = () if input.id in outcome.errors else getattr(outcome.result, input.id)
        return to_plain(pieces[0]) if pieces else None

    def _is_weapons(self, input: Input) -> bool:
        return input.id == self.plan.carried[0]

    def start_of_new_row(self, input: Input) -> Data:
        return dict(self.plan.natural) if self._is_weapons(input) and self.who.side == "foe" else {}

    def readings_of(self, input: Input, text: str) -> list[tuple[str, str]]:
        """A typed weapon is either held or natural, and a monster's is natural unless it has a listed name."""
        if input.shape.kind != "list" or input.id in self.outcome({input.id: [text]}).errors:
            return []
        description = split_description(text, is_dice) if self._is_weapons(input) else None
        if description is None or input.carries is None or _NATURAL in map(slug, description.words):
            return [(text, "as typed")]
        natural, held = (f"{text} {_NATURAL}", self.plan.natural_hint), (text, self.plan.held_hint)
        is_natural = self.who.side == "foe" and not self.content.find(input.carries, description.name)
        return [natural, held] if is_natural else [held, natural]
