"""Bandages, stitches, an apothecary's care, repairs, and the Death save."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.actions import escapes
from tracker.games.argosa.attack import trauma
from tracker.games.argosa.harm import landing, vitals, wounds
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.text import listed

BANDAGE_ROUNDS = 10 * ROUNDS_A_MINUTE
SETBACKS = "injuries"


def _patients(
    scene: ArgosaScene, args: Data, found: dict[str, list[Wound]], lacking: str
) -> list[tuple[Fighter, Wound]]:
    if not any(found.values()):
        raise Refusal(f"{listed((who.name for who in scene.many(args.get('who', ()))), 'and')}: {lacking}.")
    return [(who, wound) for who in scene.many(args.get("who", ())) for wound in found[who.id]]


def _is_sewn(rule: Trauma) -> bool:
    return rule.bandage or bool(rule.ending and rule.ending.skill == "apothecary")


def needs_bandage(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(wounds.rule_of(scene, each).bandage and not each.bandaged for each in who.wounds)


def needs_stitches(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(_is_sewn(wounds.rule_of(scene, each)) for each in who.wounds)


def needs_treatment(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and any(wounds.needs_care(scene, each) for each in who.wounds)


def needs_repairs(scene: ArgosaScene, who: Fighter) -> bool:
    return not who.gone and bool(_damaged(scene, who))


def _damaged(scene: ArgosaScene, who: Fighter) -> list[Wound]:
    return [each for each in who.wounds if wounds.course_of(scene, each).lasts == "until-repaired"]


def bandage(scene: ArgosaScene, args: Data) -> None:
    found = {
        who.id: [each for each in who.wounds if wounds.rule_of(scene, each).bandage]
        for who in scene.many(args.get("who", ()))
    }
    patients = _patients(scene, args, found, "no bleeding that a bandage would stop")
    if (helper := scene.one(args.get("by", ()))) and not landing.takes_action(scene, helper):
        return
    for who, wound in patients:
        wounds.replace(scene, who, wound, evolve(wound, bandaged=BANDAGE_ROUNDS))
        scene.say("note", f"{who.name} is bandaged: no bleeding for 10 minutes", actor=helper, target=who, told=True)


def stitch(scene: ArgosaScene, args: Data) -> None:
    found = {
        who.id: [each for each in who.wounds if _is_sewn(wounds.rule_of(scene, each))]
        for who in scene.many(args.get("who", ()))
    }
    helper = scene.one(args.get("by", ()))
    for who, wound in _patients(scene, args, found, "no bleeding to stitch"):
        if not wounds.rule_of(scene, wound).bandage:
            escapes.try_wound(scene, who, wound, helper)
            continue
        if helper and "apothecary" not in helper.skills:
            scene.warn(f"Stitches take the Apothecary skill, which {helper.name}'s sheet lacks", helper)
        wounds.mend(scene, who, wound, "stitched")


def treat(scene: ArgosaScene, args: Data) -> None:
    def wanted(wound: Wound) -> bool:
        return wounds.needs_care(scene, wound) and args.get("wound") in (None, wounds.public_id(scene, wound))

    found = {who.id: list(filter(wanted, who.wounds)) for who in scene.many(args.get("who", ()))}
    for who, wound in _patients(scene, args, found, "no such injury waits for care"):
        rule, treated = wounds.rule_of(scene, wound), evolve(wound, treated=True)
        course = wounds.course_of(scene, wound)
        if course.care == "first" and course.days:
            treated = evolve(treated, days=scene.amount(course.days, "days that it lasts", who=who))
        if rule.cure and checks.luck_save(scene, who, rule.cure, f"intensive care for {rule.title}"):
            wounds.mend(scene, who, wound, "cured")
        elif not rule.cure and not treated.days:
            wounds.mend(scene, who, wound)
        else:
            wounds.replace(scene, who, wound, treated)
            text = f"{who.name}'s {wounds.title(scene, wound)} is treated{' in vain' * bool(rule.cure)}"
            scene.say("note", f"{text}: {wounds.progress(scene, treated)}", target=who, told=text)


def repair(scene: ArgosaScene, args: Data) -> None:
    found = {who.id: _damaged(scene, who) for who in scene.many(args.get("who", ()))}
    for who, wound in _patients(scene, args, found, "nothing to repair"):
        wounds.remove(scene, who, wound, "repaired")


def death_save(scene: ArgosaScene, who: Fighter, how: checks.Circumstances) -> None:
    if not checks.make(scene, who, checks.death_check(Profile(scene, who), how)).passed:
        vitals.die(scene, who, "Death save failed")
        return
    fated = [each for each in who.wounds if wounds.rule_of(scene, each).setback]
    scene.update(who, hp=1, wounds=tuple(each for each in who.wounds if each not in fated))
    scene.say("heal", f"{who.name} was only Dying, and with aid is at 1 hp", target=who, amount=1, told=True)
    vitals.settle(scene, who)
    if fated:
        trauma.apply(scene, who, scene.content.row(Trauma, wounds.rule_of(scene, fated[0]).setback), chosen=True)
    else:
        trauma.roll_on(scene, who, SETBACKS)
    if scene.now(who).state == "up":
        minutes = scene.amount("1d6*10" if fated else "1d3", "minutes until waking")
        scene.say("note", f"{who.name} wakes after {minutes} min", target=who, told=True)
    for wound in scene.now(who).wounds:
        if (wound.tick or wounds.rule_of(scene, wound).tick) and not wound.bandaged:
            scene.remind(f"{who.name} still has {wounds.title(scene, wound)}, which ticks again from now", who)


def needs(scene: ArgosaScene, who: Fighter) -> list[str]:
    found = ["a Death save, if the body is recovered"] * vitals.awaits_death_save(scene, who)
    for wound in who.wounds:
        rule = wounds.rule_of(scene, wound)
        if _is_sewn(rule):
            found.append(f"{rule.title} needs an apothecary's stitches")
        elif not rule.keeps_prone and not wounds.is_permanent(scene, wound):
            found.append(": ".join(filter(None, (wounds.title(scene, wound), wounds.progress(scene, wound)))))
    if who.is_pc and 0 < who.hp < who.max_hp:
        found.append(f"{who.max_hp - who.hp} hp to regain by resting")
    return found if who.side == "party" else []
