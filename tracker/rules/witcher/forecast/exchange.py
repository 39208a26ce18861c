"""One blow against every state that its target can be in by then."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.dice.chances import Chances, add_into, mean
from tracker.rules.witcher import defense
from tracker.rules.witcher.attack_plan import attack_roll, is_hit
from tracker.rules.witcher.body import location_of
from tracker.rules.witcher.criticals import level_for
from tracker.rules.witcher.defense import Guard
from tracker.rules.witcher.forecast.contests import reaches
from tracker.rules.witcher.forecast.harms import Harms, Swing
from tracker.rules.witcher.forecast.marks import Marks, marked
from tracker.rules.witcher.forecast.suffering import Suffering
from tracker.rules.witcher.profile import Profile
from tracker.rules.witcher.rows.basics import Location
from tracker.rules.witcher.rows.injuries import Level

States = dict[Marks, dict[int, float]]  # the chance of each number of hit points, with those marks


class _Verdict(NamedTuple):
    chance: float
    hits: bool
    level: Level | None = None


class Exchange:
    def __init__(self, swing: Swing, is_last: bool, detailed: bool) -> None:
        self._swing, self._is_last, self._detailed = swing, is_last, detailed and not is_last
        self._harmful = bool(swing.weapon.damage) and not swing.plan.strike.harmless
        self._profiles: dict[tuple[Marks, bool], Profile] = {}
        self._below_threshold: dict[int, bool] = {}
        self._harms: dict[Hashable, Harms] = {}
        least = 0 if is_hit(swing.scene, 0, swing.weapon) else 1
        levels = swing.scene.content.all(Level).values() if self._harmful and swing.plan.strike.criticals else ()
        margins = sorted({least, *(level.margin for level in levels)}, reverse=True)
        self._margins = [(margin, level_for(swing.scene.content, margin) if levels else None) for margin in margins]

    def played(self, before: States) -> tuple[States, float]:
        """The states after the blow, and its mean damage."""
        after: States = defaultdict(dict)
        # States that the blow would treat alike are gathered first, as the damage is the costly part.
        struck: dict[tuple[Marks, Hashable], dict[int, float]] = defaultdict(dict)
        for marks, hps in before.items():
            if marks.state == "dead":
                add_into(after[marks], hps)
                continue
            for band in self._bands(hps):
                for chance, defended, harms in self._outcomes(marks, self._profile(marks, next(iter(band)))):
                    add_into(after[defended] if harms is None else struck[defended, harms], band, chance)
        suffering = Suffering(self._swing, self._is_last, lambda marks: self._profile(marks, self._swing.target.hp))
        damage = 0.0
        for (marks, key), hps in struck.items():
            for harm, damages in self._harms[key].items():
                damage += sum(hps.values()) * mean(damages)
                for chance, left_with, left in suffering.states(marks, hps, harm, damages):
                    add_into(after[left_with], left, chance)
        return after, damage

    def _bands(self, hps: Chances) -> list[dict[int, float]]:
        bands: dict[bool, dict[int, float]] = defaultdict(dict)
        for hp, chance in hps.items():
            bands[self._is_low(hp)][hp] = chance
        return list(bands.values())

    def _is_low(self, hp: int) -> bool:
        if hp not in self._below_threshold:
            self._below_threshold[hp] = evolve(self._swing.target, hp=hp).below_threshold
        return self._below_threshold[hp]

    def _profile(self, marks: Marks, hp: int) -> Profile:
        swing, key = self._swing, (marks, self._is_low(hp))
        if key not in self._profiles:
            scene = marked(swing.scene, swing.who, swing.target, marks, hp)
            self._profiles[key] = Profile(scene, scene.now(swing.target))
        return self._profiles[key]

    def _outcomes(self, marks: Marks, victim: Profile) -> Iterator[tuple[float, Marks, Hashable]]:
        """Each with the key of its harms, if the blow lands."""
        swing = self._swing
        guard = defense.guard_or_dodge(victim.scene, victim.who, swing.plan.defense, swing.plan.threat)
        row, exposure = guard.row, (marks.wear, swing.exposure(victim))
        if self._is_last:
            marks = marks.outcome()
        elif row and not row.free:
            marks = marks._replace(defended=True, stamina_paid=marks.stamina_paid + guard.cost)
        for chance, hits, level in self._verdicts(victim, guard):
            if hits:
                scored = marks._replace(hit=True, critical=marks.critical or level is not None)
                yield chance, scored, self._landed(victim, exposure, level, swing.aimed) if self._harmful else None
            elif row and row.takes_it_on_the_arm and self._harmful:
                arm = location_of(swing.scene, victim.who, "arm", "left" if victim.who.hand == "right" else "right")
                yield chance, marks, self._landed(victim, exposure, None, arm)
            else:
                yield chance, marks._replace(repelled_by=row.id) if row and row.results else marks, None

    def _verdicts(self, victim: Profile, guard: Guard) -> Iterator[_Verdict]:
        swing, scene = self._swing, victim.scene
        bonus = attack_roll(Profile(scene, scene.now(swing.who)), victim, swing.plan, swing.weapon, swing.aimed).bonus
        against, better = guard.roll.bonus if guard.roll else guard.dc, 0.0
        for margin, level in self._margins:
            chance = reaches(scene, bonus, margin, against=against, rolled=guard.roll is not None)
            yield _Verdict(chance - better, True, level)
            better = chance
        yield _Verdict(1 - better, False)

    def _landed(self, victim: Profile, exposure: Hashable, level: Level | None, place: Location | None) -> Hashable:
        key = (exposure, level and level.id, place and place.id)
        if key not in self._harms:
            self._harms[key] = self._swing.harms(victim, level, place, self._detailed)
        return key
