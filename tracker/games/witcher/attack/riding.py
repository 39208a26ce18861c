"""Riding and driving: Control checks and their mishaps."""

from collections.abc import Iterable

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.games.witcher.harm import conditions, consequences
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.fumbles import row_for
from tracker.games.witcher.rows.fumbles import Mishap
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.arguments import Ids, Who

ATTACK_DC = 15
MANEUVERS = {"swerve": 15, "low-jump": 15, "stop": 20, "end-skid": 20, "high-jump": 25, "jump-vehicle": 25}
TABLE_DICE = {"vehicle": "1d6", "rider": "1d10", "mount": "1d10"}
_STOPS_A_CHARGE = ("prone", "stun", "grappled", "webbed")


class MountArguments(Who):
    mount: Ids = ()
    bareback: bool = False


def mount(scene: WitcherScene, args: MountArguments) -> None:
    (steed,) = scene.many(args.mount)
    if not steed.ram:
        raise Refusal(f"{steed.name} is no mount or vehicle. To make it one, give it ramming dice: ram=3d6.")
    if steed.state != "up":
        raise Refusal(f"{steed.standing}, and cannot be ridden.")
    for who in scene.one_by_one(scene.many(args.who)):
        if who.id == steed.id or who.ram:
            raise Refusal(f"{who.name} is a mount itself.")
        scene.update(who, mount=steed.id, bareback=args.bareback)
        if scene.now(steed).side != who.side:
            scene.update(steed, side=who.side)
            scene.say("note", f"{steed.name} is now on {who.name}'s side", target=steed)
        verb = "boards" if steed.vehicle else "mounts"
        scene.say("state", f"{who.name} {verb} {steed.name}", actor=who, target=steed, told=True)


def dismount(scene: WitcherScene, args: Who) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        if not who.mount:
            raise Refusal(f"{who.name} is not mounted.")
        scene.say("state", f"{who.name} dismounts", actor=who, told=True)
        conditions.unseat(scene, who)


def reseat(scene: WitcherScene, newcomers: list[Fighter]) -> None:
    """A rider brought from another fight stays in the saddle only if the mount came too."""
    steeds = {each.id for each in newcomers if each.ram}
    for who in newcomers:
        if who.mount and who.mount not in steeds:
            conditions.unseat(scene, who)


def ridden_by(scene: WitcherScene, who: Fighter) -> Fighter:
    steed = scene.find(who.mount)
    if steed is None:
        raise Refusal(f"{who.name} is not on a mount or a vehicle.")
    if steed.state != "up":
        raise Refusal(f"{steed.name} is {'wrecked' if steed.vehicle else steed.state}, and cannot move.")
    return steed


def warn_if_it_cannot_run(scene: WitcherScene, steed: Fighter) -> None:
    hindrance = next((id for id in _STOPS_A_CHARGE if steed.effect(id)), "")
    if hindrance:
        scene.warn(f"{steed.name} should not be able to charge: {hindrance}", steed)


def moving_mount(scene: WitcherScene, who: Fighter) -> Fighter | None:
    """What the rider must control. A mount or a vehicle that cannot move needs no control."""
    steed = scene.find(who.mount)
    return steed if steed and steed.state == "up" else None


def keeps_control(scene: WitcherScene, who: Fighter, dc: int, bonuses: Iterable[Bonus]) -> bool:
    """Make a Control check, and say whether it passes. A failure brings its mishaps."""
    steed = moving_mount(scene, who)
    if steed is None or checks.beats(scene, who, "control", dc, "Control", bonuses):
        return True
    _suffer_mishaps(scene, who, steed)
    return False


def _suffer_mishaps(scene: WitcherScene, who: Fighter, steed: Fighter) -> None:
    tables = ("vehicle",) if steed.vehicle else ("rider", "mount")
    rolls = [
        scene.roll(Roll("extra", TABLE_DICE[each], f"{each} mishap", who.id, bounded=True)).total for each in tables
    ]
    for table, roll in zip(tables, rolls, strict=True):
        row = row_for(scene.content.all(Mishap).values(), table, roll)
        victim = who if table == "rider" else steed
        scene.say("fumble", f"{victim.name}: {row.title}", row.text, actor=victim, told=True)
        # One who has been thrown already cannot fall again, or be trapped.
        seated = bool(scene.now(who).mount)
        with scene.occasion("mishap", victim):
            consequences.apply(scene, who, (each for each in row.results if seated or each.on), Cause(mount=steed))


class ControlArguments(BonusArguments):
    maneuver: str = "swerve"
    dc: int | None = None


def control(scene: WitcherScene, args: ControlArguments) -> None:
    (who,) = scene.many(args.who)
    ridden_by(scene, who)
    dc = MANEUVERS[args.maneuver] if args.dc is None else args.dc
    keeps_control(scene, who, dc, checks.declared_bonuses(scene, who, args))
