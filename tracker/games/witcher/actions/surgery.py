"""What a talent does to a critical wound."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.harm import wounds
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.sheet import wound_state
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound

_STAGES = {
    "cancels": ("fresh",),
    "shortens": ("fresh", "stabilized"),
    "quickens": ("fresh", "stabilized", "treated"),
}
_MARGIN_FOR_A_TURN = 2


def _wound_for(scene: WitcherScene, who: Fighter, talent: Ability, named: str) -> Wound:
    """Unless one is named, the newest wound is the one to cancel, and the worst is the one to tend."""
    stages = _STAGES[talent.on_wound]
    held = wounds.wounds_named(who, named) if named else who.wounds
    suited = [each for each in held if each.stage in stages and not scene.content.row(WoundRule, each.id).kills]
    if not suited:
        raise Refusal(f"{who.name} has no {'such ' if named else ''}wound that {talent.title} can help.")
    if talent.on_wound == "cancels":
        return suited[-1]
    is_quickening = talent.on_wound == "quickens"
    return max(suited, key=lambda each: (not (is_quickening and each.quickened), wound_state.level_of(scene, each).dc))


def dc_of_wound(scene: WitcherScene, who: Fighter, talent: Ability, named: str) -> int:
    return wound_state.level_of(scene, _wound_for(scene, who, talent, named)).dc


def apply(scene: WitcherScene, who: Fighter, talent: Ability, named: str, margin: int) -> None:
    wound = _wound_for(scene, who, talent, named)
    if talent.on_wound == "cancels":
        wounds.remove(scene, who, wound, talent.title)
    elif talent.on_wound == "shortens":
        # The turns saved count as a doctor's turns already spent. The last one must still be rolled.
        saved = max(margin // _MARGIN_FOR_A_TURN, 1)
        wounds.put(
            scene, who, evolve(wound, hands=min(wound.hands + saved, wound_state.level_of(scene, wound).turns - 1))
        )
    else:
        wounds.put(scene, who, evolve(wound, quickened=True))
    wounds.count_healing_days(scene, who)
    for after in wounds.wounds_named(scene.now(who), wound.key):
        scene.say(
            "note", f"{who.name}'s {wound_state.title(scene, after)}: {wound_state.progress(scene, after)}", target=who
        )
