"""What a fighter's race, school and abilities give it."""

from collections.abc import Iterator, Mapping

from tracker.games.witcher.rows.basics import Skill
from tracker.games.witcher.rows.consequences import Ability, EffectRule, Influence
from tracker.games.witcher.rows.people import Background, Race, School
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.light import scene_light
from tracker.rules.common.effects import rows_on
from tracker.rules.draft import depends_only_on
from tracker.rules.hooks import Source


def backgrounds(scene: WitcherScene, who: Fighter) -> Iterator[Background]:
    if who.race:
        yield scene.content.row(Race, who.race)
    if who.school:
        yield scene.content.row(School, who.school)


@depends_only_on("race", "school", "ranks", "skills")
def ranks_of(scene: WitcherScene, who: Fighter) -> Mapping[str, int]:
    """Each ability that the fighter has: those that it lists, its defining skills, and those of its race and school."""
    ranks = dict(who.ranks)
    abilities = scene.content.ids(Ability)
    for id, rank in who.skills.items():
        if id in abilities and rank > 0 and scene.content.row(Skill, id).is_ability:
            ranks[id] = rank
    for background in backgrounds(scene, who):
        for id in background.grants:
            ranks.setdefault(id, 1)
    return ranks


def has(scene: WitcherScene, who: Fighter, talent: str) -> bool:
    """Whether the fighter has the ability that a strike or a defense needs. One that needs none is open to all."""
    return not talent or talent in ranks_of(scene, who)


def sources_of_talents(scene: WitcherScene, who: Fighter) -> Iterator[Source[Influence]]:
    if who.race or who.school:
        yield from map(Source, backgrounds(scene, who))
    for id, rank in ranks_of(scene, who).items():
        ability = scene.content.row(Ability, id)
        yield Source(ability, rank)
        if rank == ability.bonus_rank:
            yield Source(Influence(id=f"{id}-bonus", name=ability.title, modifiers=ability.rank_bonus))
        if is_in_force(scene, who, ability):
            yield Source(scene.content.row(EffectRule, ability.implies), rank)


def is_in_force(scene: WitcherScene, who: Fighter, ability: Ability) -> bool:
    """Whether the effect that the ability implies counts now. If the GM has given it too, it counts only once."""
    if not ability.implies or who.effect(ability.implies):
        return False
    if ability.while_effect and not _bears(scene, who, ability.while_effect):
        return False
    light = scene_light(scene)
    if ability.while_light and not (light and light.id in ability.while_light):
        return False
    return not ability.while_led_by or _is_led(scene, who, ability.while_led_by)


def _bears(scene: WitcherScene, who: Fighter, effect: str) -> bool:
    """Whether it has this effect, or one that counts as it."""
    return any(effect in (rule.id, *rule.counts_as) for rule in rows_on(scene, who, EffectRule))


@depends_only_on("race", "school", "ranks", "skills")
def can_be_led(scene: WitcherScene, who: Fighter) -> bool:
    """Whether what its abilities give it depends on who else is in the fight."""
    return any(scene.content.row(Ability, id).while_led_by for id in ranks_of(scene, who))


def _is_led(scene: WitcherScene, who: Fighter, leadership: str) -> bool:
    leaders = (each for each in scene.combatants if leadership in each.ranks and not each.gone)
    return any(each.side == who.side and each.creature == who.creature for each in leaders)
