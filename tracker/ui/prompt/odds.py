"""The attack prompt's odds, worked out beside the typing and never in its way."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tracker.errors import TrackerError
from tracker.model.types import Data
from tracker.rules.scene import Scene
from tracker.ui.desk import Desk, Hints
from tracker.ui.modes.pages import Item, Picker
from tracker.ui.spans import Line

if TYPE_CHECKING:
    from tracker.forecast.odds import Odds


class OddsLine:
    """One thread at a time, always on the latest words."""

    def __init__(self, desk: Desk, scene: Callable[[], Scene[Any]]) -> None:
        self._desk, self._scene = desk, scene
        self._known: dict[str, str] = {}
        self._busy = False

    def text(self, args: Data) -> str:
        if repr(args) not in self._known and not self._busy:
            self._busy, scene = True, self._scene()
            self._desk.host.in_background(lambda: self._work_out(scene, args))
        return self._known.get(repr(args), "…")

    def _work_out(self, scene: Scene[Any], args: Data) -> None:
        from tracker.forecast.odds import attack_odds

        try:
            odds = attack_odds(scene, args)
            chances = f"hit {odds.hit:.0%} · critical {odds.critical:.0%} · kill {odds.kill:.0%}"
            text = f"{chances} · mean damage {odds.mean_damage:.1f}"
        except TrackerError:
            text = ""
        except Exception as fault:
            self._desk.report(fault)
            text = "no odds: see tracker-faults.log"
        self._known[repr(args)], self._busy = text, False
        self._desk.host.wake()


class Comparison(Picker):
    searchable = False

    def __init__(self, desk: Desk, title: str, scene: Scene[Any], args: Data, adopt: Callable[[Data], None]) -> None:
        from tracker.forecast.odds import compared

        super().__init__(desk, title)
        self._adopt = adopt
        # At once, not in the background: keys typed straight after it must find the list there.
        self._items = [Item(f"{label:<24}", _columns(odds), option) for label, option, odds in compared(scene, args)]

    def intro(self, width: int) -> list[Line]:
        return [[(f"{'':<28}{'hit':>6}{'critical':>10}{'kill':>7}{'mean damage':>13}", "muted")]]

    def items(self) -> Sequence[Item]:
        return self._items

    def choose(self, item: Item) -> None:
        self.close()
        self._adopt(item.value)

    def hints(self) -> Hints:
        return [("↑↓", "choose"), ("Enter", "attack this way"), ("Esc", "back")]


def _columns(odds: "Odds") -> str:
    return f"{odds.hit:>6.0%}{odds.critical:>10.0%}{odds.kill:>7.0%}{odds.mean_damage:>13.1f}"
