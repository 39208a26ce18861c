"""The main screen's keys."""

from functools import cache

from tracker.ui.actions import Action, borrowed_actions, own_actions, quit_app
from tracker.ui.desk import Hints, Mode

_SAME_AS = {"ctrl+p": "p", "ctrl+z": "u", "ctrl+y": "ctrl+r", "shift+up": "K", "shift+down": "J", "f1": "?", "=": "+"}
_MOVES = {"up": -1, "k": -1, "left": -1, "down": 1, "j": 1, "right": 1}
_LOG_PAGE = 5
# In order of need: a narrow footer keeps the first, and always the last.
_FOOTER = ("n", "a", "d", "h", "e", "+", "u", "p", "b", "m", "c", "t", "l", ":", "f", "v", "?")
_FOOTER_AFTERWARDS = ("s", "S", "T", "N", "F", "u", "p", "X", "h", "l", ":", "?")
_FOOTER_READ_ONLY = ("l", "c", "t", "/", "M", "F", "q", "?")
_SHORT = {"criticals": "crits", "palette": "more"}


@cache
def _by_key(game: str) -> dict[str, Action]:
    return {action.key: action for action in own_actions(game) if action.key}


class MainMode(Mode):
    def press(self, key: str) -> None:
        desk, key = self.desk, _SAME_AS.get(key, key)
        if key == "q":
            quit_app(desk)
        elif key in _MOVES:
            desk.selection.move(desk.scene, _MOVES[key])
        elif key in ("home", "end"):
            desk.selection.move(desk.scene, len(desk.scene.combatants) * (1 if key == "end" else -1), wrap=False)
        elif key in ("pageup", "pagedown"):
            desk.tops["log"] = max(desk.tops["log"] + (_LOG_PAGE if key == "pageup" else -_LOG_PAGE), 0)
        elif (action := _by_key(desk.session.rules.id).get(key)) or (
            action := next((each for each in borrowed_actions(desk.session.rules.id) if each.key == key), None)
        ):
            action.run(desk)
        elif key.isalpha() and len(key) == 1:
            desk.say(f"{key} does nothing here. ? lists the keys, and p finds an action by name.")

    def back(self) -> None:
        self.desk.selection.marked = []
        self.desk.tops["log"] = 0

    def point(self, value: object, wheel: int, twice: bool) -> None:
        if isinstance(value, str):
            self.desk.selection.id = value
        if wheel:
            self.desk.selection.move(self.desk.scene, wheel, wrap=False)
        if twice:
            self.press("enter")

    def hints(self) -> Hints:
        if not self.desk.is_open:
            return [("q", "quit")]
        actions, fight = _by_key(self.desk.session.rules.id), self.desk.session.fight
        keys = (
            _FOOTER_READ_ONLY
            if not self.desk.session.store.writable
            else _FOOTER_AFTERWARDS
            if fight.ended
            else _FOOTER
        )
        labels = {key: _SHORT.get(actions[key].label, actions[key].label) for key in keys if key in actions}
        return list((labels if fight.round or "n" not in labels else labels | {"n": "start"}).items())
