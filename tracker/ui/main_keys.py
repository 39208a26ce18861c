"""The main screen's keys."""

from tracker.ui.pages import fight_files
from tracker.ui.state.controller import Hints, Mode

_SAME_AS = {"ctrl+p": "p", "ctrl+z": "u", "ctrl+y": "ctrl+r", "shift+up": "K", "shift+down": "J", "f1": "?", "=": "+"}
_SELECTION_STEPS = {"up": -1, "k": -1, "left": -1, "down": 1, "j": 1, "right": 1}
_LOG_LINES_BACK = {"pageup": 5, "pagedown": -5}
# The hints stand in order of need, because a narrow footer keeps the first few and the very last.
_TURN_HINTS = [("a", "attack"), ("d", "damage"), ("h", "heal"), ("e", "effect"), ("+", "add")]
_GENERAL_HINTS = [("u", "undo"), ("p", "more")]
_LAST_HINTS = [("l", "log"), (":", "command"), ("?", "help")]
_READ_ONLY_HINTS = [("l", "log"), ("/", "search"), ("M", "simulate"), ("F", "fights"), ("q", "quit"), ("?", "help")]


class MainMode(Mode):
    def press(self, key: str) -> None:
        controller = self.controller
        key = _SAME_AS.get(key, key)
        # Quitting must work even when no fight is open, and so no game's actions are known.
        if key == "q":
            fight_files.quit_app(controller)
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
        from tracker.ui.actions import action_for

        action = action_for(self.controller.session.rules.id, key)
        if action:
            action.run(self.controller)
        elif key.isalpha() and len(key) == 1:
            self.controller.show_message(f"{key} does nothing here. ? lists the keys, and p finds an action by name.")

    def back(self) -> None:
        self.controller.selection.marked = []
        self.controller.scroll["log"] = 0

    def use_mouse(self, value: object, wheel: int, is_double: bool) -> None:
        if isinstance(value, str):
            self.controller.selection.id = value
        if wheel:
            self.controller.selection.move(self.controller.scene, wheel, wrap=False)
        if is_double:
            self.press("enter")

    def hints(self) -> Hints:
        if not self.controller.is_open:
            return [("q", "quit")]
        session = self.controller.session
        if not session.store.writable:
            return _READ_ONLY_HINTS
        if session.fight.ended:
            return [*session.rules.footer_afterwards, ("F", "fights"), *_GENERAL_HINTS, ("h", "heal"), *_LAST_HINTS]
        next_hint = ("n", "next" if session.fight.round else "start")
        return [next_hint, *_TURN_HINTS, *_GENERAL_HINTS, *session.rules.footer, *_LAST_HINTS]
