"""The commands that a moment of the fight calls for."""

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.common.effects import rows_on
from tracker.rules.next_steps import NextStep

# The footer is drawn before the verbs are loaded, so their keys stand here too. A test holds the two together.
STEP_KEYS = {"stabilize": "S", "shake": "X", "treat": "T", "rest": "N"}


def next_steps(scene: WitcherScene) -> list[NextStep]:
    party = [who for who in scene.combatants if who.side == "party" and not who.gone]
    dying = [NextStep("stabilize", f"stabilize {who.name}") for who in party if who.state == "dying"]
    if scene.head.ended:
        return dying + _care_steps(scene, party)
    return dying + (_ending_steps(scene, scene.acting) if scene.acting else [])


def _ending_steps(scene: WitcherScene, who: Fighter) -> list[NextStep]:
    """The effects that a check or an action of its bearer ends."""
    rules = [] if who.gone else rows_on(scene, who, EffectRule)
    return [NextStep("shake", f"end {rule.title}") for rule in rules if rule.ending.skill or rule.ending.action]


def _care_steps(scene: WitcherScene, party: list[Fighter]) -> list[NextStep]:
    steps = [step for who in party for step in _ending_steps(scene, who)]
    stages = {wound.stage for who in party for wound in who.wounds}
    if "fresh" in stages:
        steps.append(NextStep("stabilize", "stabilize a wound"))
    if stages & {"fresh", "stabilized"}:
        steps.append(NextStep("treat", "treat a wound"))
    return [*steps, NextStep("rest", "rest"), NextStep("repair", "repair gear")]
