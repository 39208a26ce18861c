"""The main screen's keys."""

from tracker.ui import fight_files
from tracker.ui.state.controller import Hints, Mode

_SAME_AS = {"ctrl+p": "p", "ctrl+z": "u", "ctrl+y": "ctrl+r", "shift+up": "K", "shift+down": "J", "f1": "?", "=": "+"}
_MOVES = {"up": -1, "k": -1, "left": -1, "down": 1, "j": 1, "right": 1}
_LOG_PAGE = 5
# In order of need: a narrow footer keeps the first, and always the last.
_EVERY_TURN = [("a", "attack"), ("d", "damage"), ("h", "heal"), ("e", "effect"), ("+", "add")]
_ALWAYS = [("u", "undo"), ("p", "more")]
_LAST = [("l", "log"), (":", "command"), ("?", "help")]
_READ_ONLY = [("l", "log"), ("/", "search"), ("M", "simulate"), ("F", "fights"), ("q", "quit"), ("?", "help")]


class MainMode(Mode):
    def press(self, key: str) -> None:
        from tracker.ui.actions import action_for  # with all the prompts; the app loads it just after its first frame

        controller, key = self.controller, _SAME_AS.get(key, key)
        if key == "q":
            fight_files.quit_app(controller)
        elif key in _MOVES:
            controller.selection.move(controller.scene, _MOVES[key])
        elif key in ("home", "end"):
            controller.selection.move(
                controller.scene, len(controller.scene.combatants) * (1 if key == "end" else -1), wrap=False
            )
        elif key in ("pageup", "pagedown"):
            controller.tops["log"] = max(controller.tops["log"] + (_LOG_PAGE if key == "pageup" else -_LOG_PAGE), 0)
        elif action := action_for(controller.session.rules.id, key):
            action.run(controller)
        elif key.isalpha() and len(key) == 1:
            controller.say(f"{key} does nothing here. ? lists the keys, and p finds an action by name.")

    def back(self) -> None:
        self.controller.selection.marked = []
        self.controller.tops["log"] = 0

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if isinstance(value, str):
            self.controller.selection.id = value
        if wheel:
            self.controller.selection.move(self.controller.scene, wheel, wrap=False)
        if twice:
            self.press("enter")

    def hints(self) -> Hints:
        if not self.controller.is_open:
            return [("q", "quit")]
        rules, fight = self.controller.session.rules, self.controller.session.fight
        if not self.controller.session.store.writable:
            return _READ_ONLY
        if fight.ended:
            return [*rules.footer_afterwards, ("F", "fights"), *_ALWAYS, ("h", "heal"), *_LAST]
        return [("n", "next" if fight.round else "start"), *_EVERY_TURN, *_ALWAYS, *rules.footer, *_LAST]
