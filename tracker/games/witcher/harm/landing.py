"""A blow that has landed: armor and its wear, the damage, a critical's wound, and the saves that follow."""

from collections.abc import Callable, Mapping

from attrs import evolve

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.harm import conditions, flight, saves, vitals, wounds
from tracker.games.witcher.harm.criticals import Critical, roll_critical
from tracker.games.witcher.harm.damage import (
    Blow,
    ablation_dice,
    armor_wear,
    is_immune,
    is_nonlethal,
    trigger_kinds,
    work_out_damage,
)
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet import armor, save_targets, sources
from tracker.games.witcher.sheet.body import location_named, locations, roll_location
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile, figure, prosthetic_for
from tracker.model.log import DETAIL
from tracker.rules.arguments import Ids, Who
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import triggers


def land(
    scene: WitcherScene,
    victim: Fighter,
    blow: Blow | Callable[[], Blow],
    *,
    aimed: Location | None = None,
    level: Level | None = None,
    by: Fighter | None = None,
    balanced: bool = False,
    stun: int | None = None,
    chances: Mapping[str, int] | None = None,
    past_shields: bool = False,
    reach: str = "",
) -> int:
    """Land a blow, and return the damage dealt.

    A blow that is given as a function is rolled once its location is known, as it is at the table. `reach` is
    "melee" or "ranged", where that is known.
    """
    victim = scene.now(victim)
    critical = roll_critical(scene, victim, level, aimed, by, balanced) if level and not victim.vehicle else None
    location = critical.location if critical else (aimed or roll_location(scene, victim, by))
    if victim.effects and not past_shields and _ward_stops_blow(scene, victim):
        return 0
    if victim.prosthetics and _knocks_off_prosthetic(scene, victim, location):
        return 0
    blow = _with_struck_bonus(scene, victim, blow if isinstance(blow, Blow) else blow())
    if (critical or stun is not None) and is_immune(Profile(scene, victim), blow):
        critical, stun = None, None
    dealt, steps = _through_armor(scene, victim, blow, location, critical.bonus if critical else 0)
    if critical:
        _announce_critical(scene, victim, critical, by)
        if by:
            _gain_adrenaline(scene, scene.now(by))
    dealt = _deal_damage(scene, victim, blow, dealt, steps, by, location.part)
    if critical and critical.wound:
        wounds.inflict(scene, victim, critical.wound, critical.limb, by=by)
    save_modifier = save_targets.stun_save_modifier(stun, location, is_critical=critical is not None)
    if save_modifier is not None:
        saves.stun_save(scene, victim, bonuses=[Bonus("weapon", save_modifier)])
    if dealt and chances:
        roll_chances(scene, victim, chances)
    kinds = (*trigger_kinds(blow), reach, "critical" if critical else "")
    triggers.after_hit(scene, victim, by, dealt, kinds)
    return dealt


def land_everywhere(scene: WitcherScene, victim: Fighter, blow: Blow, by: Fighter | None = None) -> int:
    """Land a blow on every location. Each is worked out apart, and the sum is one injury (D8)."""
    if _ward_stops_blow(scene, victim):
        return 0
    blow = _with_struck_bonus(scene, scene.now(victim), blow)
    total = 0
    lines: list[str] = []
    for location in locations(scene, victim):
        if not _knocks_off_prosthetic(scene, victim, location):
            dealt, steps = _through_armor(scene, victim, blow, location, 0)
            total += dealt
            lines.append("; ".join(steps))
    dealt = _deal_damage(scene, victim, blow, total, lines, by)
    triggers.after_hit(scene, victim, by, dealt, trigger_kinds(blow))
    return dealt


def roll_chances(scene: WitcherScene, victim: Fighter, chances: Mapping[str, int]) -> None:
    for id, percent in chances.items():
        if not scene.now(victim).gone and scene.chance(percent, id):
            conditions.give(scene, victim, id)
    # A chance that came to nothing must not appear under a fumble that follows.
    scene.flush()


def _through_armor(
    scene: WitcherScene, victim: Fighter, blow: Blow, location: Location, bonus: int
) -> tuple[int, list[str]]:
    """Use up Quen and wear the armor. Return the damage that gets through, and the lines that explain it."""
    victim = scene.now(victim)
    shield = conditions.absorption_left(scene, victim) if victim.effects else 0
    worked = work_out_damage(Profile(scene, victim), blow, location, bonus, shield)
    steps = [] if scene.quiet else [worked.line]
    if worked.absorbed:
        conditions.use_up(scene, victim, "absorbs", worked.absorbed)
    if worked.wears_armor:
        points = armor_wear(blow, scene.amount(ablation_dice(blow), "ablating"))
        worn = scene.put(armor.with_wear(scene.now(victim), location, points))
        if not scene.quiet:
            before, after = (Profile(scene, each).stopping_power(location) for each in (victim, worn))
            steps.append(f"{location.title} SP {before} → {after}")
    return worked.total, steps


