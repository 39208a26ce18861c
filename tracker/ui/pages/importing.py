"""Importing sheets from inside the app."""

import os
from functools import partial
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.errors import Refusal
from tracker.text import listed
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.jobs import JobPage, Result

if TYPE_CHECKING:
    from tracker.importers import ImportPlan


class AskPath(AskText):
    """Tab completes the path."""

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
            return
        typed = typed_path(self.text)
        found = [each + os.sep * Path(each).is_dir() for each in glob(f"{typed}*")]  # noqa: PTH207
        shared = os.path.commonprefix(found)  # noqa: RUF071 (letters, not whole folders, are completed)
        self.replace(shared or typed, ", ".join(sorted(Path(each).name for each in found)[:20]))


def typed_path(text: str) -> str:
    """A file dragged into a terminal arrives in quotes, or with its spaces escaped."""
    text = text.strip().strip("'\"")
    return os.path.expanduser(text.replace("\\ ", " ") if os.sep == "/" else text)  # noqa: PTH111


def ask_for_import(controller: Controller) -> None:
    def accept(text: str) -> None:
        typed = typed_path(text)
        paths = [typed] if os.path.exists(typed) else sorted(glob(typed))  # noqa: PTH110, PTH207
        if not paths:
            raise Refusal(f"There is no file or folder {typed}.")
        controller.open(ImportPage(controller, [Path(each) for each in paths]))

    hint = "A Foundry actor, a spreadsheet, a library file, or a folder of them. Tab completes."
    controller.open(AskPath(controller, "Import from", accept, hint=hint))


class ImportPage(JobPage):
    """Shows what the files hold; only Enter writes anything."""

    def __init__(self, controller: Controller, paths: list[Path]) -> None:
        super().__init__(controller, "Import: nothing is written yet")
        self._plan: ImportPlan | None = None
        self.start(partial(self._read, paths, controller.session.rules.id))

    def _read(self, paths: list[Path], game: str) -> Result:
        from tracker.importers import read_imports

        self._plan = plan = read_imports(paths, game, self.progress)
        return lambda width: plan.lines()

    def press(self, key: str) -> None:
        plan = self._plan
        if key != "enter" or plan is None:
            super().press(key)
        elif plan.conflicts:
            replies = [
                Reply("k", "keep yours, and import the rest", partial(self._apply, plan, [])),
                Reply("r", "replace them", partial(self._apply, plan, plan.conflicts)),
            ]
            self.controller.open(
                Question(self.controller, "Edited sheets", f"You have edited {listed(plan.conflicts, 'and')}.", replies)
            )
        else:
            self._apply(plan, [])

    def _apply(self, plan: "ImportPlan", replace: list[str]) -> None:
        def write() -> Result:
            done = plan.apply(replace, self.progress)
            session.reread_library()
            return lambda width: [*done, "", "+ adds them to a fight; + party, all the characters at once."]

        session, self._plan, self.title = self.controller.session, None, "Imported"
        self.start(write)

    def hints(self) -> Hints:
        return [("Enter", "import"), *super().hints()] if self._plan and not self.is_running else super().hints()
