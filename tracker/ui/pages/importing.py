"""Importing sheets from inside the app."""

import os
from collections.abc import Callable
from functools import partial
from glob import escape, glob
from pathlib import Path

from tracker.errors import Refusal
from tracker.importers import ImportPlan, game_of_stat_blocks, read_imports, read_pasted
from tracker.importers.plan import Progress
from tracker.matching import shared_start
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import AddArguments
from tracker.rules.common.verbs import ADD
from tracker.storage.disk.typed_paths import matching_paths, with_home_folder, without_shell_quoting
from tracker.storage.library.entries import SHEETS
from tracker.text import listed
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.job_page import JobPage, JobResult

_MOST_NAMES_OFFERED = 20


class AskPath(AskText):
    """Tab completes the path. A stat block may be pasted in its place."""

    def paste(self, text: str) -> None:
        if game_of_stat_blocks(text):
            self.close()
            import_pasted(self.controller, text)
        else:
            super().paste(text)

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
        game = controller.session.viewer.id
        controller.open(ImportPage(controller, lambda progress: read_imports(paths, game, progress)))

    hint = "A Foundry actor, a spreadsheet, a library file, or a folder. Tab completes. Or paste Argosa stat blocks."
    controller.open(AskPath(controller, "Import from", accept, hint=hint))


def import_pasted(controller: Controller, text: str) -> None:
    game = controller.session.viewer.id
    controller.open(ImportPage(controller, lambda progress: read_pasted(text, game)))


class ImportPage(JobPage):
    """The page shows what the files hold. Only Enter writes anything."""

    def __init__(self, controller: Controller, read: Callable[[Progress], ImportPlan]) -> None:
        super().__init__(controller, "Import: nothing is written yet")
        self._plan: ImportPlan | None = None
        # Once the import is written, this is the id of its sheet, if it had just one for this game.
        self._only_sheet = ""
        self.start(partial(self._read, read))

    def _read(self, read: Callable[[Progress], ImportPlan]) -> JobResult:
        plan = read(self.show_progress)
        self._plan = plan
        return lambda width: plan.lines()

    def press(self, key: str) -> None:
        if key == "+" and self._only_sheet and not self.is_running:
            self.controller.close_all()
            self.controller.open(Prompt(self.controller, ADD, to_stored(AddArguments(template=self._only_sheet))))
        elif key != "enter" or self._plan is None:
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
            sheets = [each for each in plan.arrivals if each.entry.kind == SHEETS]
            if len(sheets) == 1 and sheets[0].game == session.viewer.id:
                self._only_sheet = sheets[0].entry.id
                return lambda width: [*report, "", "+ adds it to the fight."]
            return lambda width: [*report, "", "+ adds them to a fight; + party, all the characters at once."]

        self._plan = None
        self.title = "Imported"
        self.start(job)

    def hints(self) -> Hints:
        if self._plan and not self.is_running:
            return [("Enter", "import"), *super().hints()]
        if self._only_sheet and not self.is_running:
            return [("+", "add it"), *super().hints()]
        return super().hints()
