"""Importing from inside the app."""

import os
from collections.abc import Callable
from functools import cache, partial
from glob import escape, glob
from pathlib import Path

from tracker.errors import FileError, Refusal
from tracker.importers import ImportPlan, game_of_stat_blocks, read_imports, read_pasted
from tracker.importers.progress import Progress
from tracker.importers.report import Ways
from tracker.matching import shared_start
from tracker.rules.arguments import to_stored
from tracker.rules.common.roster import AddArguments
from tracker.rules.common.verbs import ADD
from tracker.storage.disk.typed_paths import matching_paths, with_home_folder, without_shell_quoting
from tracker.text import listed
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.prompt.prompt import Prompt
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.dialogs import AskText, Question, Reply
from tracker.ui.widgets.job_page import JobPage, JobResult

_MOST_NAMES_OFFERED = 20
_MOST_CONFLICTS_NAMED = 12
_WRITING = "Importing"
_WAYS = Ways(details="The key d", replace_shipped="The key s")

# It is told whether Foundry's rows are to replace the shipped ones.
_Read = Callable[[Progress, bool], ImportPlan]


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
        controller.open(
            ImportPage(
                controller, lambda progress, replacing: read_imports(paths, game, progress, replace_shipped=replacing)
            )
        )

    hint = "A Foundry module or export, a spreadsheet, or a folder. Tab completes. Or paste Argosa stat blocks."
    controller.open(AskPath(controller, "Import from", accept, hint=hint))


def import_pasted(controller: Controller, text: str) -> None:
    game = controller.session.viewer.id
    controller.open(ImportPage(controller, lambda progress, _: read_pasted(text, game)))


class ImportPage(JobPage):
    """The page shows what the files hold. Only Enter writes anything."""

    def __init__(self, controller: Controller, read: _Read) -> None:
        super().__init__(controller, "Import: nothing is written yet")
        self._read = read
        self._plan: ImportPlan | None = None
        self._shows_details = False
        self._replaces_shipped = False
        # Once the import is written, this is the id of its sheet, if it had just one for this game.
        self._only_sheet = ""
        self.start(self._make_plan)

    def _make_plan(self) -> JobResult:
        plan = self._read(self.show_progress, self._replaces_shipped)
        overview, details = plan.overview(_WAYS), plan.lines(_WAYS)
        self._plan = plan

        # The details may be thousands of lines, which are too many to wrap at every key.
        @cache
        def wrapped_details(width: int) -> list[Line]:
            return [line for text in details for line in wrap_line([(text, "")], width, 4)]

        return lambda width: wrapped_details(width) if self._shows_details else overview

    @property
    def _can_switch_shipped(self) -> bool:
        return self._plan is not None and (self._replaces_shipped or self._plan.keeps_shipped)

    def press(self, key: str) -> None:
        if self.is_running:
            return
        if key == "+" and self._only_sheet:
            self.controller.close_all()
            self.controller.open(Prompt(self.controller, ADD, to_stored(AddArguments(template=self._only_sheet))))
        elif key == "d" and self._plan:
            self._shows_details, self.top = not self._shows_details, 0
        elif key == "s" and self._can_switch_shipped:
            self._replaces_shipped, self._plan = not self._replaces_shipped, None
            self.start(self._make_plan)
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
        text = f"Your library has your own version of {listed(plan.conflicts, 'and', most=_MOST_CONFLICTS_NAMED)}."
        self.controller.open(Question(self.controller, "Your own versions", text, replies))

    def _write(self, plan: ImportPlan, names_to_replace: list[str]) -> None:
        session = self.controller.session

        def job() -> JobResult:
            try:
                done = plan.apply(names_to_replace, self.show_progress)
            except FileError:
                self.title = "Import: stopped"
                raise
            finally:
                session.reread_library()
            self.title = "Imported"
            sheets = [each for each in plan.arrivals if each.is_sheet]
            if not sheets:
                return lambda width: done or ["Nothing is changed."]
            if len(sheets) == 1 and sheets[0].game == session.viewer.id:
                self._only_sheet = sheets[0].entry.id
                return lambda width: [*done, "", "+ adds it to the fight."]
            return lambda width: [*done, "", "Back at the fight, + adds them, and + party adds all the characters."]

        self._plan = None
        self.title = _WRITING
        self.start(job)

    def hints(self) -> Hints:
        if self.is_running and self.title == _WRITING:
            return [("Esc", "back, while it goes on")]
        if self._plan and not self.is_running:
            hints = [("Enter", "import"), ("d", "summary" if self._shows_details else "details")]
            if self._can_switch_shipped:
                hints.append(("s", "keep ours" if self._replaces_shipped else "take Foundry's"))
            return [*hints, *super().hints()]
        if self._only_sheet and not self.is_running:
            return [("+", "add it"), *super().hints()]
        return super().hints()
