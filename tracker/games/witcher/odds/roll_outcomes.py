"""What one blow's attack and defense rolls can come to: a miss, a fumble, a hit, or each level of critical."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.games.witcher.attack import defense
from tracker.games.witcher.attack.defense import Guard
from tracker.games.witcher.attack.plan import attack_roll, is_hit
from tracker.games.witcher.harm import fumbles
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.odds.contests import Contest, fumbled_failures, reaches
from tracker.games.witcher.odds.landings import Swing
from tracker.games.witcher.rows.consequences import Fumble
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet.profile import Profile


class Verdict(NamedTuple):
    chance: float
    hits: bool = False
    level: Level | None = None
    fumble: str = ""  # a row that hinders the attacker's next blow


class Judge:
    def __init__(self, swing: Swing, follows_fumbles: bool) -> None:
        self._swing, self._follows_fumbles = swing, follows_fumbles
        self._known: dict[Contest, list[Verdict]] = {}
        content = swing.scene.content
        self._least = 0 if is_hit(swing.scene, 0, swing.weapon) else 1
        levels = content.all(Level).values() if swing.plan.scores_criticals(swing.weapon) else ()
        margins = sorted({self._least, *(level.margin for level in levels)}, reverse=True)
        self._margins = [(margin, level_for(content, margin) if levels else None) for margin in margins]

    def verdicts(self, victim: Profile) -> tuple[Guard, list[Verdict]]:
        """There are none if the attacker's weapon has become stuck."""
        swing, scene = self._swing, victim.scene
        who = scene.now(swing.who)
        guard = defense.guard_or_dodge(scene, victim.who, swing.plan.defense, swing.plan.threat)
        held, at_first = who.weapon(swing.weapon.id), swing.who.weapon(swing.weapon.id)
        if held and at_first and held.trouble != at_first.trouble:
            return guard, []
        bonus = attack_roll(Profile(scene, who), victim, swing.plan, swing.weapon, swing.aimed).bonus
        contest = Contest.of(scene, bonus, guard.roll.bonus if guard.roll else guard.dc, guard.roll is not None)
        if contest not in self._known:
            self._known[contest] = self._of_contest(contest)
        return guard, self._known[contest]

    def _of_contest(self, contest: Contest) -> list[Verdict]:
        verdicts, better = [], 0.0
        for margin, level in self._margins:
            verdicts.append(Verdict(reaches(contest, margin) - better, True, level))
            better = reaches(contest, margin)
        verdicts += self._fumbles(contest) if self._follows_fumbles else ()
        return [*verdicts, Verdict(1 - sum(each.chance for each in verdicts))]

    def _fumbles(self, contest: Contest) -> Iterator[Verdict]:
        table, chances = fumbles.attack_table(self._swing.weapon), defaultdict[str, float](float)
        rows = [row for row in self._swing.scene.content.all(Fumble).values() if row.table == table]
        for die, chance in fumbled_failures(contest, self._least).items():
            row = fumbles.row_for(rows, table, die)
            if any(result.effect or result.weapon for result in row.results):
                chances[row.id] += chance
        return (Verdict(chance, fumble=id) for id, chance in chances.items())
