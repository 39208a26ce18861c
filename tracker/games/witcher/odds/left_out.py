"""What could change an attack's figures and is not in them, in words for the GM."""

from collections.abc import Iterator

from tracker.games.witcher.attack import defense, guards
from tracker.games.witcher.attack.guards import Guard
from tracker.games.witcher.harm import fumbles, last_stand, vitals
from tracker.games.witcher.odds import hit_results
from tracker.games.witcher.odds.blow_odds import BlowOdds
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.sheet import armor, sources
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.fighter import Fighter
from tracker.rules.common.mechanisms import triggers
from tracker.rules.forecasting import FUMBLE_RESULTS
from tracker.rules.sandbox import sandbox


def left_out(blows: list[BlowOdds], detailed: bool, behind: Fighter | None) -> Iterator[str]:
    """`blows` are all those that fall on one target, in order. A phrase may come more than once."""
    first, *later = blows
    scene, target = first.scene, first.target
    for blow in blows:
        is_last = blow is blows[-1]
        guard = guards.guard_or_dodge(scene, target, blow.plan.defense, blow.plan.threat)
        yield from _of_results(blow, is_last)
        yield from _of_fumbles(blow, guard, is_last)
        yield from triggers.left_out_of_odds(scene, blow.who, target, has_later_blow=not is_last)
        if blow.plan.most_hits > 1 or (blow.plan.strikes_everywhere and not is_last):
            yield "wounds and armor wear between hits"
        if not is_last:
            yield from _of_being_stopped(blow, guard)
    yield from _of_defending_item(blows)
    if not detailed and any(blow.harmful for blow in blows[:-1]):
        yield "wounds and armor wear between blows"
    if later and behind and armor.stopping_power(behind, location_named(scene, behind, "torso")):
        yield f"wear on {behind.name}'s armor"
    if any(flight.amount for flight in sources.effects_with_flag(scene, target, "flying")):
        yield "the fall, if it is brought down"
    if talent := last_stand.talent_of(scene, target):
        yield talent.title
    if vitals.can_stay_up_on_adrenaline(scene, target):
        yield "adrenaline spent to stay up"


def _of_results(blow: BlowOdds, is_last: bool) -> Iterator[str]:
    for title, result in hit_results.results_of_hit(blow):
        if not hit_results.bears_on_figures(result, is_last):
            continue
        if not hit_results.can_be_weighed(result) or (not is_last and hit_results.changes_gear_or_effects(result)):
            yield f"what else the {title} does"


def _of_fumbles(blow: BlowOdds, guard: Guard, is_last: bool) -> Iterator[str]:
    if any(hit_results.bears_on_figures(each, is_last) for each in _results_on(blow, guard.fumble_table)):
        yield FUMBLE_RESULTS
    # The odds follow an attacker who is left with an effect or without its weapon, but not one who is harmed.
    own = _results_on(blow, fumbles.attack_table(blow.weapon))
    if not is_last and any(each.damage or each.strikes or each.wear or each.breaks_thrown for each in own):
        yield FUMBLE_RESULTS


def _results_on(blow: BlowOdds, table: str) -> list[Consequence]:
    return [result for row in blow.scene.content.all(Fumble).values() if row.table == table for result in row.results]


def _of_being_stopped(blow: BlowOdds, guard: Guard) -> Iterator[str]:
    if guard.row is None:
        return
    if guard.row.wears and blow.plan.strike.if_blocked:
        yield f"what a blocked {blow.plan.strike.title} does"
    if blow.weapon.severed_for and guard.item:
        yield f"the {blow.weapon.title} being cut off"
    results = defense.results_of(guard.row, blow.plan.threat)
    if any(
        each.chance < 100 or each.check or each.under or each.damage or each.stun_save is not None for each in results
    ):
        yield f"the rolls that follow a {guard.row.title}"


def _of_defending_item(blows: list[BlowOdds]) -> Iterator[str]:
    """Say so if the item that the target blocks with could break before the last blow."""
    target = blows[0].target
    scene = sandbox(blows[0].scene, blows[0].scene.combatants)
    for blow in blows[:-1]:
        guard = guards.guard_or_dodge(scene, scene.now(target), blow.plan.defense, blow.plan.threat)
        defense.after_success(scene, target, blow.who, guard, blow.plan.threat)
        item = guard.item and scene.now(target).weapon(guard.item.id)
        if item and item.broken:
            yield f"{target.name}'s {item.title} breaking"
