"""The form for a sheet of the library: a new one, a copy, or one that is there."""

from collections.abc import Collection

from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.model.plain import Misread, to_plain
from tracker.model.types import Data
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import AddArguments, require_room
from tracker.rules.common.stat_blocks import combatant_of
from tracker.rules.common.verbs import ADD
from tracker.rules.fields import new_combatant, with_fields
from tracker.storage.library.entries import sheet_entry
from tracker.text import folded
from tracker.ui.form.hints import sheet_plan
from tracker.ui.form.inputs import Input, Typed, Value
from tracker.ui.form.subjects.saving import add_to_message, save_entry
from tracker.ui.form.subjects.sheets import SheetSubject
from tracker.ui.form.subjects.subject import Button, Outcome
from tracker.ui.state.controller import Controller


def save_sheet(controller: Controller, who: Combatant, id: str = "") -> None:
    rules = controller.session.rules
    sheet = {"name": who.name, "side": who.side} | rules.library_sheet(controller.scene, who)
    plan = sheet_plan(rules.id)
    as_written = controller.scene.content.sheets.get(id, {})
    sheet |= {key: value for key, value in as_written.items() if key in (*plan.fight_only, *plan.left_alone)}
    fields = {key: to_plain(value) for key, value in sheet.items() if value is not None}
    save_entry(controller, sheet_entry(rules.id, fields, id=id), who.name)


class LibrarySheet(SheetSubject):
    """With an id it edits that sheet, and with none it makes a new one."""

    def __init__(self, controller: Controller, start: Combatant, typed: Typed, is_new: bool, id: str = "") -> None:
        super().__init__(controller, start, typed, is_new)
        self._id = id

    def hidden_fields(self) -> Collection[str]:
        gear_wear = [field.id for field in self.rules.fields(self.scene, self.who) if field.listed_as]
        return [*self.plan.fight_only, *self.plan.present_only, *gear_wear]

    def build(self, values: Data) -> Combatant:
        who: Combatant
        if self.is_new:
            who = new_combatant(self.scene, {"name": self.start.name, "side": self.start.side}, values)
        else:
            edited = with_fields(self.scene, self.start, values)
            # It is made anew from what would be saved, so that it is shown unhurt.
            sheet = {"name": edited.name, "side": edited.side} | self.rules.library_sheet(self.scene, edited)
            who = new_combatant(self.scene, sheet)
        others = (sheet["name"] for id, sheet in self.content.sheets.items() if id != self._id)
        if "name" in values and folded(who.name) in map(folded, others):
            raise Misread("name", f"There is already a sheet called {who.name}.")
        return who

    def buttons(self) -> list[Button]:
        return [Button("ctrl+s", "save in the library", self._save)]

    def _save(self, who: Combatant) -> None:
        if self.is_changed or not self._id:
            save_sheet(self.controller, who, self._id)


class NewLibrarySheet(LibrarySheet):
    def __init__(self, controller: Controller, side: str, name: str = "") -> None:
        start = with_fields(controller.scene, controller.session.rules.blank(), {"side": side})
        super().__init__(controller, start, {"name": name} if name else {}, is_new=True)
        self.title = "New character" if side == "party" else "New monster"


class NewMonster(NewLibrarySheet):
    """A monster for the open fight. It is kept in the library, from which more of its kind can be added."""

    def __init__(self, controller: Controller, name: str, count: int) -> None:
        super().__init__(controller, "foe", name)
        self._count = count

    def buttons(self) -> list[Button]:
        label = "save, and add to the fight" if self._count == 1 else f"save, and add {self._count} to the fight"
        return [Button("ctrl+s", label, self._save_and_add)]

    def _save_and_add(self, who: Combatant) -> None:
        controller = self.controller
        require_room(self.scene, self._count)
        save_sheet(controller, who)
        saved, id = controller.message, controller.session.library.sheet_id(who.name) or who.name
        controller.run(Command(ADD.name, to_stored(AddArguments(count=self._count, template=id))))
        add_to_message(controller, saved)


class SheetEdit(LibrarySheet):
    def __init__(self, controller: Controller, id: str) -> None:
        who, _ = combatant_of(controller.scene, controller.scene.content.sheets[id])
        super().__init__(controller, who, {}, is_new=False, id=id)
        self.title = f"Library: {who.name}"


class SheetCopy(LibrarySheet):
    def __init__(self, controller: Controller, id: str) -> None:
        who, _ = combatant_of(controller.scene, controller.scene.content.sheets[id])
        super().__init__(controller, who, {}, is_new=False)
        self.title = f"A copy of {who.name}"
        self.starts_by_finding = False

    def untouched_value(self, input: Input) -> Value:
        return "" if input.id == "name" else super().untouched_value(input)

    def work_out(self, typed: Typed) -> Outcome:
        return super().work_out(typed)._replace(missing=[] if typed.get("name") else ["name"])
