"""The GM's say over the days that a wound takes to heal."""

from tracker import limits
from tracker.errors import Refusal
from tracker.games.witcher.actions import resting
from tracker.games.witcher.harm import healing, wounds
from tracker.games.witcher.sheet import wound_state
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.model.plain import from_plain
from tracker.rules.arguments import Who
from tracker.text import counted, with_plain_minus


class MendArguments(Who):
    days: str = ""
    wound: str = ""


def mend(scene: WitcherScene, args: MendArguments) -> None:
    (who,) = scene.many(args.who)
    wound = _healing_wound(scene, who, args.wound)
    typed = with_plain_minus(args.days).strip()
    days = from_plain(int, typed)
    if typed.startswith(("+", "-")):
        days = max((wound.days or 0) + days, 0)
    if days > limits.DAYS:
        raise Refusal(f"A wound can take {limits.DAYS:,} days at most.")
    text = f"{who.name}'s {wound_state.title(scene, wound)}: {wound.days} → {counted(days, 'day')} to go"
    scene.say("note", text, target=who)
    resting.go_on_healing(scene, who, healing.with_days_set(scene, who, wound, days))
    wounds.count_healing_days(scene, who)


def _healing_wound(scene: WitcherScene, who: Fighter, named: str) -> Wound:
    """The wound that the GM named, or else the one with the most days left."""
    held = wounds.wounds_named(who, named) if named else who.wounds
    treated = [each for each in held if each.stage == "treated"]
    if not treated:
        raise Refusal(f"{who.name} has no {'such ' if named else ''}wound healing: none has days until it is treated.")
    return max(treated, key=lambda each: each.days or 0)
