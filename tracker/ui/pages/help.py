"""The help and the command palette."""

from collections.abc import Sequence

from tracker.commands.usage import usage
from tracker.games import registry
from tracker.ui.actions import Action, borrowed_actions, own_actions
from tracker.ui.drawing.spans import Line, labelled, wrapped
from tracker.ui.prompt.help import HOW_TO_ROLL, HOW_TO_TYPE
from tracker.ui.state.controller import Desk, Hints
from tracker.ui.widgets.lists import Item, Picker, Reader

_MOVING = (
    ("↑↓ j k", "select; a click does too"),
    ("PgUp PgDn", "scroll the log; so does the wheel"),
    ("Esc", "always goes back"),
)


def key_name(key: str) -> str:
    return "Space" if key == " " else key if len(key) == 1 else key.title()


def _all_actions(desk: Desk) -> list[Action]:
    return own_actions(desk.session.rules.id) + borrowed_actions(desk.session.rules.id)


class HelpPage(Reader):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Help")

    def lines(self, width: int) -> list[Line]:
        rules = self.desk.session.rules
        keyed = sorted(
            (each for each in _all_actions(self.desk) if each.key), key=lambda each: each.key not in "na.bdhesu"
        )
        sections = {
            "Keys": [*_MOVING, *((key_name(each.key), f"{each.label}: {each.summary}") for each in keyed)],
            "In a prompt": list(HOW_TO_TYPE),
            "On a roll": list(HOW_TO_ROLL),
            "Commands, on the : line or from the palette": [
                (name, usage(verb, brief=True).removeprefix(name).strip()) for name, verb in rules.verbs_by_name.items()
            ],
            "Rolls on the : line: attack=23 is a total, attack.die=10,7 the dice": list(rules.rolls.items()),
        }
        lines = [
            line
            for title, pairs in sections.items()
            for line in ([(title, "bold")], *labelled(pairs, width, "key"), [])
        ]
        return lines + wrapped([(registry.reference(rules.id).notice, "muted")], width)


class Palette(Picker):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Do anything")
        self._items = [Item(each.label, each.summary, each, key_name(each.key)) for each in _all_actions(desk)]

    def items(self) -> Sequence[Item]:
        return self._items

    def choose(self, item: Item) -> None:
        self.close()
        item.value.run(self.desk)

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")]
