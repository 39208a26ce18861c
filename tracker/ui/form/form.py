"""The form as a page: where the cursor is, and what each key and click does."""

from collections.abc import Callable
from functools import partial

from tracker.text import split_list
from tracker.ui.drawing.spans import Picture
from tracker.ui.form.drawing.grid import grid_rows, input_beside
from tracker.ui.form.drawing.inputs import Click
from tracker.ui.form.drawing.page import PREVIEW_KEY, PREVIEW_TITLE, FormPainter, View
from tracker.ui.form.editor import Editor
from tracker.ui.form.finder import Finder, Place
from tracker.ui.form.inputs import Input
from tracker.ui.form.subjects.subject import WHOLE_FORM, Button, Preview, Subject
from tracker.ui.state.controller import Hints, Mode
from tracker.ui.widgets.dialogs import Question, Reply
from tracker.ui.widgets.text_page import TextPage

_ROWS_FOR_KEY = {"up": -1, "down": 1, "pageup": -6, "pagedown": 6}


def open_form(subject: Subject) -> None:
    subject.controller.open(Form(subject))


class Form(Mode):
    is_page = True

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.controller)
        self.subject = subject
        self._painter = FormPainter()
        # The editor keeps its place while the cursor is in the finder or on a button.
        inputs = subject.inputs()
        is_named = inputs[0].id == "name" and "name" in subject.typed and len(inputs) > 1
        self.editor = Editor(subject, inputs[1] if is_named else inputs[0], open_form, shows_offers=True)
        self._finder = Finder(subject) if subject.starts_by_finding else None
        self._button: int | None = None
        # A form that starts in the finder goes back to it from the place that was found.
        self._found: Place | None = None
        self._has_tried_to_save = False

    # Moving the cursor

    def _go_to(self, input: Input, shows_offers: bool = True) -> None:
        self.editor.take_typing()
        self.editor = Editor(self.subject, input, open_form, shows_offers)
        self._finder = self._button = None
        self._found = None

    def _step(self, step: int) -> None:
        """Go to the next input or button, or to the one before."""
        self.editor.take_typing()
        inputs = self.subject.inputs()
        ids = [each.id for each in inputs]
        here = ids.index(self.editor.input.id) if self._button is None else len(ids) + self._button
        place = (here + step) % (len(ids) + len(self.subject.buttons()))
        if place < len(ids):
            # Suggestions would cover an error in the input that is being left.
            self._go_to(inputs[place], shows_offers=self.editor.input.id not in self.subject.outcome().errors)
        else:
            self._button = place - len(ids)

    def _move_by_rows(self, count: int) -> None:
        self.editor.take_typing()
        if self._button is not None:
            if count < 0:
                self._go_to(self.subject.inputs()[-1], shows_offers=False)
            return
        rows = grid_rows(self.subject.groups(), self._painter.inputs_width)
        for _ in range(abs(count)):
            input = input_beside(rows, self.editor.input.id, 1 if count > 0 else -1)
            if input:
                self._go_to(input, shows_offers=False)
            elif count > 0:
                self._button = 0

    def _start_finding(self) -> None:
        self.editor.take_typing()
        self._finder, self._button = Finder(self.subject), None

    def _go_to_place(self, place: Place) -> None:
        self._go_to(place.input)
        self._found = place if self.subject.starts_by_finding else None
        if place.name:
            self.editor.start_pair(place.name)

    # Keys

    def press(self, key: str) -> None:
        button = next((each for each in self.subject.buttons() if each.key == key), None) if len(key) > 1 else None
        if button:
            self._save(button)
        elif key == "ctrl+f":
            self._start_finding()
        elif key == PREVIEW_KEY.lower():
            preview = self._preview()
            self.controller.open(TextPage(self.controller, PREVIEW_TITLE, lambda width: preview(width, None)))
        elif self._finder:
            self._press_in_finder(self._finder, key)
        elif key in ("tab", "shift+tab"):
            self._step(1 if key == "tab" else -1)
        elif key in _ROWS_FOR_KEY:
            if self._button is not None or not self.editor.walk(_ROWS_FOR_KEY[key]):
                self._move_by_rows(_ROWS_FOR_KEY[key])
        elif self._button is not None:
            self._press_on_button(self._button, key)
        elif key == "enter" or (key == " " and self.editor.has_a_typed_number):
            self._finish_input(self.editor.enter)
        else:
            self.editor.press(key)

    def _finish_input(self, accept: Callable[[], bool]) -> None:
        is_one_pair = self._found is not None and bool(self._found.name)
        is_done = accept() or (is_one_pair and not self.editor.is_typed)
        if is_done and self._found is None:
            self._step(1)
        elif is_done and self.editor.input.id not in self.subject.outcome().errors:
            self._start_finding()

    def _press_in_finder(self, finder: Finder, key: str) -> None:
        place = finder.place_for_a_number() if key.isdigit() else finder.chosen
        if place and key in ("enter", "tab"):
            self._go_to_place(place)
        elif place and key.isdigit():
            self._go_to_place(place)
            self.editor.press(key)
        elif not finder.edit.text and key in ("enter", "tab", "down", "up"):
            self._go_to(self.editor.input, shows_offers=False)
        else:
            finder.press(key)

    def _press_on_button(self, place: int, key: str) -> None:
        buttons = self.subject.buttons()
        if key in ("enter", " "):
            self._save(buttons[place])
        elif key in ("left", "right"):
            self._button = (place + (1 if key == "right" else -1)) % len(buttons)

    def paste(self, text: str) -> None:
        """Cells of a spreadsheet fill one number after another. Nothing pasted ever saves the form."""
        if self._finder:
            self._finder.edit.insert(text.strip())
        elif self._button is None and self.editor.input.shape.kind == "number":
            for index, cell in enumerate(split_list(text, "\t\r\n ")):
                if index:
                    self._step(1)
                if self._button is not None or self.editor.input.shape.kind != "number":
                    self.controller.show_message("The rest of what you pasted had no field for a number.", "warn")
                    return
                self.editor.paste(cell)
        elif self._button is None:
            self.editor.paste(text)

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if wheel:
            self.press("down" if wheel > 0 else "up")
        elif not isinstance(value, Click):
            return
        elif value.on == "finder":
            self._start_finding()
        elif value.on == "button":
            self._save(self.subject.buttons()[value.place])
        elif value.on != "offer":
            self._click_input(value, is_double)
        elif self._finder:
            self._go_to_place(self._finder.places()[value.place])
        elif value.place < len(self.editor.offers_on_show()):
            self._finish_input(partial(self.editor.choose, value.place))

    def _click_input(self, click: Click, is_double: bool) -> None:
        input = next((each for each in self.subject.inputs() if each.id == click.id), None)
        if input is None:
            return
        self._go_to(input)
        if click.on == "option":
            self.editor.choose(click.place)
        elif click.on == "add":
            self.editor.enter()
        elif click.on == "entry" and click.place < len(self.editor.entries):
            self.editor.picked = click.place
            if is_double or input.holds_parts:
                self.editor.enter()

    # Leaving

    def _errors(self) -> dict[str, str]:
        outcome = self.subject.outcome()
        missing = dict.fromkeys(outcome.missing, "this must be filled in.") if self._has_tried_to_save else {}
        return missing | outcome.errors

    def _save(self, button: Button) -> None:
        self.editor.take_typing()
        self._has_tried_to_save = True
        errors = self._errors()
        if not errors:
            button.save(self.subject.outcome().result)
            self.close()
            return
        faulty = next((each for each in self.subject.inputs() if each.id in errors), None)
        if faulty:
            self._go_to(faulty, shows_offers=False)
        reason = f"{faulty.label} needs mending first." if faulty else errors.get(WHOLE_FORM, "")
        self.controller.show_message(f"Not saved: {reason}", "bad")

    def back(self) -> None:
        if self._finder and self._finder.edit.text:
            self._start_finding()
            return
        self.editor.take_typing()
        if not self.subject.is_changed:
            self.close()
            return
        button = self.subject.buttons()[0]
        replies = [
            Reply("k", "keep editing", lambda: None),
            Reply("s", button.label, partial(self._save, button)),
            Reply("d", "drop what you typed", self.close),
        ]
        self.controller.open(Question(self.controller, "This is not saved yet", "", replies))

    # Drawing

    def _preview(self) -> Preview:
        """The preview follows each key, unless what is being typed makes no sense yet."""
        pending, id = self.editor.pending(), self.editor.input.id
        if pending is not None:
            outcome = self.subject.outcome({id: pending})
            if id not in outcome.errors:
                return outcome.preview
        return self.subject.outcome().preview

    def hints(self) -> Hints:
        saving = self.subject.buttons()[0]
        return [(saving.key.title(), saving.label), *self._cursor_hints(), ("Ctrl+F", "find a field"), ("Esc", "leave")]

    def _cursor_hints(self) -> Hints:
        editor = self.editor
        if self._finder:
            return [("type", "a field's name"), ("↓", "the fields")]
        if self._button is not None:
            return [("Enter", self.subject.buttons()[self._button].label)]
        if editor.picked is not None:
            return [("Enter", "edit it"), ("Del", "remove it"), ("←→", "another")]
        if editor.input.holds_parts:
            return [("Enter", "open"), ("Tab", "next"), *([("←", "pick one")] if editor.entries else [])]
        if editor.input.is_switch:
            return [("Enter", "next"), ("←→", "switch")]
        is_adding = editor.input.holds_entries and (editor.is_typed or editor.highlight is not None)
        hints = [("Enter", "add" if is_adding else "next")]
        if editor.offers_on_show():
            hints.append(("↑↓", "choose"))
        elif editor.offers():
            hints.append(("Space", "list"))
        if editor.entries and not editor.is_typed:
            hints.append(("←", "edit one"))
        return hints

    def draw_page(self, width: int, height: int) -> Picture:
        editor = self.editor if self._finder is None and self._button is None else None
        view = View(self.subject, editor, self._finder, self._button, self._errors(), self._preview())
        return self._painter.draw(view, width, height)
