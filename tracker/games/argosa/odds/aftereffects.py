"""What a Nat 19 can do to its target at once, and the chance of each: read from the rows that the real one applies."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.dice.chances import thrown
from tracker.games.argosa.attack.plan import Plan
from tracker.games.argosa.attack.trauma import may_save, may_shrug_off
from tracker.games.argosa.harm import landing
from tracker.games.argosa.rows.trauma import Result, Trauma, rows_by_roll, table_dice, tables
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.profile import Profile

_DEEPEST = 3  # rows that lead to rows
_FATES = ("", "fled", "out", "zero", "dead")  # each outweighs those before it


class Aftereffect(NamedTuple):
    fate: str = ""
    damage: int = 0
    conditions: frozenset[str] = frozenset()


Aftereffects = Mapping[Aftereffect, float]
NOTHING: Aftereffects = {Aftereffect(): 1.0}


def mixed(parts: Iterable[tuple[float, Aftereffects]]) -> Aftereffects:
    total: defaultdict[Aftereffect, float] = defaultdict(float)
    for share, part in parts:
        for each, chance in part.items() if share else ():
            total[each] += share * chance
    return total


def both(first: Aftereffects, second: Aftereffects) -> Aftereffects:
    return mixed(
        (
            share * chance,
            {Aftereffect(max(a.fate, b.fate, key=_FATES.index), a.damage + b.damage, a.conditions | b.conditions): 1.0},
        )
        for a, share in first.items()
        for b, chance in second.items()
    )


class Traumas:
    """Of one attack on one target."""

    def __init__(self, plan: Plan, victim: Profile) -> None:
        self._plan, self._victim, self._content = plan, victim, victim.scene.content

    def of_nat19(self, instead: bool) -> Aftereffects:
        weapon, row = self._plan.weapon, self._plan.weapon.special
        if weapon.instead and (instead or not (self._plan.table or row)):
            row = weapon.instead[0]
        return self._of_row(self._content.row(Trauma, row), 0) if row else self.of_the_weapons_table()

    def of_the_weapons_table(self) -> Aftereffects:
        return self._of_table(self._plan.table, self._plan.weapon.die, 0)

    def _of_table(self, table: str, die: str, depth: int) -> Aftereffects:
        known, rows = tables(self._content), rows_by_roll(self._content, table)
        if table not in known:
            return NOTHING
        rolls = thrown(die or table_dice(self._content, known[table]))
        rolled = [(chance, rows.get(min(max(roll, min(rows)), max(rows)))) for roll, chance in rolls.items()]
        fitting = [(chance, rule) for chance, rule in rolled if rule and self._fits(rule)]
        whole = sum(chance for chance, _ in fitting)
        return mixed((chance / whole, self._of_row(rule, depth)) for chance, rule in fitting) or NOTHING

    def _fits(self, rule: Trauma) -> bool:
        return not rule.needs or rule.otherwise == "nothing" or (rule.item == "magic" and bool(self._victim.who.magic))

    def _of_row(self, rule: Trauma, depth: int) -> Aftereffects:
        victim = self._victim
        if depth > _DEEPEST or victim.is_immune(rule.nature, rule.id):
            return NOTHING
        shrugs = (
            checks.luck_check(victim, "plain").chance
            if not depth and may_shrug_off(victim.scene, victim.who, rule)
            else 0.0
        )
        how = checks.Circumstances(disadv=rule.save_disadv)
        saves = (
            checks.luck_check(victim, rule.save, how).chance
            if rule.save and may_save(victim.scene, victim.who, rule)
            else 0.0
        )
        outcomes = ((saves, rule.success), (1 - saves, rule.failure))
        after_the_save = mixed((chance, self._of_result(rule, result, depth)) for chance, result in outcomes)
        return mixed([(shrugs, NOTHING), (1 - shrugs, both(self._of_result(rule, rule.always, depth), after_the_save))])

    def _of_result(self, rule: Trauma, result: Result, depth: int) -> Aftereffects:
        fate = result.fate or ("out" if result.wounds and "out" in rule.flags else "")
        found: Aftereffects = {Aftereffect(fate, conditions=frozenset(result.effects)): 1.0}
        if result.damage:
            found = both(found, _damage((max(n, 0), chance) for n, chance in thrown(result.damage).items()))
        if "second-hit" in result.does:
            rolls, kind = thrown(self._plan.damage_text), self._plan.weapon.type
            found = both(
                found, _damage((landing.damage_taken(self._victim, max(n, 1), kind), p) for n, p in rolls.items())
            )
        if result.then:
            found = both(found, self._of_row(self._content.row(Trauma, result.then), depth + 1))
        if result.then_table:
            found = both(found, self._of_table(result.then_table, result.then_dice, depth + 1))
        return found


def _damage(amounts: Iterable[tuple[int, float]]) -> Aftereffects:
    return mixed((chance, {Aftereffect(damage=amount): 1.0}) for amount, chance in amounts)
