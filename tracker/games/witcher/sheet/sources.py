"""Everything that gives a fighter modifiers, flags, immunities or triggers. A new kind of source is added here."""

from functools import cache

from tracker.games.witcher.rows.consequences import Consequence, EffectRule, Flag, Influence, Trigger
from tracker.games.witcher.rows.gear import OWN_TARGETS, Armor, Weapon
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.light import light_suffered
from tracker.games.witcher.sheet.talents import sources_of_talents
from tracker.model.combatant import Effect
from tracker.rules.common.effects import row_of, with_rows
from tracker.rules.hooks import Source


def sources_of(scene: WitcherScene, who: Fighter) -> list[Source[Influence]]:
    """Wounds and the weight of gear are not among them. They go by limb and by load, so `Profile` adds them."""
    sources: list[Source[Influence]] = []
    if who.triggers:
        sources.append(Source(Influence(id="nature", triggers=who.triggers)))
    sources += sources_of_talents(scene, who)
    for weapon in who.weapons:
        if weapon.modifiers and weapon.is_in_hand:
            sources.append(_of_gear(weapon, OWN_TARGETS))
    for piece in who.armor:
        if piece.modifiers:
            sources.append(_of_gear(piece))
    for effect, rule in with_rows(scene, who, EffectRule):
        sources.append(Source(rule, effect.amount, effect))
    if light := light_suffered(scene, sources):
        sources.append(Source(light))
    if points := _regeneration_points(who, sources):
        sources.insert(0, Source(_regeneration(points, who.regenerates_under)))
    return sources


def regeneration(scene: WitcherScene, who: Fighter) -> int:
    """The hit points that it regains in a round, as things stand."""
    return _regeneration_points(who, sources_of(scene, who))


def _regeneration_points(who: Fighter, sources: list[Source[Influence]]) -> int:
    return max(who.regeneration + total_on("regeneration", sources), 0)


def total_on(target: str, sources: list[Source[Influence]]) -> int:
    """What these sources add to the target."""
    total = 0
    for source in sources:
        if target in source.row.modifiers:
            total += source.modifier(target).add
    return total


def _of_gear(piece: Weapon | Armor, left_out: tuple[str, ...] = ()) -> Source[Influence]:
    modifiers = {target: written for target, written in piece.modifiers.items() if target not in left_out}
    return Source(Influence(id=piece.id, name=piece.name, modifiers=modifiers))


@cache
def _regeneration(points: int, under: int) -> Influence:
    heals = (Consequence(heal=str(points)),)
    trigger = Trigger(at="turn-opens", under=under, hurt=not under, is_regeneration=True, results=heals)
    return Influence(id="regeneration", triggers=(trigger,))


def effects_with_flag(scene: WitcherScene, who: Fighter, flag: Flag) -> list[Effect]:
    """The combatant's effects that have this flag."""
    flagged = []
    for effect in scene.now(who).effects:
        rule = row_of(scene, effect, EffectRule)
        if rule and flag in rule.flags:
            flagged.append(effect)
    return flagged
