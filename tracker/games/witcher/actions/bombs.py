"""Bombs, flasks and traps: the throw, the scatter and the burst."""

from tracker.dice.asks import Choice, Roll
from tracker.games.witcher.attack import distances, guards
from tracker.games.witcher.attack.action import after_attacking
from tracker.games.witcher.attack.plan import RangedArguments
from tracker.games.witcher.attack.riding import ATTACK_DC, keeps_control
from tracker.games.witcher.harm import acting, consequences, landing, vitals
from tracker.games.witcher.harm.consequences import Cause
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.harm.fumbles import fumble
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.items import Item
from tracker.games.witcher.sheet import checks, hands, ranges
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.arguments import Ids, Who
from tracker.rules.common.mechanisms import stock

# Each face of the d10 gives a direction, as the thrower sees it.
_SCATTER = {
    1: "short",
    2: "short and to the left",
    3: "short",
    4: "short and to the right",
    5: "to the left",
    6: "to the right",
    7: "long and to the left",
    8: "long",
    9: "long and to the right",
    10: "long",
}


class ThrowArguments(RangedArguments):
    bomb: str = ""
    dc: int | None = None


def throw(scene: WitcherScene, args: ThrowArguments) -> None:
    (who,) = scene.many(args.who)
    bomb = scene.content.row(Item, args.bomb)
    caught = scene.many(args.target)
    acting.note_action(scene, who, "bomb", args.extra, keeping="aiming")
    vitals.pay_for_extra_action(scene, who, args.extra)
    if who.mount and not keeps_control(scene, who, ATTACK_DC, []):
        scene.say("attack", f"{who.name} loses the throw", actor=who, told=True)
        return
    profile = Profile(scene, scene.now(who))
    held = Weapon(
        id=bomb.id, name=bomb.title, damage=bomb.damage, missile="thrown", range=bomb.range, traits=("no-bonus",)
    )
    situations = ranges.with_band(profile, held, args.distance, checks.situations_named(scene, args.situations))
    if args.distance is not None:
        distances.note(scene, who, caught, held, args.distance)
    dc = guards.fixed_dc(guards.Threat("thrown", situations=situations)) if args.dc is None else args.dc
    bonuses = [
        *profile.skill_bonuses("athletics"),
        *profile.bonuses("attack", "ranged"),
        *hands.grip(profile, held),
        *checks.attack_bonuses(profile, situations),
        *checks.declared_bonuses(scene, who, args),
    ]
    result = checks.total(scene, checks.open_roll("attack", f"{who.name}'s Athletics", who, bonuses, f"must beat {dc}"))
    text = f"{who.name} throws {bomb.title}"
    verdict = "on target" if result.total > dc else "miss"
    scene.say(
        "attack",
        f"{text}: {result.total} v DC {dc}, {verdict}",
        f"range {ranges.range_of(profile, held)} m, {bomb.area}",
        actor=who,
        told=text,
        totals=[result.total],
        brief=f"{bomb.title} {result.total} v DC {dc} {verdict}",
    )
    stock.take(scene, who, bomb.id, title=bomb.title)
    if result.total <= dc:
        caught = _still_caught(scene, bomb, caught)
    if result.fumble:
        fumble(scene, who, "ranged", result.fumble, held)
    _burst(scene, bomb, caught, who)
    after_attacking(scene, who, situations)


def _still_caught(scene: WitcherScene, bomb: Item, targets: list[Fighter]) -> list[Fighter]:
    """Scatter a bomb that missed, and ask which of its targets the blast still reaches."""
    meters = scene.amount("1d6", "meters off")
    direction = scene.roll(Roll("extra", "1d10", "direction", bounded=True)).total
    scene.say("reminder", f"It lands {meters} m off, {_SCATTER[direction]}; {bomb.area}")
    likely = "yes" if meters <= bomb.radius else "no"
    return [
        each
        for each in scene.one_by_one(targets, "caught")
        if scene.choose(Choice("caught", ("yes", "no"), f"{each.name} caught", likely)) == "yes"
    ]


class BlastArguments(Who):
    bomb: str = ""
    by: Ids = ()


def blast(scene: WitcherScene, args: BlastArguments) -> None:
    bomb, owner = scene.content.row(Item, args.bomb), scene.one(args.by)
    scene.say("attack", f"{bomb.title} goes off", bomb.area if bomb.radius else "", by=owner, told=True)
    if owner:
        stock.take(scene, owner, bomb.id, title=bomb.title)
    _burst(scene, bomb, scene.many(args.who), owner)


def _burst(scene: WitcherScene, bomb: Item, caught: list[Fighter], by: Fighter | None) -> None:
    amount = scene.amount(bomb.damage, "damage", "damage", by) if bomb.damage and caught else 0
    blow = Blow(amount, type=bomb.type, traits=bomb.traits)
    for victim in scene.one_by_one({each.id: each for each in caught}.values()):
        scene.count_for_odds("hold", victim)
        if not bomb.damage or _damage_dealt(scene, victim, blow, by, bomb.splashes):
            consequences.apply(scene, victim, bomb.results, Cause(by))


def _damage_dealt(scene: WitcherScene, victim: Fighter, blow: Blow, by: Fighter | None, splashes: bool) -> int:
    return landing.land(scene, victim, blow, by=by) if splashes else landing.land_everywhere(scene, victim, blow, by)
