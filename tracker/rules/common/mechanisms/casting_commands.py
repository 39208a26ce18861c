"""`drop`, `enter` and `leave`."""

from typing import Any

from tracker.errors import Refusal
from tracker.model.casting import Casting
from tracker.model.combatant import Combatant
from tracker.rules.arguments import Who
from tracker.rules.common.mechanisms import castings
from tracker.rules.ruleset import Option, Scene
from tracker.text import listed, spaced


class CastingArguments(Who):
    spell: str = ""


def kept_up(scene: Scene[Any], args: Who) -> list[Option]:
    held = [casting for who in scene.many(args.who) for casting in who.castings]
    return list({each.id: Option(each.id, each.name, castings.terms_text(scene, each)) for each in held}.values())


def areas(scene: Scene[Any], args: Who) -> list[Option]:
    """An area is named by its spell. If several casters have the same one, each can also be named with its caster."""
    found = [(caster, casting) for caster, casting in castings.in_play(scene) if casting.area]
    options = {casting.id: Option(casting.id, casting.name, f"{caster.name}'s") for caster, casting in found}
    for caster, casting in found:
        if len({who.id for who, each in found if each.id == casting.id}) > 1:
            options[casting.key] = Option(casting.key, f"{caster.name}'s {casting.name}")
    return list(options.values())


def _areas_named(scene: Scene[Any], name: str) -> list[tuple[Combatant, Casting]]:
    found = [(caster, each) for caster, each in castings.in_play(scene) if each.area and name in (each.id, each.key)]
    if not found:
        raise Refusal(f"There is no area of {spaced(name)} in the fight.")
    return found


def drop(scene: Scene[Any], args: CastingArguments) -> None:
    casters = scene.many(args.who)
    dropped = [casting for who in casters for casting in who.castings if args.spell in ("", casting.id)]
    if not dropped:
        raise Refusal(f"No {spaced(args.spell) or 'casting'} is kept up by {listed(who.name for who in casters)}.")
    for casting in dropped:
        castings.end(scene, casting.key, "dropped")


def enter(scene: Scene[Any], args: CastingArguments) -> None:
    caster, casting = _areas_named(scene, args.spell)[-1]
    for who in scene.one_by_one(scene.many(args.who)):
        if who.id in casting.under:
            scene.warn(f"{who.name} was inside {casting.name} already", who)
        scene.say("note", f"{who.name} enters {casting.name}", actor=who, others=[caster], told=True)
        castings.take_under(scene, casting.key, who)
        if "entry" in casting.strikes:
            castings.land(scene, scene.now(caster), casting, who)


def leave(scene: Scene[Any], args: CastingArguments) -> None:
    found = _areas_named(scene, args.spell)
    casters, named = [caster for caster, _ in found], [casting for _, casting in found]
    inside = [who for who in scene.many(args.who) if any(who.id in casting.under for casting in named)]
    if not inside:
        raise Refusal(f"{named[0].name} does not have {listed(who.name for who in scene.many(args.who))} inside.")
    for who in scene.one_by_one(inside):
        scene.say("note", f"{who.name} leaves {named[0].name}", actor=who, others=casters, told=True)
        for casting in named:
            castings.release(scene, casting.key, who, "")
