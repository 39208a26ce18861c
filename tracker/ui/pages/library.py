"""The bestiary and the GM's library: browsing, making, copying and editing sheets, and importing."""

from collections.abc import Sequence
from functools import partial

from tracker.errors import Refusal, TrackerError
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import AddArguments
from tracker.rules.common.stat_blocks import combatant_of
from tracker.rules.common.verbs import ADD
from tracker.rules.fields import with_fields
from tracker.text import clean_name, folded
from tracker.ui.drawing.spans import Line, join_with_dots, wrap_line
from tracker.ui.pages.importing import ask_for_import
from tracker.ui.pages.sheet_form import SheetForm
from tracker.ui.panes.sheet_lines import sheet_lines
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.list_page import ListItem, ListPage

# These fields describe a combatant's place in one fight, which a library sheet does not keep.
_FIELDS_NOT_KEPT = ("name", "handle", "hidden", "rolls", "state", "init", "hp", "sta", "resolve")


class LibraryPage(ListPage):
    """An item's value is a sheet's id, or a function to call for the items that make new sheets."""

    preview_height = 11

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Bestiary and library")
        controller.session.reread_library()
        library = controller.session.library
        # The library finds the problems of its sheets only as it reads them.
        _ = library.sheets
        if library.problems:
            controller.show_message(library.problems[0], "warn")

    def items(self) -> Sequence[ListItem]:
        own_ids, sheets = self.controller.session.library.sheets, self.controller.session.content.sheets
        own_first = sorted(sheets, key=lambda id: id not in own_ids)
        return [
            *(ListItem(sheets[id]["name"], _sheet_detail(sheets[id], id in own_ids), id) for id in own_first),
            ListItem("New character…", "", partial(self._ask_name, {"side": "party"})),
            ListItem("New monster…", "", partial(self._ask_name, {"side": "foe"})),
            ListItem("Import…", "Foundry actors, spreadsheets", partial(ask_for_import, self.controller)),
        ]

    def _combatant_from(self, sheet: Data) -> Combatant:
        who, _ = combatant_of(self.controller.scene, sheet)
        return who

    def preview(self, item: ListItem, width: int) -> list[Line]:
        if callable(item.value):
            return []
        try:
            who = self._combatant_from(self.controller.session.content.sheets[item.value])
            return sheet_lines(self.controller.scene, who, width)
        except TrackerError as error:
            return wrap_line([(str(error), "bad")], width)

    def press(self, key: str) -> None:
        if key == "ctrl+n":
            self._ask_name({"side": "party"})
        elif key == "ctrl+o":
            ask_for_import(self.controller)
        else:
            super().press(key)

    def choose(self, item: ListItem) -> None:
        if callable(item.value):
            item.value()
            return
        sheet = self.controller.session.content.sheets[item.value]
        replies = [
            Reply("a", "add it to this fight", partial(self._add_to_fight, item.value)),
            Reply("e", "edit it in your library", partial(self._edit, sheet)),
            Reply("c", "copy it under a new name", partial(self._ask_name, sheet)),
        ]
        self.controller.open(Question(self.controller, item.label, "", replies))

    def _add_to_fight(self, id: str) -> None:
        self.controller.close_all()
        self.controller.open(Prompt(self.controller, ADD, to_stored(AddArguments(template=id))))

    def _ask_name(self, sheet: Data) -> None:
        """Ask for a name, save a copy of the sheet under it, and open that for editing."""

        def accept(name: str) -> None:
            if any(folded(each["name"]) == folded(name) for each in self.controller.session.content.sheets.values()):
                raise Refusal(f"There is already a sheet called {name}.")
            new_sheet = sheet | {"name": clean_name(name)}
            self._save(self._combatant_from(new_sheet))
            self._edit(new_sheet)

        self.controller.open(AskText(self.controller, "The new sheet's name", accept))

    def _edit(self, sheet: Data) -> None:
        who = self._combatant_from(sheet)

        def write_field(field_id: str, text: str) -> None:
            nonlocal who
            saved_sheet = self._save(with_fields(self.controller.scene, who, {field_id: text}))
            who = self._combatant_from(saved_sheet)

        title = f"Library: {sheet['name']}"
        self.controller.open(SheetForm(self.controller, title, lambda: who, write_field, _FIELDS_NOT_KEPT))

    def _save(self, who: Combatant) -> Data:
        session = self.controller.session
        sheet = {"name": who.name, "side": who.side} | session.rules.library_sheet(self.controller.scene, who)
        session.library.save_sheet(sheet)
        session.reread_library()
        self.controller.show_message(f"{who.name} is saved in your library.")
        return sheet

    def hints(self) -> Hints:
        return [
            ("type", "to search"),
            ("Enter", "add, edit or copy"),
            ("Ctrl+N", "new"),
            ("Ctrl+O", "import"),
            ("Esc", "back"),
        ]


def _sheet_detail(sheet: Data, is_own: bool) -> str:
    return join_with_dots("yours" if is_own else "", str(sheet.get("side", "")), str(sheet.get("class", "")))
