"""A prompt's first stage: the word being typed, the parameter that it goes to, and where the focus is."""

from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from tracker.commands.values import bounded_number, checked_combatants, value_of
from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.ruleset import Param, Scene, Verb
from tracker.text import folded, listed, quoted, spaced
from tracker.ui.drawing.line_edit import LineEdit
from tracker.ui.prompt.latin import as_latin
from tracker.ui.prompt.words.arguments import PromptArguments
from tracker.ui.prompt.words.candidates import MOVE_FOCUS, Candidate, find_candidates, find_completions, rival_meanings
from tracker.ui.prompt.words.suggestions import Suggestions
from tracker.ui.prompt.words.units import TimeNumber, counts_time, param_after_a_unit

NUMERIC_KINDS = ("number", "amount")
_STARTS_OF_A_NUMBER = tuple("0123456789+-(")
# A verb with no parameters has this one in focus.
_NO_PARAM = Param("", "flag")


class AmbiguousWord(Refusal):
    """What is typed fits several parameters, and the GM has not chosen among them."""


class _TypedValue(NamedTuple):
    param: Param
    value: Any
    is_unit: bool = False


class WordsForm:
    def __init__(self, scene: Scene[Any], verb: Verb, given: Data, suggestions: Suggestions | None) -> None:
        self.scene = scene
        self.verb = verb
        self.arguments = PromptArguments(scene, verb, given, suggestions)
        self.params = self.arguments.params
        self.edit = LineEdit()
        self.highlight: int | None = None
        # After a comma, the next name joins the list instead of replacing it.
        self.is_adding_to_list = False
        self.shows_rare_params = False
        self._has_typed_amount = False
        # The GM went to this parameter on purpose, so a word that fits it is meant for it.
        self._visited: Param | None = None
        self._time_number: TimeNumber | None = None
        self._last_question: tuple[object, ...] = ()
        self._last_found: list[Candidate] = []
        self.focus = self.params[0] if self.params else _NO_PARAM
        self.focus = self.first_missing() or self._likeliest_to_change()

    def _likeliest_to_change(self) -> Param:
        """This is the target, or else what follows the subject: a name typed there still goes to the subject."""
        for param in self.params:
            if param.role == "target" and param in self.relevant_params():
                return param
        if self.focus.place == "named":
            # The verb has no subject to pass over.
            return self.focus
        second = self.neighbour_of(self.focus, 1) if self.params else self.focus
        return self.focus if second.kind in ("who", "text") else second

    # Reading it

    def values(self, with_typing: bool = True) -> Data:
        """What is chosen, what is being typed, and suggestions for the rest, each under its parameter's name."""
        chosen = dict(self.arguments.chosen)
        if with_typing:
            with suppress(Refusal):
                typed = self._typed_value()
                if typed:
                    self._put(typed, chosen)
        return self.arguments.with_suggestions(chosen)

    def _put(self, typed: _TypedValue, chosen: Data) -> None:
        if typed.is_unit and self._time_number:
            self._time_number.take_back(chosen)
        chosen[typed.param.name] = typed.value

    def args(self) -> Data:
        return self.arguments.as_stored(self.values())

    def typing_problem(self) -> str:
        """Why what is typed cannot be taken as it stands."""
        try:
            self._typed_value()
        except Refusal as refusal:
            return str(refusal)
        return ""

    def first_missing(self) -> Param | None:
        values = self.values()
        return next((param for param in self.params if param.required and param.name not in values), None)

    def relevant_params(self) -> list[Param]:
        """The parameters that apply, have a value or have the focus. The rare ones come last."""
        values = self.values(with_typing=False)
        params = [
            param
            for param in self.params
            if param.applies_to(self.scene, values) or param.name in values or param is self.focus
        ]
        return sorted(params, key=lambda param: param.rare)

    @property
    def is_searching(self) -> bool:
        """Whether what is typed is a word to look for, and not a number or free text."""
        is_number = self.focus.kind in NUMERIC_KINDS and self.edit.text.startswith(_STARTS_OF_A_NUMBER)
        return self.focus.kind != "text" and not is_number

    @property
    def _completes_names(self) -> bool:
        """A text with options lists names, each with a count. Any name will do, and the options only complete one."""
        return self.focus.kind == "text" and self.focus.options is not None

    @property
    def word(self) -> str:
        """What is typed. Cyrillic letters that name nothing are read as the Latin ones on the same keys."""
        text, latin = self.edit.text, as_latin(self.edit.text)
        return latin if latin != text and not self._names_something(text) and self._names_something(latin) else text

    @property
    def name_to_make(self) -> str:
        """The typed name, if it is that of no sheet where a sheet is wanted. The prompt then offers to make one."""
        is_unknown = self.focus.is_a_sheet and bool(folded(self.edit.text)) and not self.candidates()
        return self.edit.text.strip() if is_unknown else ""

    @property
    def param_typed_in_full(self) -> Param | None:
        """The parameter whose whole name is typed, so that `=` may follow it as on a line."""
        names = {folded(name): param for param in self.relevant_params() for name in (param.label, param.name)}
        return names.get(folded(self.edit.text)) if self.is_searching else None

    def takes_as_a_letter(self, key: str) -> bool:
        """Whether a Cyrillic letter is text here, and not the sign that its key has on a Latin layout."""
        takes_any_name = self.focus.kind == "text" or self.focus.catch_all is not None or self.focus.is_a_sheet
        return takes_any_name or self._names_something(self.edit.text + key)

    def _names_something(self, text: str) -> bool:
        return any(not candidate.unknown_word for candidate in self._find(text))

    def candidates(self) -> list[Candidate]:
        """What the typed word could mean, the best first. Rival meanings stand side by side."""
        found = self._find(self.word)
        rivals = self._rivals_among(found)
        return [*rivals, *(each for each in found if each not in rivals)] if rivals else found

    def rivals(self) -> list[Candidate]:
        """The meanings that the GM has yet to choose among, if the typed word fits several parameters."""
        return self._rivals_among(self._find(self.word)) if self.edit.text and self.highlight is None else []

    def _rivals_among(self, found: list[Candidate]) -> list[Candidate]:
        focus = self.focus
        is_awaited = focus.required and focus.name not in self.arguments.chosen
        if found and found[0].param is focus and (is_awaited or self.is_adding_to_list or focus is self._visited):
            return []
        return rival_meanings(self.word, [each for each in found if not self._is_settled(each.param)])

    def _is_settled(self, param: Param) -> bool:
        """Once a spell is chosen, the many others must not make a target's name ambiguous."""
        is_chosen = param.name in self.arguments.chosen
        return param is not self.focus and param.kind == "option" and param.required and is_chosen

    def _find(self, text: str) -> list[Candidate]:
        if self._completes_names:
            return self._completions_of(text)
        if not self.is_searching:
            return []
        for_names = self._param_for_names()
        expects_handle = (
            for_names is not None and for_names.name not in self.arguments.chosen and not self._has_typed_amount
        )
        values = self.values(with_typing=False)
        params = self.relevant_params()
        units = self._time_number.with_each_unit(params) if self._time_number else []
        # Drawing the prompt asks the same dozens of times, and a bestiary has hundreds of names.
        question = (params, self.focus, deepcopy(values), text, for_names, expects_handle, units)
        if question != self._last_question:
            self._last_question, self._last_found = question, find_candidates(self.scene, *question)
        found = self._last_found
        if any(each.is_unit for each in found):
            # In `prone 10m`, the `m` does not begin another effect.
            found = [each for each in found if not self._is_settled(each.param)]
        return [each for each in found if not self._would_change_the_spell(each)] or found

    def _completions_of(self, text: str) -> list[Candidate]:
        question = (self.focus, deepcopy(self.values(with_typing=False)), text)
        if question != self._last_question:
            self._last_question, self._last_found = question, find_completions(self.scene, *question)
        return self._last_found

    def _would_change_the_spell(self, candidate: Candidate) -> bool:
        """Once one of a hundred spells is chosen, the rest must not contend with each word that follows."""
        param = candidate.param
        is_settled = param.catch_all is not None and param is not self.focus and param.name in self.arguments.chosen
        return is_settled and candidate.value is not MOVE_FOCUS

    def _param_for_names(self) -> Param | None:
        """A name goes to the target, or else to the subject. Once that is named, it goes to any helper."""
        params = [param for param in self.params if param.kind == "who" and not param.rare]
        if not params:
            return None
        main = next((param for param in params if param.role == "target"), params[0])
        from_main_on = params[params.index(main) :]
        return next((param for param in from_main_on if param.name not in self.arguments.chosen), main)

    def current_candidate(self) -> Candidate | None:
        typed = self.edit.text.rpartition(",")[2].strip() if self._completes_names else self.edit.text
        if self.highlight is None and (not typed or self.rivals()):
            return None
        candidates = self.candidates()
        return candidates[(self.highlight or 0) % len(candidates)] if candidates else None

    @property
    def is_naming_a_param(self) -> bool:
        candidate = self.current_candidate()
        return candidate is not None and candidate.value is MOVE_FOCUS

    @property
    def completion(self) -> Candidate | None:
        """The name that is offered for the entry of a list that is being typed."""
        return self.current_candidate() if self._completes_names else None

    @property
    def is_complete(self) -> bool:
        """Whether Enter would finish the words. It would not while a parameter's own name is being typed."""
        return not (self.is_naming_a_param or self.completion or self.first_missing() or self.typing_problem())

    def _typed_value(self) -> _TypedValue | None:
        text, focus = self.edit.text.strip(), self.focus
        if not self.is_searching:
            # A refusal calls the parameter what the prompt calls it.
            return (
                _TypedValue(focus, value_of(self.scene, focus._replace(name=focus.label), text, {})) if text else None
            )
        if rivals := self.rivals():
            meanings = listed(each.label for each in rivals)
            raise AmbiguousWord(f"{quoted(text)} could be {meanings}. Choose with ↓, or type on.")
        candidate = self.current_candidate()
        if candidate is None and text:
            raise Refusal(f"Nothing here is called {quoted(text)}.")
        if candidate is None or candidate.value is MOVE_FOCUS:
            return None
        return _TypedValue(candidate.param, self._value_with(candidate), candidate.is_unit)

    def _value_with(self, candidate: Candidate) -> Any:
        """The value that the candidate's parameter has once it is taken. A flag, or an option in a list, toggles."""
        param, value = candidate.param, candidate.value
        held = self.arguments.chosen.get(param.name) or []
        if param.kind == "who":
            return checked_combatants(param, [*held, *value] if self.is_adding_to_list and param.many else value)
        if param.many:
            return [each for each in held if each != value] if value in held else [*held, value]
        if param.kind == "flag":
            return not self._is_on(param)
        if candidate.is_unit:
            return bounded_number(param.label, str(value), param.lowest, param.highest)
        return value

    # Filling it in

    def accept(self) -> Param | None:
        """Take what was typed, and return the parameter that it went to."""
        candidate, typed = self.current_candidate(), self._typed_value()
        self.edit.set("")
        self.highlight = None
        self.is_adding_to_list = False
        if typed is None:
            if candidate:
                self.focus = self._visited = candidate.param
                self._time_number = None
            return None
        time_number = self._as_time_number(typed)
        self._put(typed, self.arguments.chosen)
        self._time_number = time_number
        if typed.is_unit:
            self.focus = param_after_a_unit(self.params) or self.focus
            self._visited = None
        if typed.param.kind == "amount":
            self._has_typed_amount = True
        if candidate and candidate.unknown_word and candidate.param.catch_all:
            _, param_for_the_word = candidate.param.catch_all
            self.arguments.chosen[param_for_the_word] = candidate.unknown_word
        self.arguments.drop_stale_options()
        return typed.param

    def _as_time_number(self, typed: _TypedValue) -> TimeNumber | None:
        param = typed.param
        if typed.is_unit or not counts_time(param):
            return None
        return TimeNumber(param, typed.value, self.arguments.chosen.get(param.name), stays=param is self._visited)

    def go_to(self, param: Param) -> None:
        self.accept()
        self._time_number = None
        self.focus = self._visited = param

    def complete_name(self) -> bool:
        """Write out the name that is offered, ready for its count. Return whether there was one."""
        completion = self.completion
        if completion is None:
            return False
        earlier, comma, _ = self.edit.text.rpartition(",")
        self.edit.set(f"{earlier}{comma} {spaced(completion.value)} ".lstrip())
        self.highlight = None
        return True

    def empty_the_focus(self) -> None:
        self.arguments.chosen[self.focus.name] = None
        self.highlight = self._time_number = None

    def toggle_flag(self) -> None:
        self.arguments.chosen[self.focus.name] = not self._is_on(self.focus)

    def _is_on(self, flag: Param) -> bool:
        """A flag that is only suggested is on too."""
        return bool(self.values(with_typing=False).get(flag.name))

    def neighbour_of(self, param: Param, step: int) -> Param:
        params = self.relevant_params()
        return params[(params.index(param) + step) % len(params)] if param in params else params[0]

    def advance(self, step: int = 1) -> None:
        """Take what was typed, and move the focus. It does not go forward if the word went to another parameter."""
        if step > 0 and self.complete_name():
            return
        old_focus = self.focus
        filled = self.accept()
        went_elsewhere = filled is not None and filled != old_focus
        if self.focus is old_focus and (step < 0 or not went_elsewhere):
            self.focus = self.neighbour_of(old_focus, step)
            self._visited = None if filled else self.focus
