"""What a hit brings after its damage: the results of the strike and of the weapon."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tracker.dice.chances import Chances, add_into, dice_chances, map_totals, mean
from tracker.games.witcher.harm.consequences import Cause, condition_holds
from tracker.games.witcher.harm.damage import Blow, is_nonlethal
from tracker.games.witcher.odds.blow_odds import Aftereffects, BlowOdds
from tracker.games.witcher.odds.target_state import States, TargetState
from tracker.games.witcher.odds.transitions import Transitions
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.formulas import names_in
from tracker.rules.forecasting import Budget


def results_of_hit(blow: BlowOdds) -> Iterator[tuple[str, Consequence]]:
    """Each result that a hit can bring under the present settings, with the title of the row that it comes from."""
    strike, weapon = blow.plan.strike, blow.weapon
    if blow.plan.passes_through(Profile(blow.scene, blow.target)):
        return
    # A weapon that deals damage rolls its chances as the damage lands.
    if not weapon.damage:
        for id, percent in weapon.chances.items():
            yield weapon.title, Consequence(effect=id, chance=percent)
    for row in (strike, weapon):
        for result in row.results:
            if not result.when or condition_holds(blow.scene, result.when, Cause(user=blow.who)):
                yield row.title, result


def can_be_weighed(result: Consequence) -> bool:
    """The odds follow a result that befalls the target by a plain chance, and whose damage meets no armor."""
    has_check = bool(result.check or result.under)
    if names_in(result.damage) or result.falls:
        return False
    return not (result.on or has_check or result.chance_per_sta or result.hits or result.heal or result.strikes)


def bears_on_figures(result: Consequence, is_last: bool) -> bool:
    """Whether it can change a figure. Most results can do that only by changing a later blow."""
    if result.on == "mount":
        return False
    if not result.on and (result.damage or result.knockout or result.heal or result.strikes or result.falls):
        return True
    harms = result.damage or result.knockout or result.strikes or result.stun_save is not None
    return not is_last and bool(harms or result.effect or changes_gear_or_effects(result))


def changes_gear_or_effects(result: Consequence) -> bool:
    """The odds follow a plain new effect into the next blow, but none of these."""
    changes_gear = result.weapon or result.taken or result.wear
    return bool(changes_gear or result.clear or result.amount or result.strength or result.refreshes)


def weighed_results(blow: BlowOdds, is_last: bool) -> list[Consequence]:
    return [each for _, each in results_of_hit(blow) if can_be_weighed(each) and bears_on_figures(each, is_last)]


def after_result(
    blow: BlowOdds, result: Consequence, before: States, profile_of: Callable[[TargetState], Profile], budget: Budget
) -> tuple[States, float]:
    """The states after one result of a hit, and the mean damage that it adds."""
    nonlethal = is_nonlethal(Blow(0, nonlethal=result.nonlethal), blow.target)
    transitions = Transitions(blow, profile_of, is_last=False, nonlethal=nonlethal, chances={})
    damages = map_totals(dice_chances(result.damage), lambda total: max(total, 0))
    after: States = defaultdict(dict)
    damage = 0.0
    for state, hps in before.items():
        happens = 0.0 if state.fallen == "dead" else result.chance / 100
        if happens < 1:
            add_into(after[state], hps, 1 - happens)
        if happens:
            budget.spend(len(hps) * len(damages))
            damage += happens * sum(hps.values()) * mean(damages)
            for chance, left_with, left in _branches(transitions, result, state, hps, damages):
                add_into(after[left_with], left, happens * chance)
    return after, damage


def _branches(
    transitions: Transitions, result: Consequence, state: TargetState, hps: Chances, damages: Chances
) -> Iterator[tuple[float, TargetState, Chances]]:
    if result.effect:
        state = state.with_effect(result.effect)
    if result.knockout:
        state = state._replace(knocked_out=True)
    return transitions.states(state, hps, Aftereffects(stun_save=result.stun_save), damages)
