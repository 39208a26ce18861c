"""The bestiary and the GM's library: browsing, making, copying and editing sheets, and importing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.errors import Refusal, TrackerError
from tracker.model.combatant import Combatant
from tracker.model.types import Data
from tracker.rules.fields import flattened, new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.text import clean_name, folded
from tracker.ui.drawing.spans import Line, wrapped
from tracker.ui.pages.importing import ask_for_import
from tracker.ui.pages.sheet import SheetForm, sheet_lines
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.lists import Item, Picker

# These describe a combatant's place in one fight, which a library sheet does not keep.
_NOT_KEPT = ("name", "handle", "hidden", "rolls", "state", "init", "hp", "sta", "resolve")


class LibraryPage(Picker):
    preview_height = 11

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Bestiary and library")
        controller.session.reread_library()
        if controller.session.library.sheets is not None and (problems := controller.session.library.problems):
            controller.say(problems[0], "warn")

    def items(self) -> Sequence[Item]:
        own, sheets = self.controller.session.library.sheets, self.controller.session.content.sheets
        listed = [
            Item(sheet["name"], " · ".join(filter(None, ("yours" * (id in own), *_kind(sheet)))), id)
            for id, sheet in sorted(sheets.items(), key=lambda pair: pair[0] not in own)
        ]
        makers = [Item("New character…", "", "party"), Item("New monster…", "", "foe")]
        return [*listed, *(each._replace(value=partial(self._ask_name, {"side": each.value})) for each in makers),
                Item("Import…", "Foundry actors, spreadsheets", partial(ask_for_import, self.controller))]  # fmt: skip

    def _model(self, sheet: Data) -> Combatant:
        sheet = {"side": "foe"} | flattened(sheet)
        try:
            model: Combatant = new_combatant(self.controller.scene, sheet)
        except Refusal:
            model = new_combatant(
                self.controller.scene, sheet, {"hp": 1}
            )  # a vehicle is given its hit points when it is added
        return model

    def preview(self, item: Item, width: int) -> list[Line]:
        if callable(item.value):
            return []
        try:
            return sheet_lines(
                self.controller.scene, self._model(self.controller.session.content.sheets[item.value]), width
            )
        except TrackerError as error:
            return wrapped([(str(error), "bad")], width)

    def press(self, key: str) -> None:
        shortcuts: dict[str, Callable[[], None]] = {
            "ctrl+n": partial(self._ask_name, {"side": "party"}),
            "ctrl+o": partial(ask_for_import, self.controller),
        }
        shortcuts.get(key, partial(super().press, key))()

    def choose(self, item: Item) -> None:
        if callable(item.value):
            item.value()
            return
        sheet = self.controller.session.content.sheets[item.value]
        replies = [
            Reply("a", "add it to this fight", partial(self._add, item.value)),
            Reply("e", "edit it in your library", partial(self._edit, sheet)),
            Reply("c", "copy it under a new name", partial(self._ask_name, sheet)),
        ]
        self.controller.open(Question(self.controller, item.label, "", replies))

    def _add(self, id: str) -> None:
        self.controller.close_all()
        self.controller.open(
            Prompt(self.controller, self.controller.session.rules.verbs_by_name["add"], {"template": id})
        )

    def _ask_name(self, sheet: Data) -> None:
        def accept(name: str) -> None:
            if any(folded(each["name"]) == folded(name) for each in self.controller.session.content.sheets.values()):
                raise Refusal(f"There is already a sheet called {name}.")
            self._save(self._model(sheet | {"name": clean_name(name)}))
            self._edit(sheet | {"name": clean_name(name)})

        self.controller.open(AskText(self.controller, "The new sheet's name", accept))

    def _edit(self, sheet: Data) -> None:
        draft = [self._model(sheet)]

        def subject() -> tuple[Scene[Any], Combatant]:
            return self.controller.scene, draft[0]

        def write(field: str, text: str) -> None:
            draft[0] = self._model(self._save(with_fields(self.controller.scene, draft[0], {field: text})))

        self.controller.open(SheetForm(self.controller, f"Library: {sheet['name']}", subject, write, _NOT_KEPT))

    def _save(self, who: Combatant) -> Data:
        session = self.controller.session
        sheet = {"name": who.name, "side": who.side} | session.rules.exported(self.controller.scene, who)
        session.library.save_sheet(sheet)
        session.reread_library()
        self.controller.say(f"{who.name} is saved in your library.")
        return sheet

    def hints(self) -> Hints:
        return [
            ("type", "to search"),
            ("Enter", "add, edit or copy"),
            ("Ctrl+N", "new"),
            ("Ctrl+O", "import"),
            ("Esc", "back"),
        ]


def _kind(sheet: Data) -> list[str]:
    return [str(sheet[key]) for key in ("side", "class") if key in sheet]
