"""The ways into the form from the fight."""

from tracker.ui.form.form import open_form
from tracker.ui.form.subjects.fight_sheets import CombatantEdit, NewCharacter
from tracker.ui.form.subjects.library_sheets import NewMonster
from tracker.ui.state.controller import Controller


def open_new_character_form(controller: Controller) -> None:
    controller.session.require_writable()
    open_form(NewCharacter(controller))


def open_new_monster_form(controller: Controller, name: str, count: int = 1) -> None:
    """Make a monster of this name, keep it in the library, and add this many of it to the fight."""
    controller.session.require_writable()
    open_form(NewMonster(controller, name[:1].upper() + name[1:], count))


def edit_selected(controller: Controller) -> None:
    controller.session.require_writable()
    open_form(CombatantEdit(controller, controller.selection.require(controller.scene)))
