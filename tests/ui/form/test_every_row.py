"""Every shipped row can be typed into the form, and comes back the same."""

import pytest
from attrs import asdict

from tests.ui.keyboard import Keyboard
from tracker.games import registry
from tracker.model.plain import from_plain, to_plain
from tracker.ui.form.form import open_form
from tracker.ui.form.inputs import Pair
from tracker.ui.form.subjects.records import as_typed
from tracker.ui.form.subjects.rows import RowSubject

KINDS = [(game, kind) for game in registry.game_ids() for kind in registry.ruleset(game).kinds]


def type_text(controller, text):
    for letter in text:
        controller.mode.press(letter)


def type_entry(controller, entry):
    type_text(controller, f"{entry.name} = {entry.value}" if isinstance(entry, Pair) else entry)
    controller.mode.press("enter")


def type_record(controller, data):
    """Tab through the open form, and type each field that the data has. A part has a form of its own."""
    form = controller.mode
    for _ in form.subject.inputs():
        input = form.editor.input
        value = as_typed(input.shape, data[input.id]) if input.id in data else None
        if isinstance(value, str):
            form.press("ctrl+u")
            type_text(controller, value)
        elif value is not None:
            form.press("ctrl+u")
            for entry in value:
                if isinstance(entry, dict):
                    form.press("enter")
                    type_record(controller, entry)
                    controller.mode.press("ctrl+s")
                else:
                    type_entry(controller, entry)
                assert controller.mode is form, controller.message
        form.press("tab")


@pytest.mark.parametrize(("game", "kind"), KINDS, ids=lambda each: getattr(each, "KIND", each))
def test_each_row_is_typed_and_comes_back_the_same(game, kind):
    with Keyboard() as gm:
        controller = gm.type(f"n{registry.game_ids().index(game) + 1}Ford⏎").controller
        for row in controller.session.content.all(kind).values():
            subject = RowSubject(controller, kind, {"id": row.id})
            open_form(subject)
            type_record(controller, to_plain(row))
            outcome = subject.outcome()

            assert (row.id, outcome.errors, outcome.missing) == (row.id, {}, [])
            assert asdict(from_plain(kind, outcome.result)) == asdict(row)
            assert outcome.preview(40, None)
            controller.close_all()
