"""What a spell does once it works, whether it was cast or has burst out of a mishap."""

from collections.abc import Sequence

from tracker.dice.asks import Choice, Roll
from tracker.games.argosa.attack import sparing
from tracker.games.argosa.rows.basics import Consequence
from tracker.games.argosa.rows.magic import Spell, Variant
from tracker.games.argosa.sheet import checks, spellcraft
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.casting import Casting
from tracker.rules.common.mechanisms import castings
from tracker.rules.hooks import Origin
from tracker.text import slug


def origin_of(caster: Fighter, spell: Spell, is_great: bool = False) -> Origin:
    level = spellcraft.caster_level(caster)
    return Origin(caster, spell.title, {"level": level, "rank": level}, is_great=is_great, is_magic=True, rolled={})


def pick_variant(scene: ArgosaScene, spell: Spell, is_great: bool = False) -> Variant | None:
    if not spell.variants:
        return None
    if spell.rolled and not is_great:
        return roll_variant(scene, spell.title, spell.variants)
    by_word = {slug(each.name): each for each in spell.variants}
    return by_word[scene.choose(Choice("option", tuple(by_word), spell.title, next(iter(by_word))))]


def roll_variant(scene: ArgosaScene, title: str, variants: Sequence[Variant]) -> Variant:
    if len(variants) == 1:
        return variants[0]
    face = scene.roll(Roll("extra", f"1d{len(variants)}", f"{title}: which", bounded=True)).total
    variant = variants[face - 1]
    scene.say("note", f"{title} {face}: {variant.name}", totals=[face])
    return variant


def burst(scene: ArgosaScene, caster: Fighter, spell: Spell, target: Fighter) -> None:
    """The spell works as on a plain success, with no check and at no cost to its caster."""
    scene.say("action", f"{spell.title} strikes {target.name}", spell.text, by=caster, target=target, told=True)
    take_effect(scene, spell, [target], origin_of(caster, spell), pick_variant(scene, spell), is_burst=True)


def take_effect(
    scene: ArgosaScene,
    spell: Spell,
    targets: Sequence[Fighter],
    origin: Origin,
    variant: Variant | None,
    is_burst: bool = False,
) -> None:
    assert origin.user is not None
    caster = scene.now(origin.user)
    lasting = (spell.great_lasting if origin.is_great else None) or spell.lasting
    if lasting:
        is_personal = castings.is_personal(spell.range, lasting, caster, targets)
        begun = castings.begin(scene, caster, spell, lasting, origin, personal=is_personal)
        origin = origin._replace(casting=begun.key)
    results = (*spell.results, *(variant.results if variant else ()))
    gives_something = any(result.kept or result.summons for result in results)
    for target in scene.one_by_one(targets):
        if _land(scene, spell, results, target, origin) and not is_burst:
            scene.count_for_odds("hold", target)
        if spell.is_area or not gives_something or _bears(scene, target, origin.casting):
            castings.take_under(scene, origin.casting, target)
    if not is_burst:
        if not targets:
            scene.count_for_odds("hold", caster)
        with scene.occasion("caster", caster):
            scene.rules.mechanisms.apply(scene, caster, spell.on_caster, origin)
        if _bears(scene, caster, origin.casting):
            castings.take_under(scene, origin.casting, caster)
    casting = castings.with_key(scene, origin.casting)
    if casting and targets and gives_something and not (casting.has_given or casting.area):
        castings.end(scene, casting.key, "it took no effect")
    elif spell.left:
        scene.remind(f"{spell.title}: {spell.left}", caster)


def _bears(scene: ArgosaScene, who: Fighter, key: str) -> bool:
    return any(key in effect.kept_by for effect in scene.now(who).effects)


def land_again(scene: ArgosaScene, caster: Fighter, casting: Casting, target: Fighter) -> None:
    spell = scene.content.row(Spell, casting.id)
    origin = origin_of(caster, spell, casting.is_great)._replace(casting=casting.key)
    _land(scene, spell, spell.results, target, origin)


def _land(scene: ArgosaScene, spell: Spell, results: Sequence[Consequence], target: Fighter, origin: Origin) -> bool:
    """Say whether the spell took hold."""
    if not results or target.gone:
        return not target.gone
    if not can_touch(scene, spell, results, target, origin):
        sparing.say_unaffected(scene, target, spell.title)
    elif spell.aim in ("self", "friend") or not _resists(scene, target, spell, results):
        return scene.rules.mechanisms.apply(scene, target, results, origin)
    return False


def can_touch(
    scene: ArgosaScene, spell: Spell, results: Sequence[Consequence], target: Fighter, origin: Origin
) -> bool:
    if Profile(scene, scene.now(target)).is_immune(spell.id):
        return False
    # What follows from a save needs an earlier result to call for that save.
    return any(not sparing.is_spared(scene, target, each, origin) for each in results if not each.if_save)


def _resists(scene: ArgosaScene, target: Fighter, spell: Spell, results: Sequence[Consequence]) -> bool:
    """Magic resistance comes first. A Heavy or a Boss may then save against a spell that allows no save."""
    resisted = scene.chance(target.magic_resistance, f"{target.name}'s magic resistance")
    if not resisted and target.rank and not any(result.save for result in results):
        resisted = checks.luck_save(scene, target, "plain", f"a {target.rank.title()} may cancel it")
    if resisted:
        scene.say("state", f"{target.name} resists {spell.title}", target=target, told=True, brief="resists")
    return resisted
