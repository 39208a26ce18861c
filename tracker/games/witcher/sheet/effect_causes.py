"""What keeps an effect up, and so how it ends."""

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.wording.common import ending_text
from tracker.games.witcher.sheet import toxicity
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.model.combatant import Effect


def wound_behind(who: Fighter, effect: Effect, rule: EffectRule) -> Wound | None:
    """The wound whose care alone ends the effect. One that has a check of its own, as bleeding does, has none."""
    if rule.ending.skill or rule.ending.stun_save:
        return None
    return next((each for each in who.wounds if each.key in effect.sources and each.stage == "fresh"), None)


def hold_behind(who: Fighter, effect: Effect) -> Effect | None:
    """The effect that keeps this one up, as a grapple keeps up a choke."""
    return next((each for each in who.effects if each.id in effect.sources and not each.label), None)


def how_it_ends(scene: WitcherScene, who: Fighter, effect: Effect, rule: EffectRule) -> str:
    """How this combatant's effect ends, in words that follow "ends"."""
    if toxicity.SOURCE in effect.sources:
        return f"as toxicity falls, or on Endurance DC {toxicity.DC}, which also ends the latest potion"
    hold = hold_behind(who, effect)
    if hold:
        holding = scene.content.row(EffectRule, hold.id)
        return f"with {holding.title}" if hold.is_timed else ending_text(scene.content, holding)
    if wound_behind(who, effect, rule):
        return "when its wound is stabilized"
    return ending_text(scene.content, rule, effect.cast.total if effect.cast else None)
