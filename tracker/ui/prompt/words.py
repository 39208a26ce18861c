"""A prompt's first stage: the command's arguments, as fields that can be filled in any order by typing."""

from contextlib import suppress
from typing import Any

from tracker.commands.values import checked_combatants, value_of
from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.ruleset import Field, Param, Scene, Verb
from tracker.text import quoted
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.prompt.candidates import GO_THERE, Candidate, matching
from tracker.ui.prompt.suggestions import suggested
from tracker.ui.state.selection import Selection
from tracker.ui.widgets.list_completion import catalog_of, completed

NUMERIC = ("number", "amount")
_FIELD = "field "  # marks a parameter that stands for one field of a sheet


class WordsForm:
    def __init__(self, scene: Scene[Any], selection: Selection, verb: Verb, given: Data, suggests: bool = True) -> None:
        self.scene, self.verb = scene, verb
        self._selection, self._suggests = selection, suggests
        self.fields: dict[str, Field] = {}  # the sheet's, by the name of the parameter that stands for each
        self.params = [each for param in verb.params for each in self._expanded(param, given)]
        # What the GM has set; None is a field emptied on purpose.
        self.chosen: Data = given | {_FIELD + key: value for key, value in given.get("fields", {}).items()}
        self.chosen.pop("fields", None)
        self.edit = LineEdit()
        self.highlight: int | None = None
        self.adding = False  # a comma was typed: the next name joins the list
        self._typed_a_number = False
        self.focus = self.params[0] if self.params else Param("", "flag")
        self.focus = self.missing() or self._first_to_change()

    def _first_to_change(self) -> Param:
        """The target; or what follows the subject, since a name typed there still goes to the subject."""
        following = self._after(self.focus) if self.params else self.focus
        aimed = (param for param in self.params if param.role == "target")
        return next(aimed, self.focus if following.kind in ("who", "text") else following)

    def _expanded(self, param: Param, given: Data) -> list[Param]:
        if param.kind != "fields":
            return [param]
        rules = self.scene.rules
        ids = rules.adding_fields if param.form == "added sheet" else rules.usual_fields
        self.fields = {_FIELD + each.id: each for each in rules.fields(self.scene, rules.blank())}
        names = dict.fromkeys(_FIELD + id for id in (*given.get("fields", ()), *ids))
        return [Param(name, "text", "named") for name in names]

    # Reading it

    @staticmethod
    def label(param: Param) -> str:
        return param.name.removeprefix(_FIELD)

    def values(self, with_typing: bool = True) -> Data:
        """By parameter: what is chosen, what is being typed, and suggestions for the rest."""
        chosen = self.chosen
        if with_typing:
            with suppress(Refusal):
                if pending := self._pending():
                    chosen = chosen | {pending[0].name: pending[1]}
        values = {name: value for name, value in chosen.items() if value is not None}
        for param in self.params if self._suggests else ():
            if param.name not in chosen and param.applies_to(self.scene, values):
                value = suggested(self.scene, self._selection, self.verb, param, values)
                values |= {} if value is None else {param.name: value}
        return values

    def args(self) -> Data:
        values = self.values()
        fields = {name.removeprefix(_FIELD): value for name, value in values.items() if name.startswith(_FIELD)}
        args = {name: value for name, value in values.items() if not name.startswith(_FIELD) and value is not False}
        return args | {"fields": fields} if fields else args

    def missing(self) -> Param | None:
        values = self.values()
        return next((param for param in self.params if param.required and param.name not in values), None)

    def relevant(self) -> list[Param]:
        values = self.values(with_typing=False)
        kept = [p for p in self.params if p.applies_to(self.scene, values) or p.name in values or p is self.focus]
        return sorted(kept, key=lambda param: param.rare)

    @property
    def is_searching(self) -> bool:
        """Whether what is typed is a word to look for, and not a number or free text."""
        text = self.edit.text
        return self.focus.kind != "text" and not (self.focus.kind in NUMERIC and text[:1] in tuple("0123456789+-("))

    def candidates(self) -> list[Candidate]:
        if not self.is_searching:
            return []
        named = self._field_for_a_name()
        untouched = named is not None and named.name not in self.chosen and not self._typed_a_number
        values = self.values(with_typing=False)
        return matching(self.scene, self.relevant(), self.focus, values, self.edit.text, named, untouched)

    def _field_for_a_name(self) -> Param | None:
        """The target, or else the subject; once that is named, a helper if the command has one."""
        people = [param for param in self.params if param.kind == "who" and not param.rare]
        main = next((param for param in people if param.role == "target"), people[0] if people else None)
        if main is None or main.name not in self.chosen:
            return main
        return next((param for param in people[people.index(main) :] if param.name not in self.chosen), main)

    def current(self) -> Candidate | None:
        candidates = self.candidates() if self.edit.text or self.highlight is not None else []
        return candidates[(self.highlight or 0) % len(candidates)] if candidates else None

    def _pending(self) -> tuple[Param, Any] | None:
        text, param = self.edit.text.strip(), self.focus
        if text and param.name in self.fields and (catalog := catalog_of(self.scene, self.fields[param.name])):
            return param, completed(catalog, text)
        if not self.is_searching:
            return (param, value_of(self.scene, param, text, {})) if text else None
        candidate = self.current()
        if candidate is None and text:
            raise Refusal(f"Nothing here is called {quoted(text)}.")
        if candidate is None or candidate.value is GO_THERE:
            return None
        param, value, held = candidate.param, candidate.value, self.chosen.get(candidate.param.name) or []
        if param.kind == "who":
            return param, checked_combatants(param, [*held, *value] if self.adding and param.many else value)
        if param.many:
            return param, [each for each in held if each != value] if value in held else [*held, value]
        return param, not held if param.kind == "flag" else value

    # Filling it in

    def accept(self) -> Param | None:
        """Takes what was typed, and returns the field that it went to."""
        candidate, pending = self.current(), self._pending()
        self.edit.set("")
        self.highlight, self.adding = None, False
        if pending:
            self.chosen[pending[0].name] = pending[1]
            self._typed_a_number |= pending[0].kind == "amount"
            if candidate and candidate.word and candidate.param.catch_all:
                self.chosen[candidate.param.catch_all[1]] = candidate.word
            self._drop_stale_options()
        elif candidate:
            self.focus = candidate.param
        return pending[0] if pending else None

    def _drop_stale_options(self) -> None:
        """Another attacker does not have the weapon that was chosen for the first."""
        values = self.values(with_typing=False)
        for param in self.params:
            value = self.chosen.get(param.name)
            if (
                value
                and param.options
                and not param.many
                and value not in (o.id for o in param.options_for(self.scene, values))
            ):
                del self.chosen[param.name]

    def _after(self, param: Param, step: int = 1) -> Param:
        params = self.relevant()
        return params[(params.index(param) + step) % len(params)] if param in params else params[0]

    def advance(self, step: int = 1) -> None:
        before = self.focus
        filled = self.accept()
        if self.focus is before and (filled in (None, before) or step < 0):
            self.focus = self._after(before, step)
