"""The exact odds of an attack in any game, alone or beside its alternatives."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tracker.errors import Refusal
from tracker.games import registry
from tracker.model.command import Command
from tracker.model.types import Data
from tracker.rules.arguments import WhoAndTarget, to_record
from tracker.rules.forecasting import Odds
from tracker.rules.perform import perform
from tracker.rules.ruleset import Scene
from tracker.rules.sandbox import sandbox

__all__ = ["Odds", "attack_odds", "best_of", "compare_attacks", "left_out_text", "odds_figures", "percent"]

_NEGLIGIBLE = 1e-7


def attack_odds(scene: Scene[Any], args: Data) -> Odds:
    """The odds of an attack with these arguments. It is tried on a copy first, so what it refuses is refused here."""
    _require_both_sides(args)
    perform(sandbox(scene, scene.combatants), Command(scene.rules.attack.name, args))
    return registry.game(scene.viewer.id).odds.of_attack(sandbox(scene, scene.combatants), args)


def compare_attacks(scene: Scene[Any], args: Data) -> list[tuple[str, Data, Odds]]:
    """Each option's label, args and odds. Those that the rules refuse are left out, unless that is all of them."""
    _require_both_sides(args)
    rows = []
    for label, option in registry.game(scene.viewer.id).odds.options(scene, args):
        with suppress(Refusal):
            rows.append((label, option, attack_odds(scene, option)))
    return rows or [("as given", args, attack_odds(scene, args))]


def best_of(options: Sequence[Odds]) -> Odds | None:
    """The first of the options that do the most damage on average, if any does some."""
    harmful = [odds for odds in options if odds.mean_damage > 0]
    return max(harmful, key=lambda odds: (odds.mean_damage, odds.down), default=None)


def _require_both_sides(args: Data) -> None:
    sides = to_record(WhoAndTarget, args)
    if not sides.who or not sides.target:
        raise Refusal("The odds need an attacker and a target.")


def percent(chance: float, decimals: int = 0) -> str:
    """A chance as a percentage. What can still go either way is never shown as 0% or 100%."""
    text = f"{chance:.{decimals}%}"
    smallest = 0.01 / 10**decimals
    if text == f"{0:.{decimals}%}" and chance > _NEGLIGIBLE:
        return f"<{smallest:.{decimals}%}"
    if text == f"{1:.{decimals}%}" and 1 - chance > _NEGLIGIBLE:
        return f">{1 - smallest:.{decimals}%}"
    return text


def left_out_text(left_out: Sequence[str], lead: str = "Not counted") -> str:
    """It is empty if nothing is left out."""
    return f"{lead}: {'; '.join(left_out)}." if left_out else ""


def odds_figures(odds: Odds, decimals: int = 1) -> dict[str, str]:
    """`down` is shown only where it says more than `kill`."""
    chances = {"hit": odds.hit, "critical": odds.critical, "down": odds.down, "kill": odds.kill}
    figures = {name: percent(chance, decimals) for name, chance in chances.items()}
    if figures["down"] == figures["kill"]:
        del figures["down"]
    return figures | {"mean damage": f"{odds.mean_damage:.1f}"}
