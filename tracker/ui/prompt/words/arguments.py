"""The arguments that a prompt holds: those that the GM has chosen, and suggestions for the rest."""

from typing import Any

from tracker.model.types import Data
from tracker.rules.ruleset import Field, Param, Scene, Verb
from tracker.ui.prompt.words.suggestions import Suggestions

_FIELD_TITLES = {"init": "initiative", "hp": "HP"}


def _param_name_for(field_id: str) -> str:
    """The prefix keeps a sheet's field apart from a parameter of the same name."""
    return f"field {field_id}"


class PromptArguments:
    """A verb's `fields` parameter is held as several, one for each field of the sheet."""

    def __init__(self, scene: Scene[Any], verb: Verb, given: Data, suggestions: Suggestions | None) -> None:
        self._scene = scene
        self._given = given
        self._suggestions = suggestions
        self.params: list[Param] = []
        # This holds what the GM has set, by the parameter's name. None means that it was emptied on purpose.
        self.chosen: Data = dict(given)
        # These two are keyed by the name of the parameter that stands for the sheet's field.
        self.fields: dict[str, Field] = {}
        self._field_ids: dict[str, str] = {}
        self._fields_param_name = ""
        for param in verb.params:
            if param.kind == "fields":
                self._add_sheet_fields(param)
            else:
                self.params.append(param)

    def _add_sheet_fields(self, param: Param) -> None:
        rules = self._scene.rules
        given = self.chosen.pop(param.name, {})
        usual_ids = rules.adding_fields if param.form == "added sheet" else ()
        self._fields_param_name = param.name
        self._field_ids = {_param_name_for(id): id for id in (*given, *usual_ids)}
        self.fields = {_param_name_for(field.id): field for field in rules.fields(self._scene, rules.blank())}
        self.params += [
            Param(name, "text", "named", title=_FIELD_TITLES.get(id, id)) for name, id in self._field_ids.items()
        ]
        self.chosen |= {_param_name_for(id): value for id, value in given.items()}

    def with_suggestions(self, chosen: Data) -> Data:
        values = {name: value for name, value in chosen.items() if value is not None}
        if self._suggestions is None:
            return values
        for param in self.params:
            if param.name not in chosen and param.applies_to(self._scene, values):
                suggestion = self._suggestions.value_for(param, values)
                if suggestion is not None:
                    values[param.name] = suggestion
        return values

    def as_stored(self, values: Data) -> Data:
        """The values as a command stores them: the sheet's fields are in one table, and no flag is there if off."""
        args, fields = {}, {}
        for name, value in values.items():
            if name in self._field_ids:
                fields[self._field_ids[name]] = value
            elif value is not False:
                args[name] = value
        if fields:
            args[self._fields_param_name] = fields
        return args

    def picks(self) -> dict[str, str]:
        """The options that the GM chose over what was offered, for the parameters that keep such a pick."""
        picks = {}
        for param in self.params:
            value = self.chosen.get(param.name)
            if param.keeps_pick and value and value != self._given.get(param.name):
                others = {name: each for name, each in self.chosen.items() if name != param.name}
                if value != self.with_suggestions(others).get(param.name):
                    picks[param.name] = value
        return picks

    def drop_stale_options(self) -> None:
        """Forget an option that is no longer offered, such as the first attacker's weapon once another is named."""
        values = self.with_suggestions(self.chosen)
        for param in self.params:
            value = self.chosen.get(param.name)
            if value and param.kind == "option" and param.options and not param.many:
                offered = [option.id for option in param.options_for(self._scene, values)]
                if value not in offered:
                    del self.chosen[param.name]
