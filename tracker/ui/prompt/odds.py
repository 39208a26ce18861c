"""The attack prompt's odds, worked out beside the typing and never in its way."""

from collections.abc import Callable, Sequence
from typing import Any

from tracker.errors import TrackerError
from tracker.model.types import Data
from tracker.rules.ruleset import Scene
from tracker.ui.drawing.spans import Line, padded
from tracker.ui.state.controller import Controller, Hints
from tracker.ui.widgets.lists import Item, Picker

_COLUMNS = {"hit": 7, "critical": 10, "down": 8, "kill": 8, "mean damage": 13}
_LABEL_WIDTH = 26


class OddsLine:
    """One thread at a time, always on the latest words."""

    def __init__(self, controller: Controller, scene: Callable[[], Scene[Any]]) -> None:
        self._controller, self._scene = controller, scene
        self._known: dict[str, str] = {}
        self._busy = False

    def text(self, args: Data) -> str:
        if repr(args) not in self._known and not self._busy:
            self._busy, scene = True, self._scene()
            self._controller.host.in_background(lambda: self._work_out(scene, args))
        return self._known.get(repr(args), "…")

    def _work_out(self, scene: Scene[Any], args: Data) -> None:
        self._known[repr(args)], self._busy = _worded(self._controller, scene, args, _in_one_line), False
        self._controller.host.wake()


class Comparison(Picker):
    """The options are there at once, for keys typed straight after; their odds fill in."""

    searchable = False

    def __init__(
        self, controller: Controller, title: str, scene: Scene[Any], args: Data, adopt: Callable[[Data], None]
    ) -> None:
        from tracker.games import registry

        super().__init__(controller, title)
        self._adopt = adopt
        options = registry.game(scene.rules.id).odds.options(scene, args)
        self._items = [Item(padded(label, _LABEL_WIDTH), "…".rjust(6), option) for label, option in options]
        controller.host.in_background(lambda: self._work_out(scene))

    def _work_out(self, scene: Scene[Any]) -> None:
        for at, item in enumerate(self._items):
            self._items[at] = item._replace(detail=_worded(self.controller, scene, item.value, _in_columns))
            self.controller.host.wake()

    def intro(self, width: int) -> list[Line]:
        return [[(" " * (_LABEL_WIDTH + 4) + _in_columns({name: name for name in _COLUMNS}), "muted")]]

    def items(self) -> Sequence[Item]:
        return self._items

    def choose(self, item: Item) -> None:
        self.close()
        self._adopt(item.value)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "attack this way"), ("Esc", "back")]


def _worded(controller: Controller, scene: Scene[Any], args: Data, form: Callable[[dict[str, str]], str]) -> str:
    from tracker.forecast.odds import attack_odds, odds_figures

    try:
        odds = attack_odds(scene, args)
    except TrackerError:
        return "no odds"
    except Exception as fault:
        controller.report(fault)
        return "no odds: see tracker-faults.log"
    return form(odds_figures(odds, decimals=0))


def _in_one_line(figures: dict[str, str]) -> str:
    return " · ".join(f"{name} {figure}" for name, figure in figures.items())


def _in_columns(figures: dict[str, str]) -> str:
    return "".join(figures.get(name, figures["kill"]).rjust(width) for name, width in _COLUMNS.items())
