"""The simulator, from inside the app."""

from tracker.forecast import simulator
from tracker.text import plural
from tracker.ui.pages.forecast_lines import forecast_lines, sweep_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.job_page import JobPage, JobResult


class SimulatorPage(JobPage):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "")
        self._fight = controller.session.fight
        selected = controller.selection.combatant(controller.scene)
        # A sweep varies the number of foes of the selected one's kind.
        self._kind = selected.kind if selected and selected.side == "foe" and selected.state == "up" else ""
        self._start_simulation()

    def _start_simulation(self) -> None:
        self.title = "This fight, played out many times"
        self.start(self._simulate)

    def _start_sweep(self) -> None:
        self.title = "How many can the party face?"
        self.start(self._sweep)

    def _simulate(self) -> JobResult:
        forecast = simulator.simulate(self._fight, progress=self.show_progress, cancelled=self._should_stop)
        return lambda width: forecast_lines(forecast, width, self.controller.page_height)

    def _sweep(self) -> JobResult:
        sweep = simulator.sweep(self._fight, progress=self.show_progress, cancelled=self._should_stop, kind=self._kind)
        return lambda width: sweep_lines(sweep, width, self.controller.page_height)

    def _should_stop(self) -> bool:
        return self.is_cancelled or self.controller.has_left

    def press(self, key: str) -> None:
        if self.is_running:
            return
        if key == "s":
            self._start_sweep()
        elif key == "r":
            self._start_simulation()
        else:
            super().press(key)

    def hints(self) -> Hints:
        if self.is_running:
            return super().hints()
        return [("s", f"vary the number of {plural(self._kind or 'foe')}"), ("r", "run again"), *super().hints()]
