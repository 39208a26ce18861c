"""Choosing among attacks by their odds, for a prompt to open on."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.forecasting import Odds
from tracker.rules.ruleset import Scene
from tracker.rules.sandbox import sandbox


def most_damaging(scene: Scene[Any], of_attack: Callable[[Scene[Any], Data], Odds], attacks: dict[str, Data]) -> str:
    """The key of the attack with the highest mean damage. Of equals, and if the rules refuse all, it is the first."""
    damage = dict.fromkeys(attacks, 0.0)
    for key, args in attacks.items():
        with suppress(Refusal):
            damage[key] = of_attack(sandbox(scene, scene.combatants), args).mean_damage
    return max(damage, key=lambda key: damage[key])
