"""Dimeritium near a caster, or touching one."""

from tracker.games.witcher.harm import conditions, consequences
from tracker.games.witcher.harm.fumbles import row_for
from tracker.games.witcher.rows.fumbles import Mishap
from tracker.games.witcher.sheet import checks
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.rules.arguments import Who

_NEAR = "near-dimeritium"
_TOUCHING = "touching-dimeritium"


class DimeritiumArguments(Who):
    units: int | None = None


def expose(scene: WitcherScene, args: DimeritiumArguments) -> None:
    """With no number of units, the metal touches. With 0, it is gone."""
    for who in scene.one_by_one(scene.many(args.who)):
        for id in (_NEAR, _TOUCHING):
            conditions.end(scene, who, id, "")
        if args.units is None:
            _touch(scene, who)
        elif args.units and who.creature == "witcher":
            scene.say("note", f"{who.name} is a witcher: only dimeritium's touch matters", target=who)
        elif args.units:
            conditions.give(scene, who, _NEAR, amount=args.units)
        else:
            scene.say("note", f"No dimeritium is near {who.name}", target=who)


def _touch(scene: WitcherScene, who: Fighter) -> None:
    conditions.give(scene, who, _TOUCHING)
    rolled = checks.total(scene, checks.skill_roll(scene, who, "endurance")).total
    row = row_for(scene.content.all(Mishap).values(), "dimeritium", max(rolled, 1))
    scene.say("check", f"{who.name}, Endurance {rolled}: {row.title}", row.text, actor=who, totals=[rolled])
    consequences.apply(scene, who, row.results)
