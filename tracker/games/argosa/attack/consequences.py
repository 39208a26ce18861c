"""The one mechanism that applies the results of a trigger, a spell, a class's option or a monster's power."""

from collections.abc import Iterable

from tracker.dice.asks import Roll
from tracker.games.argosa.attack import dark_magic, sparing, trauma, wounding
from tracker.games.argosa.attack.cause import Cause
from tracker.games.argosa.harm import conditions, landing, last_harm, vitals
from tracker.games.argosa.rows.basics import PHYSICAL_TYPES, THREATS, Condition, Consequence, Loss
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.checks import Verdict
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common import consequences as shared
from tracker.rules.common.mechanisms import numbers
from tracker.rules.hooks import Origin


@last_harm.one_harm
def apply(scene: ArgosaScene, victim: Fighter, results: Iterable[Consequence], origin: Origin) -> bool:
    """Apply each result in turn. A later one may depend on the save that an earlier one called for.

    Say whether they took hold, which they do unless the victim is spared them all, or passes every save.
    """
    saves_passed: list[bool] = []
    last_save: Verdict | None = None
    is_spared = is_touched = False
    for result in results:
        who = scene.now(origin.user if result.on == "user" and origin.user else victim)
        if who.gone or not _is_due(scene, result, origin, last_save):
            continue
        if sparing.is_spared(scene, who, result, origin):
            is_spared = is_spared or who.id == victim.id
            continue
        is_touched = is_touched or who.id == victim.id
        if not scene.chance(result.chance, result.effect or origin.title):
            scene.flush()
            continue
        save = _roll_save(scene, who, result, origin)
        last_save = save or last_save
        if save and who.id == victim.id:
            saves_passed.append(save.passed)
        if save is None or not save.passed:
            _apply_whole(scene, who, result, origin)
        elif result.half:
            _harm(scene, who, result, origin, is_halved=True)
    if is_spared and not is_touched:
        sparing.say_unaffected(scene, victim, origin.title)
        return False
    return not (saves_passed and all(saves_passed))


def _is_due(scene: ArgosaScene, result: Consequence, origin: Origin, last_save: Verdict | None) -> bool:
    if result.when and not shared.setting_holds(scene, result.when):
        return False
    if result.if_roll and origin.is_great != (result.if_roll == "great"):
        return False
    return not result.if_save or (last_save is not None and _went_so(last_save, result.if_save))


def _went_so(save: Verdict, wanted: str) -> bool:
    return {"passed": save.passed, "failed": not save.passed, "terrible": save.terrible}[wanted]


def luck_save_against(victim: Profile, result: Consequence, is_magic: bool = False) -> checks.Check:
    """The Luck save that it allows, or the likelier of two."""
    how = checks.Circumstances(disadv=result.save_disadv)
    saves = [
        checks.luck_check(victim, kind, how, threats_of(victim, result, is_magic))
        for kind in (result.save, result.other_save)
        if kind
    ]
    return max(saves, key=lambda save: save.chance)


def threats_of(victim: Profile, result: Consequence, is_magic: bool = False) -> list[str]:
    """The targets of the modifiers that help against it, such as `against-poison`."""
    of_effect = victim.scene.content.row(Condition, result.effect).nature if result.effect else ""
    named = (result.against, result.nature, result.type, of_effect, "magic" if is_magic else "")
    return [f"against-{threat}" for threat in THREATS if threat in named]


