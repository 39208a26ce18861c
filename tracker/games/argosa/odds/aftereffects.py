"""What a trauma can do to its target at once, and the chance of each.

`attack/trauma.py` decides which row fits and which saves are allowed. This file weighs each branch where that one
rolls. Running the real rule in every way would also walk through each wound's days, limb and attribute loss.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from tracker.dice.chances import dice_chances, map_totals
from tracker.games.argosa.attack import mishaps, trauma
from tracker.games.argosa.attack.plan import Plan
from tracker.games.argosa.harm import landing
from tracker.games.argosa.rows.basics import Condition, Influence
from tracker.games.argosa.rows.trauma import Trauma, TraumaResult, rows_by_roll, table_dice, tables
from tracker.games.argosa.sheet import body
from tracker.games.argosa.sheet.checks import Check
from tracker.games.argosa.sheet.profile import Profile

_DEEPEST = 3  # The odds follow this many rows that lead to rows.


class Fate(IntEnum):
    """What becomes of the target. Each fate outweighs those before it."""

    NONE = 0
    FLED = 1
    OUT = 2
    ZERO = 3
    DEAD = 4


FATE_OF_RESULT = {"": Fate.NONE, "fled": Fate.FLED, "zero": Fate.ZERO, "dead": Fate.DEAD}


class Aftereffect(NamedTuple):
    fate: Fate = Fate.NONE
    damage: int = 0
    conditions: frozenset[str] = frozenset()


Aftereffects = Mapping[Aftereffect, float]
NOTHING: Aftereffects = {Aftereffect(): 1.0}


def one_of(branches: Iterable[tuple[float, Aftereffects]]) -> Aftereffects:
    """The chances when exactly one of these branches happens. Each comes with its own chance."""
    total: defaultdict[Aftereffect, float] = defaultdict(float)
    for share, branch in branches:
        if share:
            for aftereffect, chance in branch.items():
                total[aftereffect] += share * chance
    return total


def both(first: Aftereffects, second: Aftereffects) -> Aftereffects:
    """The chances when two independent things both happen."""
    total: defaultdict[Aftereffect, float] = defaultdict(float)
    for one, chance in first.items():
        for other, other_chance in second.items():
            fate = max(one.fate, other.fate)
            together = Aftereffect(fate, one.damage + other.damage, one.conditions | other.conditions)
            total[together] += chance * other_chance
    return total


class TraumaOdds:
    """The aftereffects of the traumas that one attack can give one target."""

    def __init__(self, plan: Plan, victim: Profile) -> None:
        self._plan = plan
        self._victim = victim
        self._content = victim.scene.content
        self._rows_met: dict[str, Trauma] = {}

    def possible_rows(self) -> list[Trauma]:
        """Every row that a Nat 19 can lead to."""
        self.of_nat19()
        return list(self._rows_met.values())

    def of_nat19(self) -> Aftereffects:
        if self._plan.nat19_row:
            return self._of_row(self._content.row(Trauma, self._plan.nat19_row), depth=0)
        return self.of_weapon_table()

    def of_weapon_table(self) -> Aftereffects:
        return self._of_table(self._plan.table, self._plan.weapon.die, depth=0)

    def _of_table(self, table: str, die: str, depth: int) -> Aftereffects:
        known = tables(self._content)
        if table not in known:
            return NOTHING
        rows = rows_by_roll(self._content, table)
        fitting = []
        for rolled, chance in dice_chances(die or table_dice(self._content, known[table])).items():
            rule = rows.get(trauma.within_table(rows, rolled))
            if rule and trauma.fits_by_default(self._victim.who, rule):
                fitting.append((chance, rule))
        # A row that does not fit is rolled again, so the others share its chance.
        whole = sum(chance for chance, _ in fitting)
        return one_of((chance / whole, self._of_row(rule, depth)) for chance, rule in fitting) or NOTHING

    def _of_row(self, rule: Trauma, depth: int) -> Aftereffects:
        if depth > _DEEPEST or self._victim.ignores(rule):
            return NOTHING
        self._rows_met[rule.id] = rule
        shrugs = _chance_of(trauma.shrug_check(self._victim, rule, depth))
        return one_of([(shrugs, NOTHING), (1 - shrugs, self._of_suffering(rule, depth))])

    def _of_suffering(self, rule: Trauma, depth: int) -> Aftereffects:
        if not body.can_be_struck(self._victim.scene, self._victim.who, rule):
            return self._of_result(rule, rule.always, depth, can_wound=False)
        saves = _chance_of(trauma.save_check(self._victim, rule))
        success = self._of_result(rule, rule.success, depth)
        failure = self._of_result(rule, rule.failure, depth)
        return both(self._of_result(rule, rule.always, depth), one_of([(saves, success), (1 - saves, failure)]))

    def _of_result(self, rule: Trauma, result: TraumaResult, depth: int, can_wound: bool = True) -> Aftereffects:
        fate = FATE_OF_RESULT[result.fate]
        wounds = can_wound and result.leaves_wound
        gained = frozenset(result.effects + rule.holds if wounds else result.effects)
        influences: list[Influence] = [self._content.row(Condition, id) for id in gained]
        if wounds:
            influences.append(rule)
        if fate is Fate.NONE and any("out" in each.flags and not self._victim.ignores(each) for each in influences):
            fate = Fate.OUT
        found: Aftereffects = {Aftereffect(fate, conditions=gained): 1.0}
        if result.damage:
            found = both(found, _of_damage(result.damage, lambda rolled: max(rolled, 0)))
        if "second-hit" in result.does:
            found = both(found, _of_damage(self._plan.damage_text, self._second_hit_damage))
        if result.then:
            found = both(found, self._of_row(self._content.row(Trauma, result.then), depth + 1))
        if result.then_table:
            found = both(found, self._of_table(result.then_table, result.then_dice, depth + 1))
        return found

    def _second_hit_damage(self, rolled: int) -> int:
        return landing.damage_taken(self._victim, mishaps.stray_damage(rolled), self._plan.weapon.type)


def _chance_of(check: Check | None) -> float:
    return check.chance if check else 0.0


def _of_damage(dice: str, damage_of: Callable[[int], int]) -> Aftereffects:
    return {Aftereffect(damage=amount): chance for amount, chance in map_totals(dice_chances(dice), damage_of).items()}
