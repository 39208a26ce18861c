"""A page for work that takes a while: a progress bar, Esc to cancel, and then its result."""

from collections.abc import Callable

from tracker.errors import TrackerError
from tracker.rules.views import Meter
from tracker.ui.drawing.spans import Line, wrapped
from tracker.ui.panes.meters import bar
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.lists import Reader

Result = Callable[[int], list[str]]  # its lines, for a width


class JobPage(Reader):
    def __init__(self, controller: Controller, title: str) -> None:
        super().__init__(controller, title)
        self.is_running = False
        self.is_cancelled = False
        self._progress = Meter("", 0, 1)
        self._result: Result = lambda width: []
        self._error = ""

    def start(self, job: Callable[[], Result]) -> None:
        self.is_running, self.is_cancelled, self._error, self._progress, self.top = True, False, "", Meter("", 0, 1), 0
        self.controller.host.in_background(lambda: self._run(job))

    def _run(self, job: Callable[[], Result]) -> None:
        try:
            self._result = job()
        except TrackerError as error:
            self._error = str(error)
        except Exception as fault:
            self._error = self.controller.report(fault)
        self.is_running = False
        self.controller.host.wake()

    def progress(self, done: int, total: int) -> None:
        self._progress = Meter("", done, total)
        self.controller.host.wake()

    def press(self, key: str) -> None:
        if not self.is_running:
            super().press(key)

    def back(self) -> None:
        self.is_cancelled = True
        self.close()

    def hints(self) -> Hints:
        return [("Esc", "cancel")] if self.is_running else super().hints()

    def lines(self, width: int) -> list[Line]:
        if self.is_running:
            done = self._progress
            return [
                [],
                [*bar(done, max(width - 16, 5), False), (f" {done.value}/{done.maximum}" * bool(done.value), "")],
            ]
        if self._error:
            return wrapped([(self._error, "bad")], width)
        return [line for text in self._result(width) for line in wrapped([(text, "")], width, 4)]
