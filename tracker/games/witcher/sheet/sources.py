"""Everything that gives a fighter modifiers, flags, immunities or triggers. A new kind of source is added here."""

from functools import cache

from tracker.games.witcher.rows.consequences import Ability, Consequence, EffectRule, Influence, Trigger
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.light import light_suffered
from tracker.rules.common.effects import with_rows
from tracker.rules.hooks import Source


def sources_of(scene: WitcherScene, who: Fighter) -> list[Source[Influence]]:
    """Wounds and the weight of gear are not among them. They go by limb and by load, so `Profile` adds them."""
    sources: list[Source[Influence]] = []
    if who.regeneration:
        sources.append(Source(_regeneration(who.regeneration, who.regenerates_under)))
    if who.triggers:
        sources.append(Source(Influence(id="nature", triggers=who.triggers)))
    if who.ranks:
        sources += [Source(scene.content.row(Ability, id), rank) for id, rank in who.ranks.items()]
    if who.effects:
        sources += [Source(rule, effect.amount, effect) for effect, rule in with_rows(scene, who, EffectRule)]
    if light := light_suffered(scene, sources):
        sources.append(Source(light))
    return sources


@cache
def _regeneration(points: int, under: int) -> Influence:
    heals = (Consequence(heal=str(points)),)
    trigger = Trigger(at="turn-opens", under=under, hurt=not under, is_regeneration=True, results=heals)
    return Influence(id="regeneration", triggers=(trigger,))
