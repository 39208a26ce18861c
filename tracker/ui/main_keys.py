"""The main screen's keys."""

from tracker.ui.main_footer import MainFooter
from tracker.ui.pages import fight_files
from tracker.ui.state.controller import Controller, Hints, LogClick, Mode

_SAME_AS = {"ctrl+p": "p", "ctrl+z": "u", "ctrl+y": "ctrl+r", "shift+up": "K", "shift+down": "J", "f1": "?", "=": "+"}
_SELECTION_STEPS = {"up": -1, "k": -1, "left": -1, "down": 1, "j": 1, "right": 1}
_LOG_LINES_BACK = {"pageup": 5, "pagedown": -5}


class MainMode(Mode):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._footer = MainFooter()

    @property
    def takes_text(self) -> bool:
        return False

    def press(self, key: str) -> None:
        controller = self.controller
        key = _SAME_AS.get(key, key)
        # Quitting and the help must work even when no fight is open, and so no game's actions are known.
        if key == "q":
            fight_files.quit_app(controller)
        elif key == "?":
            self._open_help()
        elif key in _SELECTION_STEPS:
            controller.selection.move(controller.scene, _SELECTION_STEPS[key])
        elif key in ("home", "end"):
            count = len(controller.scene.combatants)
            controller.selection.move(controller.scene, count if key == "end" else -count, wrap=False)
        elif key in _LOG_LINES_BACK:
            controller.scroll_log_back(_LOG_LINES_BACK[key])
        else:
            self._run_action(key)

    def _run_action(self, key: str) -> None:
        # The pages, the importers and the simulator all hang on this import, and the first frame needs none of them.
        from tracker.ui.actions import action_for, take_step

        step = self._footer.numbered_steps(self.controller).get(key)
        action = action_for(self.controller.session.viewer.id, key)
        if step:
            take_step(self.controller, step)
        elif action:
            action.run(self.controller)
        elif key.isalpha() and len(key) == 1:
            self.controller.show_message(f"{key} does nothing here. ? lists the keys, and p finds an action by name.")

    def paste(self, text: str) -> None:
        from tracker.ui.actions import take_paste

        take_paste(self.controller, text)

    def _open_help(self) -> None:
        from tracker.ui.actions import open_help

        open_help(self.controller)

    def _open_log(self, depth: int) -> None:
        from tracker.ui.actions import open_log_at

        open_log_at(self.controller, depth)

    def back(self) -> None:
        self.controller.selection.marked = []
        self.controller.scroll["log"] = 0

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, LogClick):
            self._open_log(value.depth)
            return
        if isinstance(value, str):
            self.controller.selection.id = value
        if wheel:
            self.controller.selection.move(self.controller.scene, wheel, wrap=False)
        if is_double:
            self.press("enter")

    def hints(self) -> Hints:
        return self._footer.hints(self.controller)