def halved(damage: int) -> int:
    return max(damage // 2, min(damage, 1))


def _roll_save(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin) -> Verdict | None:
    """A creature makes no check of an attribute that it lacks, and is spared."""
    if result.save:
        save = luck_save_against(Profile(scene, who), result, origin.is_magic)
        return checks.roll_check(scene, who, save, origin.title)
    if result.contest and origin.user:
        outcome = checks.roll_contest(scene, who, result.contest, scene.now(origin.user), result.contest, origin.title)
        return Verdict(passed=outcome == "won")
    if result.check in who.lacks:
        return Verdict(passed=True)
    if result.check is None:
        return None
    threats = threats_of(Profile(scene, who), result, origin.is_magic)
    return checks.roll_attribute(scene, who, result.check, origin.title, threats)


def _apply_whole(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin) -> None:
    by = scene.now(origin.user) if origin.user else None
    if result.note:
        scene.say("reminder", f"{who.name}: {result.note}", target=who)
    _harm(scene, who, result, origin, is_halved=False)
    if result.heal:
        _heal(scene, scene.now(who), numbers.roll(scene, result.heal, origin, who, "healing"), origin)
    if result.clear:
        conditions.end(scene, who, result.clear, origin.title)
    if scene.now(who).gone:
        return
    if result.effect:
        rounds = shared.effect_rounds(scene, who, result, origin)
        strength = numbers.roll(scene, result.strength, origin, who, "strength")
        conditions.give(scene, who, result.effect, rounds, by, strength, shared.effect_terms(who, result, origin))
    if result.luck:
        _lose_luck(scene, scene.now(who), numbers.roll(scene, result.luck, origin, who, "Luck lost"))
    if result.drains_level:
        _drain_level(scene, scene.now(who), origin.title, by)
    if result.loses:
        conditions.lose_action(scene, who, whole_turn=result.loses == "turn")
    if result.trauma:
        trauma.apply(scene, who, scene.content.row(Trauma, result.trauma), Cause(by), chosen=True)
    if result.table:
        trauma.roll_on(scene, who, result.table, result.table_dice, Cause(by))
    trauma.meet_fate(scene, who, result.fate, origin.title, by)
    shared.apply_shared(scene, who, result, origin)
    dark_magic.apply_consequence(scene, who, result, origin)


def _harm(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin, is_halved: bool) -> None:
    if result.damage:
        rolled = _roll_damage(scene, who, result, origin)
        amount = halved(rolled) if is_halved else rolled
        step = f"{rolled}, halved by the save" if is_halved else ""
        by = scene.now(origin.user) if origin.user else None
        landing.land(scene, who, amount, result.type, origin.title, step, by=by, physical=result.type in PHYSICAL_TYPES)
    if result.loss and not scene.now(who).gone:
        _lose_attribute(scene, scene.now(who), result.loss, is_halved)


def _roll_damage(scene: ArgosaScene, who: Fighter, result: Consequence, origin: Origin) -> int:
    """One roll serves every target that the origin has, unless the GM gave more."""
    rolled = {} if origin.rolled is None else origin.rolled
    if result not in rolled or scene.offers("damage"):
        dice = numbers.dice_of(scene, result.damage, origin, who)
        is_shared = origin.rolled is not None and result not in rolled
        roll = Roll("damage", dice, f"{origin.title} damage", (origin.user or who).id, shared=is_shared)
        throws = [landing.throw(scene, roll, result.explodes)]
        # A typed total is final, so it needs no second throw.
        if result.better_if_great and origin.is_great and throws[0].faces:
            again = roll._replace(purpose=f"{roll.purpose}, second throw")
            throws.append(landing.throw(scene, again, result.explodes))
        rolled[result] = max(0, *(each.total for each in throws))
    return rolled[result]


def _lose_attribute(scene: ArgosaScene, who: Fighter, loss: Loss, is_halved: bool) -> None:
    scene.update(who, losses=who.losses_with(wounding.roll_losses(scene, who, loss, is_halved)))
    victim = Profile(scene, scene.now(who))
    if loss.fatal and any(victim.score(each) == 0 for each in wounding.attributes_at_risk(who, loss)):
        vitals.die(scene, who, "drained")
    vitals.update_state(scene, who)


def _drain_level(scene: ArgosaScene, who: Fighter, cause: str, by: Fighter | None) -> None:
    """The effect's strength counts the lost levels, so that the GM can give them back. A monster loses Hit Dice."""
    dice, extra = who.hit_dice
    level = who.hd_or_level
    # The victim of a mishap is its own cause, and only another's drain kills.
    if level <= 1 and by and by.id == who.id:
        scene.say("note", f"{who.name} has no level to spare", target=who)
        return
    if level <= 1:
        trauma.meet_fate(scene, who, "dead", f"{cause}: no level is left", by)
        return
    if who.hd:
        scene.update(who, hd=f"{dice - 1}{extra:+}" if extra else str(dice - 1))
    else:
        scene.update(who, level=level - 1)
    scene.say("note", f"{who.name}: {'HD' if who.hd else 'level'} {level} → {level - 1}", target=who, brief="-1 level")
    drained = who.effect("level-drained")
    conditions.give(scene, who, "level-drained", amount=drained.amount + 1 if drained else 1)


def _heal(scene: ArgosaScene, who: Fighter, amount: int, origin: Origin) -> None:
    if who.hp:
        vitals.regain(scene, who, amount, origin.title)
    else:
        vitals.heal(scene, who, amount, origin.is_magic)


def _lose_luck(scene: ArgosaScene, who: Fighter, points: int) -> None:
    luck = scene.update(who, luck=max(who.luck - points, 0)).luck
    scene.say("note", f"{who.name}: Luck {who.luck} → {luck}", target=who, brief=f"{luck - who.luck:+} Luck")
