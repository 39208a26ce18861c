"""The cost and the roll of a talent or a monster's power."""

from collections.abc import Sequence

from tracker.dice.asks import Bonus
from tracker.games.witcher.harm import acting, vitals
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import Casting
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Attempt, Origin, Source

_TIMES_THE_STAT = 3


def attempt(
    scene: WitcherScene, who: Fighter, ability: Source[Ability], targets: Sequence[Fighter], mod: int
) -> Attempt | None:
    """One roll serves every target."""
    row = ability.row
    if row.takes != "nothing":
        acting.note_action(scene, who)
    if row.takes == "turn":
        acting.spend_whole_turn(scene, who)
    vitals.spend_stamina(scene, who, row.sta, row.title)
    if row.stat is None:
        return Attempt({each.id: 0 for each in targets})

    bonuses = [Bonus(row.title, ability.amount), Bonus("mod", mod)]
    roll = checks.skill_roll(scene, who, row.stat, bonuses)._replace(purpose=f"{who.name}'s {row.title}")
    total = checks.total(scene, roll).total
    margins = {}
    for target in scene.one_by_one(targets or [who], "against"):
        needed = _number_to_beat(scene, who, ability, target)
        verdict = f"{total} v {needed}, {'works' if total > needed else 'fails'}"
        scene.say("check", f"{row.title} on {target.name}: {verdict}", target=target, totals=[total], brief=verdict)
        if total > needed:
            margins[target.id] = min(total - needed, row.most_margin or total - needed)
    return Attempt(margins, total) if margins else None


def _number_to_beat(scene: WitcherScene, who: Fighter, ability: Source[Ability], target: Fighter) -> int:
    row = ability.row
    if row.against:
        return checks.total(scene, checks.skill_roll(scene, target, row.against, name="defense")).total
    if row.dc_stat:
        return _TIMES_THE_STAT * Profile(scene, target)[row.dc_stat]
    return numbers.roll(scene, row.dc, Origin(who, numbers={"rank": ability.amount}), who, "DC")


def resists_again(scene: WitcherScene, kept: Casting, target: Fighter) -> bool:
    """A tie goes to the target, as it did at first."""
    skill = scene.content.row(Ability, kept.id).against
    return bool(skill) and checks.beats(scene, target, skill, kept.total - 1, f"resisting {kept.name}")
