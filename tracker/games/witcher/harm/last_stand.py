"""Fighting on at no hit points, by a talent such as Tough As Nails."""

from tracker.games.witcher.harm import conditions
from tracker.games.witcher.rows.consequences import Ability
from tracker.games.witcher.sheet import checks, sources
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.talents import ranks_of

_FIGHTING_ON = "fighting-on"
_DC_FOR_EACH_HP_BELOW_0 = 2


def talent_of(scene: WitcherScene, who: Fighter) -> Ability | None:
    abilities = (scene.content.row(Ability, id) for id in ranks_of(scene, who))
    return next((each for each in abilities if each.defies_death), None)


def is_fighting_on(scene: WitcherScene, who: Fighter) -> bool:
    return bool(sources.effects_with_flag(scene, who, "fights-on"))


def try_to_fight_on(scene: WitcherScene, who: Fighter) -> None:
    """Roll for one whom damage has just left dying. It rolls as one who is only wounded."""
    who = scene.now(who)
    talent = talent_of(scene, who)
    if talent is None:
        return
    scene.update(who, state="up")
    passed = checks.beats(scene, who, talent.id, -_DC_FOR_EACH_HP_BELOW_0 * who.hp, talent.title)
    scene.update(who, state=who.state)
    if not passed:
        stop_fighting_on(scene, who)
    elif not is_fighting_on(scene, who):
        conditions.give(scene, who, _FIGHTING_ON)


def stop_fighting_on(scene: WitcherScene, who: Fighter) -> None:
    conditions.end_effects_with_flag(scene, who, "fights-on")
