"""Being pushed into something, and falling."""

from tracker.dice.asks import Choice
from tracker.games.witcher.harm import landing
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile

_METERS_A_DIE = 2
# An obstacle deals what a ramming horse would.
_RAM_DICE = 3
_MOST_EXTRA_DICE = 5


def push(scene: WitcherScene, who: Fighter, meters: int, by: Fighter | None = None) -> None:
    """There is no map, so the GM says whether anything stands in the way."""
    if meters <= 0:
        return
    if Profile(scene, who).is_immune("knockback"):
        scene.say("note", f"{who.name} cannot be pushed", target=who)
        return
    brief = f"pushed back {meters} m"
    scene.say("state", f"{who.name} is {brief}", target=who, told=True, totals=[meters], brief=brief)
    if scene.choose(Choice("impact", ("no", "yes"), f"{who.name} strikes something within {meters} m", "no")) == "yes":
        dice = _RAM_DICE + min(meters // _METERS_A_DIE, _MOST_EXTRA_DICE)
        amount = scene.amount(f"{dice}d6", "impact", "damage")
        scene.say("note", f"{who.name} strikes an obstacle", target=who, told=True, brief="strikes an obstacle")
        landing.land(scene, who, Blow(amount, type="bludgeoning"), by=by)


def fall(scene: WitcherScene, who: Fighter, meters: int) -> None:
    dice = meters // _METERS_A_DIE
    is_hurt = dice > 0 and not Profile(scene, who).is_immune("falling")
    brief = f"falls {meters} m" if is_hurt else f"falls {meters} m, unhurt"
    scene.say("state", f"{who.name} {brief}", target=who, told=True, totals=[meters], brief=brief)
    if is_hurt:
        blow = Blow(scene.amount(f"{dice}d6", "the fall", "damage"), type="bludgeoning")
        landing.land(scene, who, blow, aimed=location_named(scene, who, "torso"))
