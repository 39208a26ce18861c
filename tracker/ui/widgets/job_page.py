"""A page for work that takes a while: a progress bar, Esc to cancel, and then its result."""

from collections.abc import Callable, Sequence

from tracker.errors import TrackerError
from tracker.rules.views import Meter
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.panes.meters import meter_line
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.text_page import TextPage

# A job returns a function that gives its result for a width, as text to be wrapped or as finished lines.
JobResult = Callable[[int], Sequence[str | Line]]

_NO_PROGRESS = Meter("", 0, 1)


class JobPage(TextPage):
    def __init__(self, controller: Controller, title: str) -> None:
        super().__init__(controller, title)
        self.is_running = False
        self._progress = _NO_PROGRESS
        self._result: JobResult = lambda width: []
        self._error = ""

    def start(self, job: Callable[[], JobResult]) -> None:
        self.is_running = True
        self.top = 0
        self._error = ""
        self._progress = _NO_PROGRESS
        self.controller.host.run_in_background(lambda: self._run(job))

    def _run(self, job: Callable[[], JobResult]) -> None:
        try:
            self._result = job()
        except TrackerError as error:
            self._error = str(error)
        except Exception as fault:
            self._error = self.controller.report_fault(fault)
        self.is_running = False
        self.controller.host.request_repaint()

    def show_progress(self, done: int, total: int) -> None:
        self._progress = Meter("", done, total)
        self.controller.host.request_repaint()

    def press(self, key: str) -> None:
        if not self.is_running:
            super().press(key)

    def hints(self) -> Hints:
        return [("Esc", "cancel")] if self.is_running else super().hints()

    def lines(self, width: int) -> list[Line]:
        if self.is_running:
            return [[], _progress_line(self._progress, width)]
        if self._error:
            return wrap_line([(self._error, "bad")], width)
        lines: list[Line] = []
        for each in self._result(width):
            lines += wrap_line([(each, "")], width, 4) if isinstance(each, str) else [each]
        return lines


def _progress_line(progress: Meter, width: int) -> Line:
    count = f" {progress.value}/{progress.maximum}" if progress.value else ""
    return [*meter_line(progress, max(width - 16, 5), is_health=False), (count, "")]
