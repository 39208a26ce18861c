"""A combatant's full sheet, and the form that edits one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.rules.common.summary import full_card, full_sheet
from tracker.rules.fields import field_text
from tracker.rules.ruleset import Field, Scene
from tracker.ui.drawing.spans import Line, Picture, flowed, labelled
from tracker.ui.panes.meters import bar, tag_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskList, AskText
from tracker.ui.widgets.list_completion import catalog_of
from tracker.ui.widgets.lists import Item, Picker, Reader, steps_for

_KEPT_OPEN_BY = ("d", "h", "x", "X", "E", "u", "ctrl+r", "?")


def sheet_lines(scene: Scene[Any], who: Combatant, width: int) -> list[Line]:
    card = full_card(scene, who)
    meters: list[Line] = [
        [(f"{meter.label} ", "muted"), *bar(meter, 10, not place), (f" {meter.value}/{meter.maximum}", "bold")]
        for place, meter in enumerate(card.meters)
    ]
    lines = flowed(meters + [[(figure, "bold")] for figure in card.figures], width, "   ")[0] + tag_lines(
        card.tags, width
    )
    for section in full_sheet(scene, who):
        lines += [
            [(section.title, "accent")],
            *([("  ", ""), *line] for line in labelled(section.lines, width - 2, "bold")),
        ]
    return lines


class SheetPage(Reader):
    """The main screen's keys work here too, so one Enter too many costs nothing."""

    def _who(self) -> Combatant:
        who = self.controller.selection.one(self.controller.scene)
        if who is None:
            raise Refusal("There is nobody in the fight.")
        return who

    def lines(self, width: int) -> list[Line]:
        return sheet_lines(self.controller.scene, self._who(), width)

    def page(self, width: int, height: int) -> Picture:
        who = self._who()
        self.title = f"{who.name} · {who.handle} · {who.side}"
        return super().page(width, height)

    def press(self, key: str) -> None:
        if key == "e":
            edit_selected(self.controller)
        elif key in ("left", "right", "j", "k"):
            self.controller.selection.move(self.controller.scene, 1 if key in ("right", "j") else -1)
        elif key in ("q", " ", "enter") or steps_for(key, 1, letters=True):
            super().press(key)
        else:
            if key not in _KEPT_OPEN_BY:
                self.close()
            self.controller.modes[0].press(key)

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


class SheetForm(Picker):
    """Every field, by search. Each change is made, and saved, as it is entered."""

    preview_height = 7

    def __init__(
        self,
        controller: Controller,
        title: str,
        subject: Callable[[], tuple[Scene[Any], Combatant]],
        write: Callable[[str, str], None],
        without: tuple[str, ...] = (),
    ) -> None:
        super().__init__(controller, title)
        self._subject, self._write, self._without = subject, write, without

    def items(self) -> Sequence[Item]:
        scene, who = self._subject()
        fields = [each for each in scene.rules.fields(scene, who) if each.section and each.id not in self._without]
        return [Item(each.id, " ".join(field_text(each.read(who)).split()), each) for each in fields]

    def preview(self, item: Item, width: int) -> list[Line]:
        return sheet_lines(*self._subject(), width)

    def choose(self, item: Item) -> None:
        field: Field = item.value
        given = self.controller, field.id, partial(self._set, field), item.detail, field.hint
        catalog = catalog_of(self._subject()[0], field)
        self.controller.open(AskList(*given, catalog) if catalog else AskText(*given, field.options))

    def _set(self, field: Field, text: str) -> None:
        if text != next(item.detail for item in self.items() if item.label == field.id):
            self._write(field.id, text)
        self.search.set("")
        self.at = next((at for at, item in enumerate(self.items()) if item.label == field.id), 0)

    def hints(self) -> Hints:
        return [("type", "to find a field"), ("↑↓", "choose"), ("Enter", "change it"), ("Esc", "done")]


def edit_selected(controller: Controller) -> None:
    who = controller.selection.one(controller.scene)
    if who is None:
        raise Refusal("There is nobody in the fight.")

    def subject() -> tuple[Scene[Any], Combatant]:
        return controller.scene, controller.scene.many([who.id])[0]

    def write(field: str, text: str) -> None:
        controller.do(partial(controller.session.run, Command("set", {"who": [who.id], "fields": {field: text}})))

    controller.open(SheetForm(controller, f"Edit {who.name}", subject, write))
