"""Importing sheets from inside the app."""

import os
from functools import partial
from glob import escape, glob
from pathlib import Path

from tracker.errors import Refusal
from tracker.importers import ImportPlan, read_imports
from tracker.matching import shared_start
from tracker.storage.disk.typed_paths import matching_paths, with_home_folder, without_shell_quoting
from tracker.text import listed
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.job_page import JobPage, JobResult

_MOST_NAMES_OFFERED = 20


class AskPath(AskText):
    """Tab completes the path."""

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
            return
        typed = with_home_folder(without_shell_quoting(self.text))
        found = glob(f"{escape(typed)}*") or glob(f"{typed}*")  # noqa: PTH207
        completions = [path + os.sep if Path(path).is_dir() else path for path in found]
        shared = shared_start(completions)
        names = sorted(Path(path).name for path in found)
        self.set_text(shared or typed, ", ".join(names[:_MOST_NAMES_OFFERED]))


def ask_for_import(controller: Controller) -> None:
    def accept(text: str) -> None:
        typed = without_shell_quoting(text)
        paths = matching_paths(typed) if typed else []
        if not paths:
            raise Refusal(f"There is no file or folder {typed}.")
        controller.open(ImportPage(controller, paths))

    hint = "A Foundry actor, a spreadsheet, a library file, or a folder of them. Tab completes."
    controller.open(AskPath(controller, "Import from", accept, hint=hint))


class ImportPage(JobPage):
    """The page shows what the files hold. Only Enter writes anything."""

    def __init__(self, controller: Controller, paths: list[Path]) -> None:
        super().__init__(controller, "Import: nothing is written yet")
        self._plan: ImportPlan | None = None
        self.start(partial(self._read, paths, controller.session.rules.id))

    def _read(self, paths: list[Path], game: str) -> JobResult:
        plan = read_imports(paths, game, self.show_progress)
        self._plan = plan
        return lambda width: plan.lines()

    def press(self, key: str) -> None:
        if key != "enter" or self._plan is None:
            super().press(key)
        elif self._plan.conflicts:
            self._ask_about_conflicts(self._plan)
        else:
            self._write(self._plan, [])

    def _ask_about_conflicts(self, plan: ImportPlan) -> None:
        replies = [
            Reply("k", "keep yours, and import the rest", partial(self._write, plan, [])),
            Reply("r", "replace them", partial(self._write, plan, plan.conflicts)),
        ]
        text = f"You have edited {listed(plan.conflicts, 'and')}."
        self.controller.open(Question(self.controller, "Edited sheets", text, replies))

    def _write(self, plan: ImportPlan, names_to_replace: list[str]) -> None:
        session = self.controller.session

        def job() -> JobResult:
            report = plan.apply(names_to_replace, self.show_progress)
            session.reread_library()
            return lambda width: [*report, "", "+ adds them to a fight; + party, all the characters at once."]

        self._plan = None
        self.title = "Imported"
        self.start(job)

    def hints(self) -> Hints:
        if self._plan and not self.is_running:
            return [("Enter", "import"), *super().hints()]
        return super().hints()
