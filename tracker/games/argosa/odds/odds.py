"""The odds of one action's attacks, roll by roll, from the same plan as the real ones."""

from collections import defaultdict
from collections.abc import Iterator

from tracker import limits
from tracker.games.argosa.attack import plan
from tracker.games.argosa.harm import conditions
from tracker.games.argosa.odds.exchange import Exchange, State
from tracker.games.argosa.rows.basics import Trial
from tracker.games.argosa.sheet import checks, gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.rules.forecasting import NEGLIGIBLE, Budget, GameOdds, Odds, on_any_target
from tracker.rules.sandbox import sandbox

_STEPS_FOR_A_ROLL = 5000
_STEPS_FOR_AN_OUTCOME = 20

States = dict[State, float]


def of_attack(scene: ArgosaScene, args: Data) -> Odds:
    targets, budget = {each.id: each for each in scene.many(args.get("target", ()))}, Budget()
    return on_any_target([_on(scene, target, args, budget) for target in targets.values()])


def _on(scene: ArgosaScene, target: Fighter, args: Data, budget: Budget) -> Odds:
    states, damage = {State(target.hp, target.state): 1.0}, 0.0
    for who in scene.many(args.get("who", ())):
        acts = _chance_to_act(scene, who, args)
        after, dealt = _action(
            scene, who, target, args, {state: chance * acts for state, chance in states.items()}, budget
        )
        merged: States = defaultdict(
            float, {state: chance * (1 - acts) for state, chance in states.items() if acts < 1}
        )
        for state, chance in after.items():
            merged[state._replace(gored=False)] += chance
        states, damage = merged, damage + dealt
    return Odds(
        hit=sum(chance for state, chance in states.items() if state.hit),
        critical=sum(chance for state, chance in states.items() if state.critical),
        kill=sum(chance for state, chance in states.items() if state.state == "dead" and not target.gone),
        mean_damage=damage,
        down=sum(chance for state, chance in states.items() if state.state not in ("up", "fled")),
    )


def _chance_to_act(scene: ArgosaScene, who: Fighter, args: Data) -> float:
    """One who is burning, say, must pass a check first."""
    profile, chance = Profile(scene, who), 1.0
    if not any(each.single for each in plan.situations(scene, args)):
        for each in profile.influences:
            chance *= _passes(profile, each.when_acting) if each.when_acting and not each.when_acting.damage else 1
    ranged = plan.is_ranged(plan.chosen_weapon(scene, who, args), args)
    if "charge" in args.get("situations", ()) and not ranged and profile.flagged("unsteady"):
        chance *= checks.attribute_check(profile, "dex", ("mobility",)).chance
    return chance


def _passes(profile: Profile, trial: Trial) -> float:
    otherwise = checks.luck_check(profile, trial.luck).chance if trial.luck else 1.0
    about = (trial.skill,) if trial.skill else ()
    return max((checks.attribute_check(profile, each, about).chance for each in trial.checks), default=otherwise)


def _action(
    scene: ArgosaScene, who: Fighter, target: Fighter, args: Data, states: States, budget: Budget
) -> tuple[States, float]:
    weapons, targets, damage = plan.routine(scene, who, args), args["target"], 0.0
    later = _having_attacked(scene, who)
    for place in range(max(len(weapons), len(targets))):
        if targets[place % len(targets)] != target.id:
            continue
        weapon = weapons[place % len(weapons)]
        budget.spend(_STEPS_FOR_A_ROLL)
        exchange = Exchange(scene, later if place else who, target, weapon, args)
        due = {state: chance for state, chance in states.items() if state.state == "up" or not place}
        states = defaultdict(float, {state: chance for state, chance in states.items() if state not in due})
        for depth in range(limits.NESTING + 1):
            again: States = defaultdict(float)
            for state, chance in due.items():
                for share, after, dealt, attacks_again in exchange.outcomes(state):
                    budget.spend(_STEPS_FOR_AN_OUTCOME)
                    goes_on = attacks_again and chance * share > NEGLIGIBLE and depth < limits.NESTING
                    (again if goes_on else states)[after] += chance * share
                    damage += chance * share * dealt
            if not again:
                break
            due, exchange = again, exchange if depth else Exchange(scene, later, target, weapon, args)
    return states, damage


def _having_attacked(scene: ArgosaScene, who: Fighter) -> Fighter:
    """A sneak attack and an ambusher's advantage serve for one roll."""
    scene = sandbox(scene, [who])
    conditions.end_those(scene, who, "attack", "")
    return scene.update(who, spent=(*who.spent, "sneak"))


def options(scene: ArgosaScene, args: Data) -> Iterator[tuple[str, Data]]:
    """The attack as chosen, with each word that can change it, and then each other weapon."""
    who = scene.many(args.get("who", ()))[0]
    weapon, situations = plan.chosen_weapon(scene, who, args), args.get("situations", [])
    yield weapon.title, args
    even = {name: value for name, value in args.items() if name not in ("adv", "disadv")}
    if even != args:
        yield "no advantage", even
    yield from ((word, even | {word: True}) for word in ("adv", "disadv") if not args.get(word))
    words = {
        "two-handed": weapon.hands == "either",
        "instead": weapon.instead,
        "thrown": weapon.thrown and not weapon.ranged,
    }
    yield from ((word, args | {word: True}) for word, applies in words.items() if applies and not args.get(word))
    if not weapon.ranged and not args.get("thrown") and "charge" not in situations:
        yield "charge", args | {"situations": [*situations, "charge"]}
    plain = {name: value for name, value in args.items() if name not in (*words, "melee")}
    for other in gear.usable(who):
        if other.id != weapon.id and not (other.together and weapon.together):
            yield other.title, plain | {"weapon": other.id}


ODDS = GameOdds(of_attack, options)
