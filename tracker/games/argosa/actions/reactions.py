"""Attacks out of turn: a Boss's after each of the party's turns, and an ogre's when it is first Wounded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tracker.games.argosa.actions import initiative
from tracker.games.argosa.attack import action
from tracker.games.argosa.sheet import gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data

Rule = Callable[[ArgosaScene, Data], None]


def _opponents(scene: ArgosaScene, who: Fighter) -> list[Fighter]:
    return [each for each in scene.combatants if each.side != who.side and each.state == "up"]


def boss_attacks(scene: ArgosaScene, after: Fighter) -> None:
    """The simulator's tactics make these themselves."""
    for boss in () if scene.quiet else initiative.bosses_due(scene, after):
        target = questions.picked(scene, "boss", f"{boss.name}'s extra attack is at", _opponents(scene, boss))
        if target is None:
            scene.remind(f"{boss.name} is a Boss, and may make one attack after {after.name}'s turn", boss)
            continue
        words = {"attacks": "once", "weapon": gear.in_hand(scene, boss).id}
        with rampages(scene):
            action.run(scene, {"who": [boss.id], "target": [target.id]} | words)


@contextmanager
def rampages(scene: ArgosaScene) -> Iterator[None]:
    """Those whom the enclosed rule leaves Wounded strike back when it is done."""
    calm = [] if scene.quiet else [who for who in scene.combatants if "rampage" not in who.spent]
    yield
    for who in map(scene.now, calm):
        if "rampage" in who.spent:
            _rampage(scene, who)


def provoking(rule: Rule) -> Rule:
    def run(scene: ArgosaScene, args: Data) -> None:
        with rampages(scene):
            rule(scene, args)

    return run


def _rampage(scene: ArgosaScene, who: Fighter) -> None:
    left = _opponents(scene, who)
    while left and _can_strike(scene, scene.now(who)):
        target = questions.picked(scene, "rampage", f"{who.name}'s free attack is at", left)
        if target is None:
            return
        left.remove(target)
        words = {"situations": ["free"], "melee": True, "weapon": gear.melee_weapon(scene, scene.now(who)).id}
        action.run(scene, {"who": [who.id], "target": [target.id]} | words)


def _can_strike(scene: ArgosaScene, who: Fighter) -> bool:
    return who.state == "up" and not Profile(scene, who).flagged("helpless")
