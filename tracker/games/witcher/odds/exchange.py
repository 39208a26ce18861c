"""One blow against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.dice.chances import Chances, add_into, mean
from tracker.games.witcher.attack import defense
from tracker.games.witcher.attack.defense import Guard
from tracker.games.witcher.odds.blow_odds import BlowOdds, DamageByAftereffects
from tracker.games.witcher.odds.roll_outcomes import RollOdds, RollOutcome
from tracker.games.witcher.odds.target_state import ProtectionLost, TargetState, scene_in_state
from tracker.games.witcher.odds.transitions import Transitions
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet.body import blocking_arm
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.forecasting import NEGLIGIBLE, Budget

# Each state of the target has the chance of each number of hit points in that state.
States = dict[TargetState, dict[int, float]]

_STEPS_FOR_A_STATE = 1000
_STEPS_FOR_A_LANDING = 100


class _Rolls(NamedTuple):
    guard: Guard
    outcomes: list[RollOutcome]
    exposure: Hashable


class ExchangeOdds:
    def __init__(self, blow_odds: BlowOdds, is_last: bool, detailed: bool) -> None:
        self._blow_odds, self._is_last, self._detailed = blow_odds, is_last, detailed and not is_last
        self._roll_odds = RollOdds(blow_odds, follows_fumbles=not is_last)
        self._profiles: dict[TargetState, Profile] = {}
        self._known_rolls: dict[tuple[TargetState, bool], _Rolls] = {}
        self._below_threshold: dict[int, bool] = {}
        self._landed_damages: dict[Hashable, DamageByAftereffects] = {}

    def play(self, before: States, budget: Budget) -> tuple[States, float]:
        """The states after the blow, and its mean damage."""
        after: States = defaultdict(dict)
        # States that the blow would treat alike are gathered first, as the damage is the costly part.
        struck: dict[tuple[TargetState, Hashable], dict[int, float]] = defaultdict(dict)
        for state, hps in before.items():
            if state.fallen == "dead" or sum(hps.values()) < NEGLIGIBLE:
                add_into(after[state], hps)
                continue
            budget.spend(_STEPS_FOR_A_STATE)
            for band in self._bands(hps):
                for chance, defended, key in self._outcomes(state, next(iter(band))):
                    if key is None:
                        add_into(after[defended], band, chance)
                    else:
                        add_into(struck[defended, key], band, chance)
        transitions = Transitions(self._blow_odds, self._is_last, self._profile)
        damage = 0.0
        for (state, key), hps in struck.items():
            for aftereffects, damages in self._landed_damages[key].items():
                budget.spend(_STEPS_FOR_A_LANDING + len(hps) * len(damages))
                damage += sum(hps.values()) * mean(damages)
                for chance, left_with, left in transitions.states(state, hps, aftereffects, damages):
                    add_into(after[left_with], left, chance)
        return after, damage

    def _bands(self, hps: Chances) -> list[dict[int, float]]:
        """Split the hit points at the wound threshold, because the target defends differently below it."""
        bands: dict[bool, dict[int, float]] = defaultdict(dict)
        for hp, chance in hps.items():
            if hp not in self._below_threshold:
                self._below_threshold[hp] = evolve(self._blow_odds.target, hp=hp).below_threshold
            bands[self._below_threshold[hp]][hp] = chance
        return list(bands.values())

    def _profile(self, state: TargetState) -> Profile:
        if state not in self._profiles:
            self._profiles[state] = self._victim(state, self._blow_odds.target.hp)
        return self._profiles[state]

    def _victim(self, state: TargetState, hp: int) -> Profile:
        scene = scene_in_state(self._blow_odds.scene, self._blow_odds.who, self._blow_odds.target, state, hp)
        return Profile(scene, scene.now(self._blow_odds.target))

    def _rolls_against(self, state: TargetState, hp: int) -> _Rolls:
        """The rolls do not depend on the wear of armor or Quen."""
        state = state._replace(hit=False, critical=False, wear=ProtectionLost(knocked_off=state.wear.knocked_off))
        key = (state, self._below_threshold[hp])
        if key not in self._known_rolls:
            victim = self._victim(state, hp)
            self._known_rolls[key] = _Rolls(*self._roll_odds.outcomes(victim), self._blow_odds.exposure(victim))
        return self._known_rolls[key]

    def _outcomes(self, before: TargetState, hp: int) -> Iterator[tuple[float, TargetState, Hashable]]:
        """Each way that the rolls can go: its chance, the state after them, and a key to any damage."""
        blow_odds = self._blow_odds
        guard, outcomes, exposure = self._rolls_against(before, hp)
        state = before.outcome() if self._is_last else before
        if not outcomes:
            yield 1.0, state, None
        if guard.counts_as_defense and not self._is_last:
            state = state._replace(defended=True, stamina_paid=state.stamina_paid + guard.cost)
        scored = state._replace(hit=True)
        for chance, hits, level, fumble in outcomes:
            if hits:
                key = self._landing_key(before, exposure, level, blow_odds.aimed) if blow_odds.harmful else None
                yield chance, scored, key
                continue
            missed = state._replace(fumble=(fumble, blow_odds.weapon.id)) if fumble else state
            if guard.takes_it_on_the_arm and blow_odds.harmful:
                arm = blocking_arm(blow_odds.scene, blow_odds.target)
                yield chance, missed, self._landing_key(before, exposure, None, arm)
            elif guard.row and defense.results_of(guard.row, blow_odds.plan.threat):
                yield chance, missed._replace(repelled_by=guard.row.id), None
            else:
                yield chance, missed, None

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
