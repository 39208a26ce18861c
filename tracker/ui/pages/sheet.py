"""A combatant's full sheet, and the form that edits one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import EditArguments
from tracker.rules.common.summary import full_card, full_sheet
from tracker.rules.common.verbs import SET
from tracker.rules.fields import field_text
from tracker.rules.ruleset import Field, Scene
from tracker.ui.drawing.spans import Line, Picture, indent_line, labelled_lines, lay_out_chips
from tracker.ui.panes.meters import meter_line, tag_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskList, AskText
from tracker.ui.widgets.list_completion import catalog_of
from tracker.ui.widgets.list_page import ListItem, ListPage
from tracker.ui.widgets.scrolling import steps_for_key
from tracker.ui.widgets.text_page import TextPage

_KEYS_THAT_KEEP_IT_OPEN = ("d", "h", "x", "X", "E", "u", "ctrl+r", "?")
_METER_WIDTH = 10


def sheet_lines(scene: Scene[Any], who: Combatant, width: int) -> list[Line]:
    card = full_card(scene, who)
    chips = []
    for index, meter in enumerate(card.meters):
        bar = meter_line(meter, _METER_WIDTH, is_health=index == 0)
        chips.append([(f"{meter.label} ", "muted"), *bar, (f" {meter.value}/{meter.maximum}", "bold")])
    chips += [[(figure, "bold")] for figure in card.figures]
    lines = lay_out_chips(chips, width, "   ").lines + tag_lines(card.tags, width)
    for section in full_sheet(scene, who):
        lines.append([(section.title, "accent")])
        lines += [indent_line(line, 2) for line in labelled_lines(section.lines, width - 2, "bold")]
    return lines


def _require_selected(controller: Controller) -> Combatant:
    who = controller.selection.combatant(controller.scene)
    if who is None:
        raise Refusal("There is nobody in the fight.")
    return who


class SheetPage(TextPage):
    """The main screen's keys work here too, so one Enter too many costs nothing."""

    def lines(self, width: int) -> list[Line]:
        return sheet_lines(self.controller.scene, _require_selected(self.controller), width)

    def draw_page(self, width: int, height: int) -> Picture:
        who = _require_selected(self.controller)
        self.title = f"{who.name} · {who.handle} · {who.side}"
        return super().draw_page(width, height)

    def press(self, key: str) -> None:
        if key == "e":
            edit_selected(self.controller)
        elif key in ("left", "right", "j", "k"):
            self.controller.selection.move(self.controller.scene, 1 if key in ("right", "j") else -1)
        elif key in ("q", " ", "enter") or steps_for_key(key, 1):
            super().press(key)
        else:
            if key not in _KEYS_THAT_KEEP_IT_OPEN:
                self.close()
            self.controller.main_mode.press(key)

    def hints(self) -> Hints:
        return [
            ("e", "edit"),
            ("↑↓", "scroll"),
            ("←→", "another"),
            ("d", "damage"),
            ("h", "heal"),
            ("x", "clear"),
            ("Esc", "back"),
        ]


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
    who = _require_selected(controller)

    def read_combatant() -> Combatant:
        latest: Combatant = controller.scene.many([who.id])[0]
        return latest

    def write_field(field_id: str, text: str) -> None:
        controller.run(Command(SET.name, to_stored(EditArguments(who=(who.id,), fields={field_id: text}))))

    controller.open(SheetForm(controller, f"Edit {who.name}", read_combatant, write_field))
