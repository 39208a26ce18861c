"""The one mechanism that applies a row's results: of a fumble, a mishap, a spell, a bomb, a hold or an action."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from tracker.dice.asks import Bonus, Choice, Roll
from tracker.games.witcher.harm import conditions, impacts, landing, saves, vitals, weapons
from tracker.games.witcher.harm.damage import Blow
from tracker.games.witcher.rows.consequences import Consequence, EffectRule
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import checks, save_targets
from tracker.games.witcher.sheet.body import location_named, location_of
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.casting import CastMark
from tracker.rules.common import consequences as shared
from tracker.rules.common import effects
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin
from tracker.text import spaced


class Cause(NamedTuple):
    """Who and what brought some results about."""

    user: Fighter | None = None
    # In a fumble this is the victim's own weapon. With none, it is the one in the victim's hand.
    weapon: Weapon | None = None
    mount: Fighter | None = None
    # This much Stamina was put into the spell.
    sta: int = 0
    duration_factor: int = 1
    # These go on the victim's rolls to resist.
    bonuses: tuple[Bonus, ...] = ()
    # A spell, an ability or a trigger gives this, for its formulas and its casting.
    origin: Origin = Origin()


def apply(scene: WitcherScene, victim: Fighter, results: Iterable[Consequence], cause: Cause | None = None) -> None:
    cause = cause or Cause()
    if cause.user and not cause.origin.user:
        cause = cause._replace(origin=cause.origin._replace(user=cause.user))
    for result in results:
        who = _befallen(scene, victim, result, cause)
        if who and not scene.now(who).gone and _passes_gates(scene, scene.now(who), result, cause):
            _apply_one(scene, scene.now(who), result, cause)


def _befallen(scene: WitcherScene, victim: Fighter, result: Consequence, cause: Cause) -> Fighter | None:
    if result.on == "summoner":
        summoned = (cause.user or victim).id
        return next((who for who in scene.combatants if any(summoned in each.summoned for each in who.castings)), None)
    return {"": victim, "user": cause.user, "mount": cause.mount}[result.on]


def _passes_gates(scene: WitcherScene, who: Fighter, result: Consequence, cause: Cause) -> bool:
    if result.when and not condition_holds(scene, result.when, cause):
        return False
    percent = result.chance_per_sta * cause.sta if result.chance_per_sta else result.chance
    if not scene.chance(percent, result.effect or "chance"):
        # The roll gets a line of its own, or it would appear under whatever is logged next.
        scene.flush()
        return False
    if result.under:
        return _rolls_under(scene, who, result) == result.if_passed
    if result.check and result.against and cause.user:
        return checks.wins(scene, cause.user, result.against, who, result.check, f"to leave {who.name} {result.effect}")
    if result.check:
        resisting = Profile(scene, who).resistance(result.effect) if result.effect else []
        why = spaced(result.check).title()
        return checks.beats(scene, who, result.check, _dc_of(who, result, cause), why, resisting) == result.if_passed
    return True


def _dc_of(who: Fighter, result: Consequence, cause: Cause) -> int:
    """The cast is that of the spell which is landing, or of the one that gave the effect whose trigger this is."""
    if not result.against_cast:
        return result.dc
    effect = who.effect(cause.origin.effect)
    return effect.cast.total if effect and effect.cast else cause.origin.numbers.get("total", result.dc)


def condition_holds(scene: WitcherScene, when: str, cause: Cause) -> bool:
    if "=" in when:
        return shared.setting_holds(scene, when)
    return (when == "water") == bool(cause.mount and cause.mount.vehicle == "sailed")


def _rolls_under(scene: WitcherScene, who: Fighter, result: Consequence) -> bool:
    assert result.under
    target = Profile(scene, who)[result.under]
    hint = f"under {target}: {save_targets.save_chance(target):.0%}"
    passed = scene.roll(Roll("check", "1d10", result.under.upper(), who.id, bounded=True, hint=hint)).total < target
    verdict = "under" if passed else "no less than"
    scene.say("save", f"{who.name} rolls {verdict} {result.under.upper()} {target}", target=who)
    return passed


def _apply_one(scene: WitcherScene, who: Fighter, result: Consequence, cause: Cause) -> None:
    weapon = cause.weapon or weapons.wielded(scene, who)
    if (result.weapon or result.wear) and weapon.is_body:
        scene.say("note", f"{who.name} holds no weapon, so none is affected", target=who)
        return
    meters = scene.amount(result.meters, "meters") if result.meters else 0
    if result.meters_by_body and cause.user:
        meters = Profile(scene, scene.now(cause.user))["body"] // result.meters_by_body
    if result.note:
        scene.say(
            "reminder", f"{who.name}: {result.note.replace('{meters}', str(meters))}", target=who, totals=[meters]
        )
    if result.dismount and who.mount:
        scene.say("state", f"{who.name} is unseated", target=who, told=True)
        conditions.unseat(scene, who)
    if result.effect:
        _give_effect(scene, who, result, cause)
    if result.clear:
        conditions.end(scene, who, result.clear, "")
    _harm_weapon(scene, who, result, weapon, cause)
    if result.heal:
        title = cause.origin.title
        vitals.regain_hp(
            scene, who, numbers.roll(scene, result.heal, cause.origin, who, title or "healing"), cause=title
        )
    if result.refreshes:
        points = numbers.roll(scene, result.refreshes, cause.origin, who, "Stamina")
        vitals.regain_stamina(scene, who, points, cause.origin.title)
    if result.damage:
        _deal_damage(scene, who, result, cause, meters)
    if result.push and not scene.now(who).gone:
        impacts.push(scene, scene.now(who), numbers.roll(scene, result.push, cause.origin, who, "meters"), cause.user)
    if result.falls and not scene.now(who).gone:
        impacts.fall(scene, scene.now(who), numbers.roll(scene, result.falls, cause.origin, who, "meters"))
    if result.strikes:
        _strike(scene, who, result, weapon)
    if result.stun_save is not None:
        saves.stun_save(scene, who, bonuses=(Bonus("modifier", result.stun_save), *cause.bonuses))
    if result.knockout:
        vitals.knock_out(scene, who)
    if result.loses_turn:
        scene.update(who, turn_lost=result.loses_turn)
        scene.warn(f"{who.name} loses this turn: {result.loses_turn}", who)
    # What is summoned acts straight after its summoner.
    shared.apply_shared(scene, who, result, cause.origin, {"init": (cause.user or who).init})


def _give_effect(scene: WitcherScene, who: Fighter, result: Consequence, cause: Cause) -> None:
    rule = scene.content.row(EffectRule, result.effect)
    rounds = shared.effect_rounds(scene, who, result, cause.origin)
    if rounds is None and not result.until:
        rounds = rule.rounds
    sta_past_first = max(cause.sta - 1, 0)
    amount = result.amount + result.amount_per_sta * cause.sta + result.amount_per_two_sta * sta_past_first // 2
    amount += numbers.roll(scene, result.strength, cause.origin, who, "strength")
    if result.strength and not amount:
        scene.say("note", f"{who.name}: no {rule.title}, at a strength of 0", target=who)
        return
    source = result.held_by or conditions.DIRECT
    causer = cause.user or cause.mount
    by = causer.id if causer else ""
    if rounds:
        rounds *= cause.duration_factor
    terms = shared.effect_terms(who, result, cause.origin)
    conditions.give(scene, who, rule.id, rounds, amount, source, by, terms)
    given, total = scene.now(who).effect(rule.id), cause.origin.numbers.get("total")
    if given and total and rule.ending.against_cast and not cause.sta:
        # A talent's roll is kept as a cast that cost nothing, so that it can be beaten but not dispelled.
        effects.put(scene, who, evolve(given, cast=CastMark(id=rule.id, name=rule.title, total=total)))


def _harm_weapon(scene: WitcherScene, who: Fighter, result: Consequence, weapon: Weapon, cause: Cause) -> None:
    if result.breaks_thrown and weapon.missile == "thrown":
        weapons.wear(scene, who, weapon, weapon.reliability or 0)
    if result.wear:
        weapons.wear(scene, who, weapon, numbers.roll(scene, result.wear, cause.origin, who, "wear"))
    if result.taken and cause.user:
        weapons.hand_over(scene, who, weapon, cause.user)
    elif result.weapon:
        trouble = "dropped" if result.weapon == "jammed" and weapon.missile == "thrown" else result.weapon
        weapons.change(scene, who, weapon, trouble=trouble)
        scene.say("gear", f"{who.name}'s {weapon.title} is {trouble}", target=who, told=True)


def _deal_damage(scene: WitcherScene, who: Fighter, result: Consequence, cause: Cause, meters: int) -> None:
    dice = numbers.dice_of(scene, result.damage, cause.origin, who)
    question = Choice("impact", ("no", "yes"), f"{who.name} strikes something on the way", "no")
    if result.per_meter_on_impact and meters > 1 and scene.choose(question) == "yes":
        dice = "+".join([dice] * meters)
        scene.remind("A creature that was struck takes the same damage")
    blow = Blow(scene.amount(dice, "damage"), nonlethal=result.nonlethal)
    if result.hits == "everywhere":
        landing.land_everywhere(scene, who, blow)
    elif result.hits == "leg":
        side = scene.choose(Choice("limb", ("left", "right"), "which leg"))
        landing.land(scene, who, blow, aimed=location_of(scene, who, "leg", side))
    elif result.hits == "random":
        landing.land(scene, who, blow)
    elif result.hits:
        landing.land(scene, who, blow, aimed=location_named(scene, who, result.hits))
    elif result.nonlethal:
        vitals.take_nonlethal(scene, who, blow.amount)
    else:
        vitals.lose_hp(scene, who, blow.amount, cause=cause.origin.title)
    if result.mount_too and cause.mount:
        landing.land(scene, cause.mount, blow, aimed=location_named(scene, cause.mount, "torso"))


def _strike(scene: WitcherScene, who: Fighter, result: Consequence, weapon: Weapon) -> None:
    """Hit the fumbler or an ally with the weapon, for its plain damage (D12)."""
    victim = who
    if result.strikes == "ally":
        allies = {each.name: each for each in scene.combatants if each.side == who.side and each.id != who.id}
        names = tuple(name for name, each in allies.items() if not each.gone and not each.vehicle)
        name = scene.choose(Choice("ally", names, "the ally in reach", otherwise=("nobody",))) if names else "nobody"
        if name not in allies:
            scene.say("note", f"No ally of {who.name} is in reach")
            return
        victim = allies[name]
    scene.say("attack", f"{who.name}'s {weapon.title} hits {victim.name}", actor=who, target=victim, told=True)
    roll = weapons.damage_roll(Profile(scene, who), weapon)
    landing.land(scene, victim, lambda: weapons.weapon_blow(weapon, max(scene.roll(roll).total, 0)), by=who)
