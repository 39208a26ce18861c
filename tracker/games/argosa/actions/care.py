"""Bandages, stitches, an apothecary's care, repairs, and the Death save."""

from collections.abc import Callable

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.actions import escapes
from tracker.games.argosa.attack import trauma
from tracker.games.argosa.harm import acting, vitals, wounds
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Ids, Who
from tracker.text import listed

BANDAGE_ROUNDS = 10 * ROUNDS_A_MINUTE
SETBACKS = "injuries"  # One who survives a Death save rolls on this table.


class CareArguments(Who):
    by: Ids = ()


class TreatArguments(CareArguments):
    wound: str = ""


def _wounds_to_tend(
    scene: ArgosaScene, ids: Ids, is_wanted: Callable[[Wound], bool], if_none: str
) -> list[tuple[Fighter, Wound]]:
    """Each wanted wound with its bearer. The command is refused if there is none."""
    patients = scene.many(ids)
    found = [(who, wound) for who in patients for wound in who.wounds if is_wanted(wound)]
    if not found:
        raise Refusal(f"{listed((who.name for who in patients), 'and')}: {if_none}.")
    return found


def _can_be_bandaged(scene: ArgosaScene, wound: Wound) -> bool:
    return wounds.trauma_of(scene, wound).bandage


def _can_be_stitched(scene: ArgosaScene, wound: Wound) -> bool:
    rule = wounds.trauma_of(scene, wound)
    return rule.bandage or bool(rule.ending and rule.ending.skill == "apothecary")


def _can_be_repaired(scene: ArgosaScene, wound: Wound) -> bool:
    return wounds.course_of(scene, wound).lasts == "until-repaired"


def needs_bandage(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(_can_be_bandaged(scene, each) and not each.bandaged for each in who.wounds)


def needs_stitches(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(_can_be_stitched(scene, each) for each in who.wounds)


def needs_treatment(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(wounds.needs_care(scene, each) for each in who.wounds)


def needs_repairs(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(_can_be_repaired(scene, each) for each in who.wounds)


def bandage(scene: ArgosaScene, args: CareArguments) -> None:
    bleeding = _wounds_to_tend(
        scene, args.who, lambda wound: _can_be_bandaged(scene, wound), "no bleeding that a bandage would stop"
    )
    helper = scene.one(args.by) or acting_ally(scene, bleeding[0][0])
    if helper and not acting.takes_action(scene, helper):
        return
    for who, wound in bleeding:
        wounds.replace(scene, who, wound, evolve(wound, bandaged=BANDAGE_ROUNDS))
        scene.say("note", f"{who.name} is bandaged: no bleeding for 10 minutes", by=helper, target=who, told=True)


def acting_ally(scene: ArgosaScene, patient: Fighter) -> Fighter | None:
    """If nobody is named, the action is that of whoever has the turn, provided that it is on the patient's side."""
    who = scene.acting
    return who if who and who.side == patient.side and who.state == "up" else None


def stitch(scene: ArgosaScene, args: CareArguments) -> None:
    helper = scene.one(args.by)
    bleeding = _wounds_to_tend(scene, args.who, lambda wound: _can_be_stitched(scene, wound), "no bleeding to stitch")
    for who, wound in bleeding:
        if not _can_be_bandaged(scene, wound):
            escapes.try_wound(scene, who, wound, helper)
            continue
        if helper and "apothecary" not in helper.skills:
            scene.warn(f"Stitches take the Apothecary skill, which {helper.name}'s sheet lacks", helper)
        wounds.mend(scene, who, wound, "stitched")


def treat(scene: ArgosaScene, args: TreatArguments) -> None:
    def is_wanted(wound: Wound) -> bool:
        is_named = not args.wound or args.wound == wounds.public_id(scene, wound)
        return is_named and wounds.needs_care(scene, wound)

    for who, wound in _wounds_to_tend(scene, args.who, is_wanted, "no such injury waits for care"):
        _treat_wound(scene, who, wound)


def _treat_wound(scene: ArgosaScene, who: Fighter, wound: Wound) -> None:
    rule, course = wounds.trauma_of(scene, wound), wounds.course_of(scene, wound)
    treated = evolve(wound, treated=True)
    if course.care == "first" and course.days:
        treated = evolve(treated, days=scene.amount(course.days, "days that it lasts", who=who))
    if rule.cure and checks.luck_save(scene, who, rule.cure, f"intensive care for {rule.title}"):
        wounds.mend(scene, who, wound, "cured")
    elif not rule.cure and not treated.days:
        wounds.mend(scene, who, wound)
    else:
        wounds.replace(scene, who, wound, treated)
        text = f"{who.name}'s {wounds.title(scene, wound)} is {'treated in vain' if rule.cure else 'treated'}"
        scene.say("note", f"{text}: {wounds.progress(scene, treated)}", target=who, told=text)


def repair(scene: ArgosaScene, args: Who) -> None:
    damaged = _wounds_to_tend(scene, args.who, lambda wound: _can_be_repaired(scene, wound), "nothing to repair")
    for who, wound in damaged:
        wounds.remove(scene, who, wound, "repaired")


def death_save(scene: ArgosaScene, who: Fighter, how: checks.Circumstances) -> None:
    if not checks.roll_check(scene, who, checks.death_check(Profile(scene, who), how)).passed:
        vitals.die(scene, who, "Death save failed")
        return
    # A wound that names its own setback gives way to it, and the table is not rolled.
    with_setback = [each for each in who.wounds if wounds.trauma_of(scene, each).setback]
    scene.update(who, hp=1, wounds=tuple(each for each in who.wounds if each not in with_setback))
    scene.say("heal", f"{who.name} was only Dying, and with aid is at 1 hp", target=who, amount=1, told=True)
    vitals.update_state(scene, who)
    if with_setback:
        trauma.apply(
            scene, who, scene.content.row(Trauma, wounds.trauma_of(scene, with_setback[0]).setback), chosen=True
        )
    else:
        trauma.roll_on(scene, who, SETBACKS)
    if scene.now(who).state == "up":
        minutes = scene.amount("1d6*10" if with_setback else "1d3", "minutes until waking")
        scene.say("note", f"{who.name} wakes after {minutes} min", target=who, told=True)
    for wound in scene.now(who).wounds:
        if wounds.keeps_hurting(scene, wound):
            scene.remind(f"{who.name} still has {wounds.title(scene, wound)}, which ticks again from now", who)


def needs(scene: ArgosaScene, who: Fighter) -> list[str]:
    """The care that a member of the party needs once the fight is over."""
    if who.side != "party":
        return []
    found = []
    if vitals.awaits_death_save(scene, who):
        found.append("a Death save, if the body is recovered")
    for wound in who.wounds:
        rule = wounds.trauma_of(scene, wound)
        if _can_be_stitched(scene, wound):
            found.append(f"{rule.title} needs an apothecary's stitches")
        elif not rule.keeps_prone and not wounds.is_permanent(scene, wound):
            found.append(wounds.title_and_progress(scene, wound))
    if who.is_pc and 0 < who.hp < who.max_hp:
        found.append(f"{who.max_hp - who.hp} hp to regain by resting")
    return found
