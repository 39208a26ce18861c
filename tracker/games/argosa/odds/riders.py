"""What a hit's own consequences, such as a poison, can do to its target at once, and the chance of each.

`attack/consequences.py` applies them. This file weighs each branch where that one rolls.
"""

from collections.abc import Iterator, Sequence

from tracker.dice.chances import dice_chances, map_totals
from tracker.games.argosa.attack import consequences
from tracker.games.argosa.harm import landing
from tracker.games.argosa.odds.aftereffects import (
    FATE_OF_RESULT,
    NOTHING,
    Aftereffect,
    Aftereffects,
    Fate,
    TraumaOdds,
    both,
    one_of,
)
from tracker.games.argosa.rows.basics import Condition, Consequence
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks


class HitOdds(TraumaOdds):
    """The aftereffects of everything that one attack's hit brings with it."""

    def of_hit(self, is_nat19: bool) -> Aftereffects:
        followed = [each for each in self._plan.weapon.results_of_hit(is_nat19) if is_followed(each)]
        riders = self._of_results(followed, last_save="")
        return both(self.of_nat19(), riders) if is_nat19 else riders

    def possible_rows(self) -> list[Trauma]:
        self.of_hit(is_nat19=True)
        return super().possible_rows()

    def _of_results(self, results: Sequence[Consequence], last_save: str) -> Aftereffects:
        if not results:
            return NOTHING
        branches = self._branches(results[0], last_save)
        return one_of((share, both(now, self._of_results(results[1:], save))) for share, now, save in branches if share)

    def _branches(self, result: Consequence, last_save: str) -> Iterator[tuple[float, Aftereffects, str]]:
        """Each way that it can go: the chance, what befalls the target, and how the last save has then gone."""
        applies = result.if_save in ("", last_save) and not self._victim.is_immune(result.nature)
        happens = result.chance / 100 if applies else 0.0
        yield 1 - happens, NOTHING, last_save
        if not (result.save or result.check):
            yield happens, self._of_whole(result), last_save
            return
        passes = self._chance_to_avoid(result)
        yield happens * passes, self._of_damage(result, is_halved=True) if result.half else NOTHING, "passed"
        yield happens * (1 - passes), self._of_whole(result), "failed"

    def _chance_to_avoid(self, result: Consequence) -> float:
        if result.save:
            return consequences.luck_save_against(self._victim, result).chance
        if result.check is None or result.check in self._victim.who.lacks:
            return 1.0
        return checks.attribute_check(self._victim, result.check, consequences.threats_of(self._victim, result)).chance

    def _of_whole(self, result: Consequence) -> Aftereffects:
        fate, gained = FATE_OF_RESULT[result.fate], frozenset([result.effect] if result.effect else [])
        if result.effect and fate is Fate.NONE:
            condition = self._content.row(Condition, result.effect)
            if "out" in condition.flags and not self._victim.ignores(condition):
                fate = Fate.OUT
        found = both({Aftereffect(fate, conditions=gained): 1.0}, self._of_damage(result, is_halved=False))
        if result.trauma:
            found = both(found, self._of_row(self._content.row(Trauma, result.trauma), depth=0))
        return both(found, self._of_table(result.table, result.table_dice, depth=0))

    def _of_damage(self, result: Consequence, is_halved: bool) -> Aftereffects:
        def taken(rolled: int) -> int:
            amount = consequences.halved(max(rolled, 0)) if is_halved else max(rolled, 0)
            return landing.damage_taken(self._victim, amount, result.type)

        amounts = map_totals(dice_chances(result.damage), taken)
        return {Aftereffect(damage=amount): chance for amount, chance in amounts.items()}


def is_followed(result: Consequence) -> bool:
    """Whether the odds weigh it. They name any other as left out."""
    depends_on_more = result.when or result.if_roll or result.most_hd or result.if_save == "terrible"
    if result.spell or result.mishap or result.explodes:
        return False
    return not (depends_on_more or result.on or result.contest or result.heal or "{" in result.damage)
