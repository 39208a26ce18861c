"""Lasting castings: beginning one, keeping it up, its area, and ending it with all that it gave."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from attrs import evolve

from tracker.model.casting import Casting
from tracker.model.combatant import Combatant, Side
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import numbers
from tracker.rules.content import Row
from tracker.rules.hooks import Origin
from tracker.rules.ruleset import Scene
from tracker.rules.shapes import Lasting

# Finding and changing the record


def in_play(scene: Scene[Any]) -> list[tuple[Combatant, Casting]]:
    """Every casting in the fight, with its caster."""
    return [(who, casting) for who in scene.with_castings for casting in who.castings]


def with_key(scene: Scene[Any], key: str) -> Casting | None:
    return next((casting for _, casting in in_play(scene) if casting.key == key), None)


def amend(scene: Scene[Any], key: str, **changes: Any) -> None:
    for caster, casting in in_play(scene):
        if casting.key == key:
            kept = tuple(evolve(each, **changes) if each is casting else each for each in caster.castings)
            scene.update(caster, castings=kept)


def origin_of(caster: Combatant, casting: Casting) -> Origin:
    known = {"cost": casting.cost, "total": casting.total, "rank": casting.rank}
    return Origin(caster, casting.name, known, casting.key, is_great=casting.is_great)


def terms_text(scene: Scene[Any], casting: Casting) -> str:
    time = "" if casting.rounds is None else effects.rounds_text(scene, casting.rounds)
    upkeep = f"upkeep {casting.upkeep}" if casting.upkeep else ""
    return ", ".join(filter(None, (time, upkeep))) or "until dropped"


# Beginning


def is_personal(spell_range: str, lasting: Lasting, caster: Combatant, targets: Sequence[Combatant]) -> bool:
    """Whether a spell works on its caster alone."""
    return spell_range.lower() == "self" and not lasting.area and all(each.id == caster.id for each in targets)


def begin(
    scene: Scene[Any],
    caster: Combatant,
    row: Row,
    lasting: Lasting,
    origin: Origin,
    way: str = "",
    personal: bool = False,
) -> Casting:
    """Start a casting with nobody under it. The origin's numbers give its `total`, `cost` and `rank`.

    It ends an earlier casting of its row if that has upkeep, or if both are `personal`.
    """
    for earlier in scene.now(caster).castings:
        both_are_personal = personal and set(earlier.under) <= {caster.id}
        if earlier.id == row.id and (earlier.upkeep or both_are_personal):
            end(scene, earlier.key, "cast again")
    taken = {casting.key for _, casting in in_play(scene)}
    keys = (f"{caster.id}-{row.id}-{number}" for number in count(1))
    casting = Casting(
        id=row.id,
        kind=row.KIND,
        name=row.title,
        way=way,
        key=next(key for key in keys if key not in taken),
        total=origin.numbers.get("total", 0),
        cost=origin.numbers.get("cost", 0),
        rank=origin.numbers.get("rank", 0),
        is_great=origin.is_great,
        upkeep=max(numbers.roll(scene, lasting.upkeep, origin, caster, "upkeep"), 1) if lasting.upkeep else 0,
        rounds=numbers.rounds_of(scene, lasting, origin, caster),
        began_in=scene.round if scene.head.running else 0,
        area=lasting.area,
        strikes=lasting.strikes,
        contested=lasting.contested,
        outlasts_caster=lasting.outlasts_caster and not lasting.upkeep,
    )
    scene.update(caster, castings=(*scene.now(caster).castings, casting))
    scene.say("effect", f"{caster.name} keeps up {row.title} ({terms_text(scene, casting)})", actor=caster)
    return casting


def take_under(scene: Scene[Any], key: str, who: Combatant) -> None:
    """Note one who is inside the area, or on whom the casting has just taken effect."""
    casting = with_key(scene, key)
    if casting:
        has_given = casting.has_given or any(key in effect.kept_by for effect in scene.now(who).effects)
        amend(scene, key, under=tuple(dict.fromkeys((*casting.under, who.id))), has_given=has_given)


def end_if_all_resisted(scene: Scene[Any], key: str, why: str = "it took no effect") -> None:
    """Call this once a casting has met all of its targets, or one has broken free."""
    casting = with_key(scene, key)
    if casting and not casting.area and not casting.under and "round" not in casting.strikes:
        end(scene, key, why)


def keep_summoned(scene: Scene[Any], newcomers: Sequence[Combatant], key: str) -> None:
    casting = with_key(scene, key)
    if casting:
        ids = [scene.update(who, is_summoned=True).id for who in newcomers]
        amend(scene, key, summoned=(*casting.summoned, *ids), has_given=True)


def change_side(scene: Scene[Any], who: Combatant, side: Side, key: str) -> None:
    """Put a combatant on a side. With no casting's key, that is for good."""
    who, casting = scene.now(who), with_key(scene, key)
    if who.side == side:
        return
    scene.update(who, side=side, own_side=who.true_side if casting else None)
    scene.say("state", f"{who.name} changes sides", target=who, told=True)
    if casting:
        amend(scene, key, turned=(*casting.turned, who.id), has_given=True)


# Keeping up


def open_turn(scene: Scene[Any], caster: Combatant) -> None:
    """As the caster's turn opens, each casting runs down, is paid for, and acts."""
    for begun in caster.castings:
        casting = with_key(scene, begun.key)
        if casting:
            with scene.occasion(casting.id, caster):
                _keep_up(scene, scene.now(caster), casting)


