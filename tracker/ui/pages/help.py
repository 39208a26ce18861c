"""The help and the command palette. Each is handed the list of actions that it shows."""

from collections.abc import Sequence

from tracker.commands.usage import usage
from tracker.games import registry
from tracker.ui.drawing.spans import Line, labelled_lines, wrap_line
from tracker.ui.prompt.help import HOW_TO_ROLL, HOW_TO_TYPE
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.state.screen_action import ScreenAction, key_name
from tracker.ui.widgets.list_page import ListItem, ListPage
from tracker.ui.widgets.text_page import TextPage

HOW_TO_MOVE = (
    ("↑↓ j k", "select; a click does too"),
    ("PgUp PgDn", "scroll the log; so does the wheel"),
    ("Esc", "always goes back"),
)
# The help lists these before the other keys.
_MOST_USED_KEYS = ("n", "a", ".", "b", "d", "h", "e", "s", "u")


class HelpPage(TextPage):
    def __init__(self, controller: Controller, actions: Sequence[ScreenAction]) -> None:
        super().__init__(controller, "Help")
        self._actions = actions

    def lines(self, width: int) -> list[Line]:
        rules = self.controller.session.rules
        commands = [(verb.name, usage(verb, brief=True).removeprefix(verb.name).strip()) for verb in rules.verbs]
        sections = {
            "Keys": [*HOW_TO_MOVE, *self._keys()],
            "In a prompt": list(HOW_TO_TYPE),
            "On a roll": list(HOW_TO_ROLL),
            "Commands, on the : line or from the palette": commands,
            "Rolls on the : line: attack=23 is a total, attack.die=10,7 the dice": list(rules.rolls.items()),
        }
        lines: list[Line] = []
        for title, pairs in sections.items():
            lines += [[(title, "bold")], *labelled_lines(pairs, width, "key"), []]
        return lines + wrap_line([(registry.reference(rules.id).notice, "muted")], width)

    def _keys(self) -> list[tuple[str, str]]:
        with_keys = [action for action in self._actions if action.key]
        with_keys.sort(key=lambda action: action.key not in _MOST_USED_KEYS)
        return [(key_name(action.key), f"{action.label}: {action.summary}") for action in with_keys]


class Palette(ListPage):
    def __init__(self, controller: Controller, actions: Sequence[ScreenAction]) -> None:
        super().__init__(controller, "Do anything")
        self._items = [ListItem(action.label, action.summary, action, key_name(action.key)) for action in actions]

    def items(self) -> Sequence[ListItem]:
        return self._items

    def choose(self, item: ListItem) -> None:
        self.close()
        item.value.run(self.controller)

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")]