def _deal_damage(
    scene: WitcherScene, victim: Fighter, blow: Blow, worked: int, steps: list[str], by: Fighter | None, part: str = ""
) -> int:
    dealt = scene.overrule_number("final", worked, "damage dealt")
    if dealt != worked:
        steps = [*steps, f"{dealt} in place of {worked} (GM's ruling)"]
    # The victim wakes first, so that waking cannot undo a new stun or knockout from this same blow.
    conditions.note_being_struck(scene, scene.now(victim))
    if is_nonlethal(blow, victim):
        vitals.take_nonlethal(scene, victim, dealt, *steps, by=by)
    else:
        vitals.lose_hp(scene, victim, dealt, *steps, by=by, part=part, kinds=trigger_kinds(blow))
    if victim.flies and dealt > victim.flies:
        flight.bring_down(scene, victim, "a heavy hit")
    return dealt


def _announce_critical(scene: WitcherScene, victim: Fighter, critical: Critical, by: Fighter | None) -> None:
    if scene.quiet:
        return
    text = f"{critical.level.title.capitalize()} critical on {victim.name}'s {critical.location.title}"
    no_organ = "" if critical.wound else f"no such organ: {critical.level.without_anatomy} more damage, and no wound"
    brief = f"{critical.level.title.upper()} crit"
    scene.say("critical", text, no_organ, by=by, target=victim, told=True, brief=brief)


def _gain_adrenaline(scene: WitcherScene, who: Fighter) -> None:
    if scene.setting("adrenaline") == "on" and who.adrenaline < who.score("body"):
        dice = min(who.adrenaline + figure(1, Profile(scene, who).on("adrenaline-dice")).value, who.score("body"))
        scene.update(who, adrenaline=dice)
        gained = "an adrenaline die" if dice == who.adrenaline + 1 else "adrenaline dice"
        scene.say("note", f"{who.name} gains {gained}: {dice}", actor=who, brief=DETAIL)


def _with_struck_bonus(scene: WitcherScene, victim: Fighter, blow: Blow) -> Blow:
    for rule in conditions.worsening_blows(scene, victim):
        more = scene.amount(rule.struck_bonus, rule.title)
        steps = (*(blow.steps or [str(blow.amount)]), f"{rule.title} +{more} = {blow.amount + more}")
        blow = blow._replace(amount=blow.amount + more, steps=steps)
    return blow


def _ward_stops_blow(scene: WitcherScene, victim: Fighter) -> bool:
    wards = sources.effects_with_flag(scene, victim, "wards")
    if not wards:
        return False
    ward = effects.title(scene, wards[0])
    scene.say("note", f"{ward} stops the whole blow at {victim.name}", target=victim, brief=f"{ward} stops it")
    conditions.use_up(scene, victim, "wards", 1)
    return True


def _knocks_off_prosthetic(scene: WitcherScene, victim: Fighter, location: Location) -> bool:
    victim = scene.now(victim)
    prosthetic = prosthetic_for(victim, location.part, location.side)
    if prosthetic is None:
        return False
    prosthetics = tuple(evolve(each, on=False) if each is prosthetic else each for each in victim.prosthetics)
    scene.update(victim, prosthetics=prosthetics)
    text = f"{victim.name}'s prosthetic {location.title} is knocked off; no damage"
    scene.say("state", text, target=victim, told=True)
    conditions.end_holds_if_armless(scene, victim)
    return True


class HitArguments(Who):
    amount: str = ""
    location: str = ""
    level: str = ""
    metal: str = "steel"
    type: str = ""
    nonlethal: bool = False
    traits: tuple[str, ...] = ()
    oil: str = ""
    cover: int = 0
    by: Ids = ()


def hit(scene: WitcherScene, args: HitArguments) -> None:
    amount = scene.amount(args.amount, "damage", "damage")
    metal = args.metal
    blow = Blow(
        amount,
        type=args.type,
        metal="" if metal == "magic" else metal,
        counts_as=("magic",) if metal == "magic" else (),
        traits=tuple(args.traits),
        nonlethal=args.nonlethal,
        oil=args.oil,
        cover=args.cover,
    )
    level = scene.content.row(Level, args.level) if args.level else None
    by, where = scene.one(args.by), args.location
    if level and where == "everywhere":
        raise Refusal("A blow to every location scores no critical.")
    for victim in scene.one_by_one(scene.many(args.who)):
        brief = f"hit for {amount}"
        scene.say("attack", f"{victim.name} is {brief}{_unusual_words(args)}", by=by, target=victim, brief=brief)
        if where == "everywhere":
            land_everywhere(scene, victim, blow, by)
        else:
            aimed = location_named(scene, victim, where) if where else None
            land(scene, victim, blow, aimed=aimed, level=level, by=by, balanced="balanced" in blow.traits)


def _unusual_words(args: HitArguments) -> str:
    """What sets the blow apart from plain steel, in brackets."""
    words = []
    if args.metal != "steel":
        words.append(args.metal)
    if args.type:
        words.append(args.type)
    if args.nonlethal:
        words.append("non-lethal")
    return f" ({', '.join(words)})" if words else ""
