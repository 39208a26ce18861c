"""The form for a new character, and for a combatant of the open fight. Each saves as one command."""

from collections.abc import Collection
from typing import Any

from attrs import evolve

from tracker.errors import Refusal
from tracker.model.combatant import Combatant
from tracker.model.command import Command
from tracker.model.plain import Misread
from tracker.model.types import Data
from tracker.rules.arguments import to_stored
from tracker.rules.common.naming import check_name
from tracker.rules.common.roster import CreateArguments, EditArguments
from tracker.rules.common.verbs import SET
from tracker.rules.fields import new_combatant, with_fields
from tracker.rules.ruleset import Scene
from tracker.ui.form.subjects.library_sheets import save_sheet
from tracker.ui.form.subjects.saving import add_to_message
from tracker.ui.form.subjects.sheets import SheetSubject
from tracker.ui.form.subjects.subject import Button
from tracker.ui.state.controller import Controller


def _check_name_and_handle(scene: Scene[Any], who: Combatant, values: Data) -> None:
    others = [each for each in scene.combatants if each.id != who.id]
    for field, checked in (("name", evolve(who, handle="")), ("handle", who)):
        try:
            if field in values:
                check_name(checked, others)
        except Refusal as refusal:
            raise Misread(field, str(refusal)) from None


class NewCharacter(SheetSubject):
    title = "New character"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.session.rules.blank(), {}, is_new=True)

    def first_fields(self) -> dict[str, tuple[str, ...]]:
        first = dict(self.plan.character)
        if self.scene.head.running:
            first[next(iter(first))] += self.plan.joining
        return first

    def hidden_fields(self) -> Collection[str]:
        gear_wear = [field.id for field in self.rules.fields(self.scene, self.who) if field.listed_as]
        return [*self.plan.present_only, *gear_wear]

    def build(self, values: Data) -> Combatant:
        who: Combatant = new_combatant(self.scene, {"name": self.start.name}, values)
        _check_name_and_handle(self.scene, who, values)
        return who

    def buttons(self) -> list[Button]:
        is_in_library = self.controller.session.library.sheet_id(self.who.name)
        keeping = "create, and replace in the library" if is_in_library else "create and keep in the library"
        return [Button("ctrl+s", "create", self._create), Button("ctrl+l", keeping, self._create_and_keep)]

    def _create(self, who: Combatant) -> None:
        fields = {id: value for id, value in self.changed_fields().items() if id != "name"}
        self.controller.run(Command("create", to_stored(CreateArguments(name=who.name, fields=fields or None))))

    def _create_and_keep(self, who: Combatant) -> None:
        save_sheet(self.controller, who)
        saved = self.controller.message
        self._create(who)
        add_to_message(self.controller, saved)


class CombatantEdit(SheetSubject):
    def __init__(self, controller: Controller, who: Combatant) -> None:
        super().__init__(controller, who, {}, is_new=False)
        self.title = f"Edit {who.name}"

    def hidden_fields(self) -> Collection[str]:
        return ()

    def build(self, values: Data) -> Combatant:
        who: Combatant = with_fields(self.scene, self.start, values)
        _check_name_and_handle(self.scene, who, values)
        return who

    def buttons(self) -> list[Button]:
        return [Button("ctrl+s", "save", self._save)]

    def _save(self, who: Combatant) -> None:
        if who != self.start:
            edit = EditArguments(who=(who.id,), fields=self.changed_fields())
            self.controller.run(Command(SET.name, to_stored(edit)))
