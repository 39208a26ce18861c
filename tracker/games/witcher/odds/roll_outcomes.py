"""What one blow's attack and defense rolls can come to: a miss, a fumble, a hit, or each level of critical."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.games.witcher.attack import guards
from tracker.games.witcher.attack.action import reason_to_stop
from tracker.games.witcher.attack.guards import Guard
from tracker.games.witcher.attack.plan import attack_roll, is_hit
from tracker.games.witcher.harm import conditions, fumbles
from tracker.games.witcher.harm.criticals import level_for
from tracker.games.witcher.odds.blow_odds import BlowOdds
from tracker.games.witcher.odds.contests import Contest, fumbled_failures, reaches
from tracker.games.witcher.rows.fumbles import Fumble
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.sheet.profile import Profile


class RollOutcome(NamedTuple):
    chance: float
    hits: bool = False
    level: Level | None = None
    # This is the id of a fumble that hinders the attacker's next blow.
    fumble: str = ""
    # The roll lands this many more times, each at a random location.
    further_hits: int = 0


class RollOdds:
    def __init__(self, blow_odds: BlowOdds, follows_fumbles: bool) -> None:
        self._blow_odds, self._follows_fumbles = blow_odds, follows_fumbles
        self._known: dict[Contest, list[RollOutcome]] = {}
        content = blow_odds.scene.content
        self._least_margin = 0 if is_hit(blow_odds.scene, 0, blow_odds.weapon) else 1
        levels = content.all(Level).values() if blow_odds.plan.scores_criticals(blow_odds.weapon) else ()
        ammo = blow_odds.plan.ammo
        splitting = range(1, ammo.hits_by_margin + 1) if ammo else ()
        margins = sorted({self._least_margin, *splitting, *(level.margin for level in levels)}, reverse=True)
        self._margins = [(margin, level_for(content, margin) if levels else None) for margin in margins]

    def outcomes(self, victim: Profile) -> tuple[Guard, list[RollOutcome]]:
        """The victim's guard, and each way that the rolls can go. There is none if the blow cannot be struck."""
        blow_odds, scene = self._blow_odds, victim.scene
        who = scene.now(blow_odds.who)
        guard = guards.guard_or_dodge(scene, victim.who, blow_odds.plan.defense, blow_odds.plan.threat)
        if not blow_odds.is_first and reason_to_stop(scene, blow_odds.who, blow_odds.weapon, victim.who):
            return guard, []
        bonus = attack_roll(Profile(scene, who), victim, blow_odds.plan, blow_odds.weapon, blow_odds.aimed).bonus
        contest = Contest.of(scene, bonus, guard.roll.bonus if guard.roll else guard.dc, guard.roll is not None)
        contest = contest._replace(turned=conditions.missile_must_beat(scene, victim.who, blow_odds.weapon.missile))
        if contest not in self._known:
            self._known[contest] = self._of_contest(contest)
        return guard, self._known[contest]

    def _of_contest(self, contest: Contest) -> list[RollOutcome]:
        outcomes, better = [], 0.0
        for margin, level in self._margins:
            further_hits = self._blow_odds.plan.hits_at(margin) - 1
            outcomes.append(RollOutcome(reaches(contest, margin) - better, True, level, further_hits=further_hits))
            better = reaches(contest, margin)
        if self._follows_fumbles:
            outcomes += self._fumbles(contest)
        return [*outcomes, RollOutcome(1 - sum(each.chance for each in outcomes))]

    def _fumbles(self, contest: Contest) -> Iterator[RollOutcome]:
        table = fumbles.attack_table(self._blow_odds.weapon)
        chances: defaultdict[str, float] = defaultdict(float)
        rows = [row for row in self._blow_odds.scene.content.all(Fumble).values() if row.table == table]
        for die, chance in fumbled_failures(contest, self._least_margin).items():
            row = fumbles.row_for(rows, table, die)
            if any(result.effect or result.weapon for result in row.results):
                chances[row.id] += chance
        return (RollOutcome(chance, fumble=id) for id, chance in chances.items())
