"""The form that edits a sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import EditArguments
from tracker.rules.common.verbs import SET
from tracker.rules.fields import field_text
from tracker.rules.ruleset import Field
from tracker.ui.drawing.spans import Line
from tracker.ui.panes.sheet_lines import sheet_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskList, AskText
from tracker.ui.widgets.list_completion import catalog_of
from tracker.ui.widgets.list_page import ListItem, ListPage


class SheetForm(ListPage):
    """The form lists every field of a sheet. Each change is made, and saved, as it is entered."""

    preview_height = 7

    def __init__(
        self,
        controller: Controller,
        title: str,
        read_combatant: Callable[[], Combatant],
        write_field: Callable[[str, str], None],
        hidden_fields: tuple[str, ...] = (),
    ) -> None:
        super().__init__(controller, title)
        self._read_combatant = read_combatant
        self._write_field = write_field
        self._hidden_fields = hidden_fields

    def items(self) -> Sequence[ListItem]:
        scene, who = self.controller.scene, self._read_combatant()
        return [
            ListItem(field.id, _one_line_value(field, who), field)
            for field in scene.rules.fields(scene, who)
            if field.section and field.id not in self._hidden_fields
        ]

    def preview(self, item: ListItem, width: int) -> list[Line]:
        return sheet_lines(self.controller.scene, self._read_combatant(), width)

    def choose(self, item: ListItem) -> None:
        controller = self.controller
        field: Field = item.value
        accept = partial(self._change_field, field)
        catalog = catalog_of(controller.scene, field)
        if catalog:
            controller.open(AskList(controller, field.id, accept, item.detail, field.hint, catalog))
        else:
            controller.open(AskText(controller, field.id, accept, item.detail, field.hint, field.options))

    def _change_field(self, field: Field, text: str) -> None:
        if text != _one_line_value(field, self._read_combatant()):
            self._write_field(field.id, text)
        self.query.set("")
        self.index = next((index for index, item in enumerate(self.items()) if item.value.id == field.id), 0)

    def hints(self) -> Hints:
        return [("type", "to find a field"), ("↑↓", "choose"), ("Enter", "change it"), ("Esc", "done")]


def _one_line_value(field: Field, who: Combatant) -> str:
    return " ".join(field_text(field.read(who)).split())


def edit_selected(controller: Controller) -> None:
    who = controller.selection.require(controller.scene)

    def read_combatant() -> Combatant:
        latest: Combatant = controller.scene.many([who.id])[0]
        return latest

    def write_field(field_id: str, text: str) -> None:
        controller.run(Command(SET.name, to_stored(EditArguments(who=(who.id,), fields={field_id: text}))))

    controller.open(SheetForm(controller, f"Edit {who.name}", read_combatant, write_field))
