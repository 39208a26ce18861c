"""One blow against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tracker.dice.chances import Chances, add_into, mean
from tracker.games.witcher.attack import defense
from tracker.games.witcher.attack.guards import Guard, Threat
from tracker.games.witcher.harm.damage import is_nonlethal
from tracker.games.witcher.odds.blow_odds import BlowOdds, DamageByAftereffects
from tracker.games.witcher.odds.hit_results import after_result, weighed_results
from tracker.games.witcher.odds.roll_outcomes import RollOdds, RollOutcome
from tracker.games.witcher.odds.target_state import ProtectionLost, States, TargetState, scene_in_state
from tracker.games.witcher.odds.transitions import Transitions
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet.body import blocking_arm
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.forecasting import NEGLIGIBLE, Budget

_STEPS_FOR_A_STATE = 1000
_STEPS_FOR_A_LANDING = 100


class _Rolls(NamedTuple):
    guard: Guard
    outcomes: list[RollOutcome]
    exposure: Hashable


class _Way(NamedTuple):
    """One way that the two rolls can go."""

    chance: float
    state: TargetState
    hits: bool = False
    # This is the key to the damage, if the blow lands.
    landing: Hashable = None
    further_hits: int = 0


# It gives the hit points for each state, whether the roll hit, the key to the damage, and the hits still to land.
_Struck = dict[tuple[TargetState, bool, Hashable, int], dict[int, float]]


class ExchangeOdds:
    def __init__(self, blow_odds: BlowOdds, is_last: bool, detailed: bool) -> None:
        lands_once = blow_odds.plan.most_hits == 1
        self._blow_odds, self._is_last = blow_odds, is_last and lands_once
        self._detailed = detailed and lands_once and not is_last
        self._results = weighed_results(blow_odds, is_last)
        self._drains_stamina = blow_odds.blow.nonlethal or any(each.nonlethal for each in self._results)
        self._roll_odds = RollOdds(blow_odds, follows_fumbles=not is_last)
        self._profiles: dict[TargetState, Profile] = {}
        self._known_rolls: dict[tuple[TargetState, bool], _Rolls] = {}
        self._wound_threshold = Profile(blow_odds.scene, blow_odds.target).wound_threshold().value
        self._landed_damages: dict[Hashable, DamageByAftereffects] = {}

    def play(self, before: States, budget: Budget) -> tuple[States, float]:
        """The states after the blow, and its mean damage."""
        missed: States = defaultdict(dict)
        hit: States = defaultdict(dict)
        # States that the blow would treat alike are gathered first, as the damage is the costly part.
        struck: _Struck = defaultdict(dict)
        for state, hps in before.items():
            if state.fallen == "dead" or sum(hps.values()) < NEGLIGIBLE:
                add_into(missed[state], hps)
                continue
            budget.spend(_STEPS_FOR_A_STATE)
            for band in self._bands(hps):
                for chance, defended, hits, key, further in self._ways(state, next(iter(band))):
                    if key is None:
                        add_into((hit if hits else missed)[defended], band, chance)
                    else:
                        add_into(struck[defended, hits, key, further], band, chance)
        damage = 0.0
        while struck:
            struck, dealt = self._land(struck, hit, missed, budget)
            damage += dealt
        for result in self._results:
            hit, more = after_result(self._blow_odds, result, hit, self._profile, budget)
            damage += more
        return _together(missed, hit), damage

    def _land(self, struck: _Struck, hit: States, missed: States, budget: Budget) -> tuple[_Struck, float]:
        """Land one hit on each state. Return the states that take a further hit, and the mean damage."""
        transitions = self._transitions()
        struck_again: _Struck = defaultdict(dict)
        damage = 0.0
        for (state, hits, key, further), hps in struck.items():
            for aftereffects, damages in self._landed_damages[key].items():
                budget.spend(_STEPS_FOR_A_LANDING + len(hps) * len(damages))
                damage += sum(hps.values()) * mean(damages)
                for chance, left_with, left in transitions.states(state, hps, aftereffects, damages):
                    if further and left_with.fallen != "dead":
                        exposure = self._blow_odds.exposure(self._profile(left_with))
                        next_key = self._landing_key(left_with, exposure, None, None)
                        add_into(struck_again[left_with, hits, next_key, further - 1], left, chance)
                    else:
                        add_into((hit if hits else missed)[left_with], left, chance)
        return struck_again, damage

    def _transitions(self) -> Transitions:
        blow_odds = self._blow_odds
        return Transitions(
            blow_odds,
            self._profile,
            is_last=self._is_last and not self._results,
            nonlethal=is_nonlethal(blow_odds.blow, blow_odds.target),
            chances=blow_odds.weapon.chances,
        )

    def _bands(self, hps: Chances) -> list[dict[int, float]]:
        """Split the hit points at the wound threshold, because the target defends differently below it."""
        bands: dict[bool, dict[int, float]] = defaultdict(dict)
        for hp, chance in hps.items():
            bands[hp < self._wound_threshold][hp] = chance
        return list(bands.values())

    def _profile(self, state: TargetState) -> Profile:
        if state not in self._profiles:
            self._profiles[state] = self._victim(state, self._blow_odds.target.hp)
        return self._profiles[state]

    def _victim(self, state: TargetState, hp: int) -> Profile:
        scene = scene_in_state(self._blow_odds.scene, self._blow_odds.who, self._blow_odds.target, state, hp)
        return Profile(scene, scene.now(self._blow_odds.target))

    def _rolls_against(self, state: TargetState, hp: int) -> _Rolls:
        """The rolls do not depend on the wear of armor or Quen, nor on the Stamina lost until it is all gone."""
        if state.stamina_lost < self._blow_odds.target.sta:
            state = state._replace(stamina_lost=0)
        state = state._replace(hit=False, critical=False, wear=ProtectionLost(knocked_off=state.wear.knocked_off))
        key = (state, hp < self._wound_threshold)
        if key not in self._known_rolls:
            victim = self._victim(state, hp)
            self._known_rolls[key] = _Rolls(*self._roll_odds.outcomes(victim), self._blow_odds.exposure(victim))
        return self._known_rolls[key]

    def _ways(self, before: TargetState, hp: int) -> Iterator[_Way]:
        blow_odds = self._blow_odds
        guard, outcomes, exposure = self._rolls_against(before, hp)
        state = before
        if not outcomes:
            yield _Way(1.0, state)
        if guard.counts_as_defense:
            state = state._replace(defended=True, stamina_lost=state.stamina_lost + guard.cost)
        if self._is_last:
            state = state.outcome()._replace(stamina_lost=state.stamina_lost if self._drains_stamina else 0)
        scored = state._replace(hit=True)
        for chance, hits, level, fumble, further_hits in outcomes:
            if hits:
                key = self._landing_key(before, exposure, level, blow_odds.aimed) if blow_odds.harmful else None
                yield _Way(chance, scored, True, key, further_hits)
                continue
            missed = state._replace(fumble=(fumble, blow_odds.weapon.id)) if fumble else state
            if guard.takes_it_on_the_arm and blow_odds.harmful:
                arm = blocking_arm(blow_odds.scene, blow_odds.target)
                yield _Way(chance, missed, False, self._landing_key(before, exposure, None, arm))
            else:
                yield _Way(chance, _after_stopping(missed, guard, blow_odds.plan.threat))

    def _landing_key(
        self, state: TargetState, exposure: Hashable, level: Level | None, place: Location | None
    ) -> Hashable:
        """Work out the damage of a blow that lands so, unless it is known already, and return the key to it."""
        key = (exposure, state.wear, level and level.id, place and place.id)
        if key not in self._landed_damages:
            self._landed_damages[key] = self._blow_odds.damages_by_aftereffects(
                self._profile(state), level, place, self._detailed
            )
        return key


def _after_stopping(state: TargetState, guard: Guard, threat: Threat) -> TargetState:
    """An effect that a defense gives its own user, as phasing does, holds against the next attacker too."""
    if guard.row is None or not (results := defense.results_of(guard.row, threat)):
        return state
    for result in results:
        if result.on == "user" and result.effect:
            state = state.with_effect(result.effect)
    return state._replace(repelled_by=guard.row.id)


def _together(first: States, second: States) -> States:
    both: States = defaultdict(dict, first)
    for state, hps in second.items():
        add_into(both[state], hps)
    return both
