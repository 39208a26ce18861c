"""The simulator, from inside the app."""

from functools import partial

from tracker.text import plural
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.jobs import JobPage, Result


class SimulatorPage(JobPage):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "")
        self._fight = controller.session.fight
        selected = controller.selection.one(controller.scene)
        self._kind = selected.kind if selected and selected.side == "foe" and selected.state == "up" else ""
        self._begin(sweeping=False)

    def _begin(self, sweeping: bool) -> None:
        self.title = "How many can the party face?" if sweeping else "This fight, played out many times"
        self.start(partial(self._simulate, sweeping))

    def _simulate(self, sweeping: bool) -> Result:
        from tracker.forecast import charts, simulator

        def cancelled() -> bool:
            return self.is_cancelled or self.controller.has_left

        if sweeping:
            return partial(
                charts.sweep_lines,
                simulator.sweep(self._fight, progress=self.progress, cancelled=cancelled, kind=self._kind),
            )
        return partial(
            charts.forecast_lines, simulator.simulate(self._fight, progress=self.progress, cancelled=cancelled)
        )

    def press(self, key: str) -> None:
        if key in ("s", "r") and not self.is_running:
            self._begin(sweeping=key == "s")
        else:
            super().press(key)

    def hints(self) -> Hints:
        return (
            super().hints()
            if self.is_running
            else [("s", f"vary the number of {plural(self._kind or 'foe')}"), ("r", "run again"), *super().hints()]
        )
