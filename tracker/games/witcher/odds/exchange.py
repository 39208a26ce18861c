"""One blow against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.dice.chances import Chances, add_into, mean
from tracker.games.witcher.attack.defense import Guard
from tracker.games.witcher.odds.landings import Harms, Swing
from tracker.games.witcher.odds.target_state import Marks, Wear, marked
from tracker.games.witcher.odds.transitions import Suffering
from tracker.games.witcher.odds.roll_outcomes import Judge, Verdict
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet.body import blocking_arm
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.forecasting import NEGLIGIBLE, Budget

States = dict[Marks, dict[int, float]]  # the chance of each number of hit points, with those marks

_STEPS_FOR_A_STATE = 1000
_STEPS_FOR_A_HARM = 100


class _Judged(NamedTuple):
    guard: Guard
    verdicts: list[Verdict]
    exposure: Hashable


class Exchange:
    def __init__(self, swing: Swing, is_last: bool, detailed: bool) -> None:
        self._swing, self._is_last, self._detailed = swing, is_last, detailed and not is_last
        self._judge = Judge(swing, follows_fumbles=not is_last)
        self._profiles: dict[Marks, Profile] = {}
        self._judged: dict[tuple[Marks, bool], _Judged] = {}
        self._below_threshold: dict[int, bool] = {}
        self._harms: dict[Hashable, Harms] = {}

    def played(self, before: States, budget: Budget) -> tuple[States, float]:
        """The states after the blow, and its mean damage."""
        after: States = defaultdict(dict)
        # States that the blow would treat alike are gathered first, as the damage is the costly part.
        struck: dict[tuple[Marks, Hashable], dict[int, float]] = defaultdict(dict)
        for marks, hps in before.items():
            if marks.state == "dead" or sum(hps.values()) < NEGLIGIBLE:
                add_into(after[marks], hps)
                continue
            budget.spend(_STEPS_FOR_A_STATE)
            for band in self._bands(hps):
                for chance, defended, harms in self._outcomes(marks, next(iter(band))):
                    add_into(after[defended] if harms is None else struck[defended, harms], band, chance)
        suffering = Suffering(self._swing, self._is_last, self._profile)
        damage = 0.0
        for (marks, key), hps in struck.items():
            for harm, damages in self._harms[key].items():
                budget.spend(_STEPS_FOR_A_HARM + len(hps) * len(damages))
                damage += sum(hps.values()) * mean(damages)
                for chance, left_with, left in suffering.states(marks, hps, harm, damages):
                    add_into(after[left_with], left, chance)
        return after, damage

    def _bands(self, hps: Chances) -> list[dict[int, float]]:
        """Above and below the wound threshold, where the target defends differently."""
        bands: dict[bool, dict[int, float]] = defaultdict(dict)
        for hp, chance in hps.items():
            if hp not in self._below_threshold:
                self._below_threshold[hp] = evolve(self._swing.target, hp=hp).below_threshold
            bands[self._below_threshold[hp]][hp] = chance
        return list(bands.values())

    def _profile(self, marks: Marks) -> Profile:
        if marks not in self._profiles:
            self._profiles[marks] = self._victim(marks, self._swing.target.hp)
        return self._profiles[marks]

    def _victim(self, marks: Marks, hp: int) -> Profile:
        scene = marked(self._swing.scene, self._swing.who, self._swing.target, marks, hp)
        return Profile(scene, scene.now(self._swing.target))

    def _judgement(self, marks: Marks, hp: int) -> _Judged:
        """The rolls do not depend on the wear of armor or Quen."""
        marks = marks._replace(hit=False, critical=False, wear=Wear(knocked_off=marks.wear.knocked_off))
        key = (marks, self._below_threshold[hp])
        if key not in self._judged:
            victim = self._victim(marks, hp)
            self._judged[key] = _Judged(*self._judge.verdicts(victim), self._swing.exposure(victim))
        return self._judged[key]

    def _outcomes(self, before: Marks, hp: int) -> Iterator[tuple[float, Marks, Hashable]]:
        """Each with the key of its harms, if the blow lands."""
        swing, (guard, verdicts, exposure) = self._swing, self._judgement(before, hp)
        row, marks = guard.row, before.outcome() if self._is_last else before
        if not verdicts:
            yield 1.0, marks, None
        if guard.counts_as_defense and not self._is_last:
            marks = marks._replace(defended=True, stamina_paid=marks.stamina_paid + guard.cost)
        scored = marks._replace(hit=True)
        for chance, hits, level, fumble in verdicts:
            if hits:
                yield chance, scored, self._landed(before, exposure, level, swing.aimed) if swing.harmful else None
                continue
            missed = marks._replace(fumble=(fumble, swing.weapon.id)) if fumble else marks
            if guard.takes_it_on_the_arm and swing.harmful:
                arm = blocking_arm(swing.scene, swing.target)
                yield chance, missed, self._landed(before, exposure, None, arm)
            else:
                yield chance, missed._replace(repelled_by=row.id) if row and row.results else missed, None

    def _landed(self, marks: Marks, exposure: Hashable, level: Level | None, place: Location | None) -> Hashable:
        key = (exposure, marks.wear, level and level.id, place and place.id)
        if key not in self._harms:
            self._harms[key] = self._swing.harms(self._profile(marks), level, place, self._detailed)
        return key
