"""The simulator, from inside the app. Its estimate is drawn as the fights come in."""

from collections.abc import Callable
from functools import partial
from threading import Lock

from tracker.errors import TrackerError
from tracker.forecast import simulator
from tracker.forecast.charts import NO_RESULT
from tracker.forecast.results import Forecast, Sweep
from tracker.text import plural
from tracker.ui.drawing.spans import Line, Picture, join_with_dots, wrap_line
from tracker.ui.pages.forecast_lines import forecast_lines, sweep_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.text_page import TextPage

_STOP_KEYS = ("enter", " ")


class _Job:
    """One simulation or sweep. What it shows stands still from the moment that it is stopped."""

    def __init__(self, controller: Controller, cores: Lock) -> None:
        self._controller = controller
        self._cores = cores
        self.estimate: Forecast | Sweep | None = None
        self.error = ""
        self.is_running = True

    def run(self, play: Callable[..., object]) -> None:
        try:
            with self._cores:
                if not self._is_cancelled():
                    play(watch=self._show, cancelled=self._is_cancelled)
        except TrackerError as error:
            self.error = str(error)
        except Exception as fault:
            self.error = self._controller.report_fault(fault)
        self.is_running = False
        self._controller.host.request_repaint()

    def _is_cancelled(self) -> bool:
        return not self.is_running or self._controller.has_left

    def _show(self, estimate: Forecast | Sweep) -> None:
        if self.is_running:
            self.estimate = estimate
            self._controller.host.request_repaint()


class SimulatorPage(TextPage):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._fight = controller.session.fight
        selected = controller.selection.combatant(controller.scene)
        # A sweep varies the number of foes of the selected one's kind.
        self._kind = selected.kind if selected and selected.side == "foe" and selected.state == "up" else ""
        self._is_sweep = False
        self._casting = True
        # One job at a time has the cores, so quick keys start no workers for the jobs that they replace.
        self._cores = Lock()
        self._start()

    def _start(self) -> None:
        play = partial(simulator.sweep, kind=self._kind) if self._is_sweep else simulator.simulate
        title = "How many can the party face?" if self._is_sweep else "This fight, played out many times"
        self.title = join_with_dots(title, "" if self._casting else "weapons only")
        self.top = 0
        self._job = _Job(self.controller, self._cores)
        self.controller.host.run_in_background(
            partial(self._job.run, partial(play, self._fight, casting=self._casting))
        )

    def press(self, key: str) -> None:
        if key in _STOP_KEYS and self._job.is_running:
            self._job.is_running = False
        elif key in ("s", "r", "w"):
            self._job.is_running = False
            if key == "w":
                self._casting = not self._casting
            else:
                self._is_sweep = key == "s"
            self._start()
        elif key != "enter":
            # An Enter that comes just too late to stop the fights must not close their result.
            super().press(key)

    def close(self) -> None:
        self._job.is_running = False
        super().close()

    def hints(self) -> Hints:
        stop = [("Enter", "stop here")] if self._job.is_running else []
        return [
            *stop,
            ("s", f"vary the {plural(self._kind or 'foe')}"),
            ("r", "this fight" if self._is_sweep else "run again"),
            ("w", "weapons only" if self._casting else "use everything"),
            ("Esc", "back"),
        ]

    def lines(self, width: int) -> list[Line]:
        job, height = self._job, self.controller.page_height
        if job.error:
            return wrap_line([(job.error, "bad")], width)
        if isinstance(estimate := job.estimate, Sweep):
            return sweep_lines(estimate, width, height)
        if estimate:
            return forecast_lines(estimate, width, height)
        return [[("Playing the first fight…" if job.is_running else NO_RESULT, "muted")]]

    def draw_page(self, width: int, height: int) -> Picture:
        picture = super().draw_page(width, height)
        return picture._replace(subtitle=join_with_dots("fighting…" if self._job.is_running else "", picture.subtitle))
