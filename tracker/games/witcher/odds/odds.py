"""The odds of one whole attack, blow by blow, from the same plan, rolls and damage order as the real one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker.dice.chances import add_into
from tracker.games.witcher.attack import guards, missiles, riding
from tracker.games.witcher.attack.action import start_acting
from tracker.games.witcher.attack.order import blows_in_order, share_targets
from tracker.games.witcher.attack.plan import AttackArguments, plan_attack
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.odds.blow_odds import BlowOdds
from tracker.games.witcher.odds.contests import Contest, reaches
from tracker.games.witcher.odds.exchange import ExchangeOdds
from tracker.games.witcher.odds.left_out import left_out
from tracker.games.witcher.odds.sampled import left_out_of_sample
from tracker.games.witcher.odds.target_state import States, TargetState
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.body import locations, weak_spots
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.model.types import Data
from tracker.rules.arguments import to_record, to_stored
from tracker.rules.common.mechanisms import stock
from tracker.rules.forecasting import Budget, GameOdds, Odds, on_any_target

# With more blows on one target, following every wound and every point of armor lost would take too long.
_MOST_DETAILED_BLOWS = 2


class _Course(NamedTuple):
    """One way that an attack can go before any blow. A feint may work or fail, and a rider may lose control."""

    chance: float
    blows: list[BlowOdds]


def of_attack(scene: WitcherScene, stored: Data) -> Odds:
    args = to_record(AttackArguments, stored)
    attackers, targets = scene.many(args.who), scene.many(args.target)
    attacks = [_courses(scene, who, own, args) for who, own in share_targets(attackers, targets)]
    budget = Budget()
    each_target: list[Odds] = []
    unweighed: list[str] = []
    for target in {each.id: each for each in targets}.values():
        reaching = _attacks_on(target, attacks)
        blows = [blow for courses in reaching for blow in courses[0].blows]
        detailed = len(blows) <= _MOST_DETAILED_BLOWS
        each_target.append(_odds_on(target, reaching, detailed, budget))
        if blows:
            unweighed += left_out(blows, detailed, scene.one(args.behind))
    if len(attackers) == 1 and len(targets) > 1:
        unweighed.append("how a blow at one target changes the next")
    return on_any_target(each_target, unweighed)


def _courses(scene: WitcherScene, who: Fighter, targets: list[Fighter], args: AttackArguments) -> list[_Course]:
    plan, behind = plan_attack(scene, who, args), scene.one(args.behind)
    start_acting(scene, who, plan)
    who = scene.now(who)
    # This refuses a defense that the real attack would refuse.
    guards.guard(scene, targets[0], plan.defense, plan.threat)
    control = _control_chance(scene, who)
    feint = _feint_chance(scene, who, targets[0]) if plan.strike.feint else 0.0
    courses = []
    for chance, won_feint in ((control * (1 - feint), False), (control * feint, True)):
        if chance:
            planned = blows_in_order(scene, plan._replace(won_feint=won_feint), targets)
            blows = [BlowOdds(scene, who, blow, behind, is_first=place == 0) for place, blow in enumerate(planned)]
            courses.append(_Course(chance, blows))
    return [*courses, _Course(1 - control, [])]


def _control_chance(scene: WitcherScene, who: Fighter) -> float:
    if riding.moving_mount(scene, who) is None:
        return 1.0
    return reaches(Contest.of(scene, checks.skill_roll(scene, who, "control").bonus, riding.ATTACK_DC, False), 1)


def _feint_chance(scene: WitcherScene, who: Fighter, target: Fighter) -> float:
    awareness = checks.skill_roll(scene, target, "awareness").bonus
    return reaches(Contest.of(scene, checks.skill_roll(scene, who, "deceit").bonus, awareness, True), 1)


def _odds_on(target: Fighter, attacks: list[list[_Course]], detailed: bool, budget: Budget) -> Odds:
    """Follow one target through every blow that is aimed at it. Each attack is given as the courses it can take."""
    states: States = {TargetState(): {target.hp: 1.0}}
    damage = 0.0
    for courses in attacks:
        merged: States = defaultdict(dict)
        for course in courses:
            if not course.chance:
                continue
            reached = states
            for blow in course.blows:
                is_last = courses is attacks[-1] and blow is course.blows[-1]
                reached, dealt = ExchangeOdds(blow, is_last, detailed).play(reached, budget)
                damage += course.chance * dealt
            for state, hps in reached.items():
                # What hindered this attacker does not hinder the next.
                add_into(merged[state._replace(repelled_by="", fumble=None)], hps, course.chance)
        states = merged
    return _sum_up(target, states, damage)


def _attacks_on(target: Fighter, attacks: list[list[_Course]]) -> list[list[_Course]]:
    """The attacks that reach this target, without their blows at anyone else."""
    found = []
    for courses in attacks:
        own = []
        for course in courses:
            own.append(_Course(course.chance, [blow for blow in course.blows if blow.target.id == target.id]))
        if own[0].blows:
            found.append(own)
    return found


def _sum_up(target: Fighter, states: States, damage: float) -> Odds:
    chances = [(state, sum(hps.values())) for state, hps in states.items()]
    return Odds(
        hit=sum(chance for state, chance in chances if state.hit),
        critical=sum(chance for state, chance in chances if state.critical),
        kill=sum(chance for state, chance in chances if state.fallen == "dead" and not target.gone),
        mean_damage=damage,
        down=sum(chance for state, chance in chances if _is_down(target, state)),
    )


def _is_down(target: Fighter, state: TargetState) -> bool:
    if target.state == "up":
        return bool(state.fallen or state.knocked_out)
    # No blow fells one who has left the fight.
    return target.state != "fled"


def options(scene: WitcherScene, stored: Data) -> Iterator[tuple[str, Data]]:
    for label, args in _alternatives(scene, to_record(AttackArguments, stored)):
        yield label, to_stored(args)


def _alternatives(scene: WitcherScene, args: AttackArguments) -> Iterator[tuple[str, AttackArguments]]:
    """The attacks to compare: each usual strike unaimed, then each other weapon and each aim with the chosen strike."""
    who = scene.many(args.who)[0]
    unaimed = replace(args, aim="")
    chosen = args.strike or "plain"
    weapon = plan_attack(scene, who, replace(unaimed, strike="plain")).weapons[0]
    # Monsters and minor foes have no fast or strong strike, so neither may be marked as their best.
    is_minor = who.side == "foe" and not who.major
    strikes = [id for id in ("plain", "fast", "strong") if not (is_minor and scene.content.row(Strike, id).heroic)]
    if weapon.attacks > 1:
        strikes.append("full")
    if chosen not in strikes:
        strikes.append(chosen)
    for strike in strikes:
        yield strike, replace(unaimed, strike=strike)
    for other in weapons.in_hand(who):
        if other.id != weapon.id and not other.shield:
            yield other.title, replace(unaimed, weapon=other.id, ammo=args.ammo if other.shoots else "")
    for kind in scene.content.all(Ammunition).values() if weapon.shoots else ():
        if kind.id != (args.ammo or missiles.STANDARD) and stock.left(who, missiles.stock_name(who, weapon, kind.id)):
            yield kind.title, replace(unaimed, ammo=kind.id)
    lead = "" if chosen == "plain" else f"{chosen}, "
    target = scene.many(args.target)[0]
    for location in (*locations(scene, target), *weak_spots(scene, target)):
        yield f"{lead}aim {location.title}", replace(unaimed, aim=location.id)


ODDS = GameOdds(of_attack, options, left_out_of_sample, mishap_name="fumble")
