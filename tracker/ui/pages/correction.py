"""The page that shows what a correction would change, before it is applied."""

from tracker.errors import Refusal
from tracker.play.corrections import Correction, apply_correction
from tracker.play.session import Done
from tracker.text import counted, sentence_case
from tracker.ui.drawing.spans import Line, wrap_line
from tracker.ui.panes.log_lines import entry_lines
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.text_page import TextPage


class CorrectionPage(TextPage):
    def __init__(self, controller: Controller, correction: Correction) -> None:
        super().__init__(controller, sentence_case(correction.line))
        self._correction = correction
        self._fight_when_opened = controller.session.fight

    def lines(self, width: int) -> list[Line]:
        later = counted(self._correction.replaces - 1, "later action")
        lines: list[Line] = [[(f"Nothing is changed yet. With {later} run again, the differences are:", "muted")]]
        for text in self._correction.differences or ["None: the fight ends up the same."]:
            lines += wrap_line([(f"  {text}", "bold")], width, 4)
        log = [entry for action in self._correction.actions for entry in action.log]
        if log:
            lines += [[], [("The log would then read:", "muted")], *entry_lines(log, width)]
        return lines

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
            return
        self.controller.close_all()
        if self.controller.session.fight is not self._fight_when_opened:
            raise Refusal("The fight has changed meanwhile; make the correction again.")
        self.controller.apply(self._apply)
        self.controller.expect_spare_enter()

    def _apply(self) -> Done:
        apply_correction(self.controller.session, self._correction)
        return Done(message=f"Done: {self._correction.line}. u takes it back.")

    def hints(self) -> Hints:
        return [("Enter", "apply as one step"), ("↑↓", "scroll"), ("Esc", "leave it as it was")]