def close_round(scene: Scene[Any]) -> None:
    """A casting whose caster has no more turns runs down, and acts, as the round closes."""
    for caster in scene.with_castings:
        if caster.gone and caster.last_turn < scene.round:
            open_turn(scene, caster)


def _keep_up(scene: Scene[Any], caster: Combatant, casting: Casting) -> None:
    game = scene.rules.mechanisms
    if scene.round > max(casting.began_in, 1):
        run_down(scene, casting, 1)
    if not with_key(scene, casting.key):
        return
    if not game.pay_upkeep(scene, caster, casting):
        end(scene, casting.key, "it cannot be kept up")
        return
    if _has_lost_its_caster(casting, scene.now(caster)):
        # Paying the upkeep has brought it down.
        return
    under = [who for who in map(scene.find, casting.under) if who and not who.gone]
    for who in scene.one_by_one(under, "under"):
        if casting.contested and game.resists_casting(scene, caster, casting, who):
            release(scene, casting.key, who, "resisted")
            end_if_all_resisted(scene, casting.key, "it is resisted")
        elif "round" in casting.strikes:
            land(scene, scene.now(caster), casting, who)


def run_down(scene: Scene[Any], casting: Casting, rounds: int) -> None:
    if casting.rounds is None:
        return
    if casting.rounds <= rounds:
        end(scene, casting.key, "time is up")
    else:
        amend(scene, casting.key, rounds=casting.rounds - rounds)


def land(scene: Scene[Any], caster: Combatant, casting: Casting, who: Combatant) -> None:
    """Land the casting once more."""
    game = scene.rules.mechanisms
    if casting.kind == scene.viewer.ability_row.KIND:
        game.apply(
            scene, who, scene.content.row(scene.viewer.ability_row, casting.id).results, origin_of(caster, casting)
        )
    else:
        game.land_casting(scene, caster, casting, who)


# Ending


def release(scene: Scene[Any], key: str, who: Combatant, why: str) -> None:
    """Free one combatant from all that the casting gave it."""
    casting = with_key(scene, key)
    if casting:
        under, turned = (tuple(id for id in ids if id != who.id) for ids in (casting.under, casting.turned))
        amend(scene, key, under=under, turned=turned)
        if who.id in casting.turned:
            _return_to_own_side(scene, scene.now(who))
    for effect in scene.now(who).effects:
        if effect.kept_by == (key,):
            scene.rules.end_effect(scene, scene.now(who), effect.id, why)
        elif key in effect.kept_by:
            effects.put(scene, who, evolve(effect, kept_by=tuple(each for each in effect.kept_by if each != key)))


def _return_to_own_side(scene: Scene[Any], who: Combatant) -> None:
    scene.update(who, side=who.true_side, own_side=None)
    if not who.gone:
        scene.say("state", f"{who.name} is back on its own side", target=who, told=True)


def end(scene: Scene[Any], key: str, why: str) -> None:
    for caster, casting in in_play(scene):
        if casting.key != key:
            continue
        scene.say("effect", f"{caster.name}'s {casting.name} ends ({why})", actor=caster, told=True)
        for who in scene.combatants:
            if _holds(casting, who):
                with scene.occasion("release", who):
                    release(scene, key, who, "")
        scene.update(caster, castings=tuple(each for each in scene.now(caster).castings if each.key != key))
        for who in scene.combatants:
            if who.id in casting.summoned and not who.gone:
                _send_away(scene, who)


def end_all(scene: Scene[Any], caster: Combatant, why: str) -> None:
    for casting in scene.now(caster).castings:
        end(scene, casting.key, why)


def _holds(casting: Casting, who: Combatant) -> bool:
    return who.id in casting.turned or any(casting.key in effect.kept_by for effect in who.effects)


def _send_away(scene: Scene[Any], who: Combatant) -> None:
    scene.update(who, state="fled", departure="vanished")
    scene.say("state", f"{who.name} vanishes", target=who, told=True)
    scene.rules.before_leaving(scene, scene.now(who))


def settle(scene: Scene[Any]) -> None:
    """End the castings that can no longer stand. This runs after every command, so no rule needs to remember it."""
    for caster in scene.with_castings:
        for casting in caster.castings:
            _end_if_it_cannot_stand(scene, scene.now(caster), casting)


def _end_if_it_cannot_stand(scene: Scene[Any], caster: Combatant, casting: Casting) -> None:
    if _has_lost_its_caster(casting, caster):
        end(scene, casting.key, caster.standing)
    elif not casting.area and _has_nothing_left(scene, casting):
        end(scene, casting.key, "nothing is left of it")


def _has_lost_its_caster(casting: Casting, caster: Combatant) -> bool:
    return (caster.gone or caster.state == "down") and not casting.outlasts_caster


def _has_nothing_left(scene: Scene[Any], casting: Casting) -> bool:
    present = [who for who in scene.combatants if not who.gone]
    if casting.has_given:
        return not any(_holds(casting, who) or who.id in casting.summoned for who in present)
    return bool(casting.under) and not any(who.id in casting.under for who in present)


def free_from_lost_castings(scene: Scene[Any], who: Combatant) -> None:
    """End what a casting gave, if its caster is not in this fight."""
    keys = {key for effect in who.effects for key in effect.kept_by}
    for key in sorted(keys):
        if not with_key(scene, key):
            release(scene, key, who, "its caster is not here")
