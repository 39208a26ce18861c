"""The wound that a trauma leaves: its sub-rolls, what it takes from an attribute, and how long it lasts."""

from typing import cast

from attrs import evolve

from tracker.dice.asks import Choice, Roll
from tracker.games.argosa.attack.cause import Cause, weapon_damage
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.rows.basics import Attribute
from tracker.games.argosa.rows.trauma import Loss, Trauma
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data

_PARTS = {"arm": ("hand", "forearm", "arm"), "leg": ("foot", "shin", "leg")}


def rolled(scene: ArgosaScene, who: Fighter, rule: Trauma, outcome: str, cause: Cause) -> Wound | None:
    details: Data = {"outcome": outcome or "always"}
    if rule.item:
        item = details["item"] = gear.pick(scene, who, rule.item)
        if rule.magic_resists and gear.is_magic(who, item) and scene.chance(50, f"the magic {item} is unharmed"):
            scene.say("note", f"{who.name}'s {item} is unharmed", target=who, told=True)
            return None
        if rule.item == "armor" and not who.armor:
            scene.remind(f"{who.name}'s sheet names no armor, so its AC stands until you change it", who)
    if rule.part in _PARTS:
        end, middle, whole = _PARTS[rule.part]
        hint = f"1-3 {end}, 4-5 {middle}, 6 whole {whole}"
        roll = Roll("extra", "1d6", f"{rule.part} injury roll", who.id, bounded=True, hint=hint)
        face = scene.roll(roll).total
        details["part"] = end if face <= 3 else middle if face <= 5 else whole
    if rule.part:
        details["limb"] = scene.choose(Choice("limb", ("left", "right"), "which side"))
    if rule.loss:
        details["losses"] = _losses(scene, who, rule.loss)
    if rule.weapon_tick:
        details |= {"tick": weapon_damage(scene, cause), "tick_type": cause.kind}
    if rule.ending and cause.by:
        details["by"] = cause.by.id
    return _timed(scene, who, Wound(id=rule.id, **details), cause)


def _timed(scene: ArgosaScene, who: Fighter, wound: Wound, cause: Cause) -> Wound:
    course = wounds.course_of(scene, wound)

    def length(written: str, unit: str) -> int:
        return scene.amount(written, f"{unit} that it lasts", who=who) if written else 0

    days = length(course.days, "days") if course.days and course.care != "first" else None
    hours = max(length(course.hours, "hours"), 2 * cause.drug_hours) if course.hours else 0
    rounds = (hours * 60 + length(course.minutes, "minutes")) * ROUNDS_A_MINUTE + length(course.rounds, "rounds")
    timed = course.hours or course.minutes or course.rounds
    return evolve(wound, days=days, rounds=rounds if timed else None)


def losable(who: Fighter, loss: Loss) -> tuple[Attribute, ...]:
    return tuple(each for each in loss.of if each not in who.lacks)


def _losses(scene: ArgosaScene, who: Fighter, loss: Loss) -> dict[Attribute, int]:
    if not losable(who, loss):
        return {}
    attribute = cast(Attribute, scene.choose(Choice("attribute", losable(who, loss), "which attribute suffers")))
    score = Profile(scene, scene.now(who)).score(attribute)
    written = loss.in_helmet if who.helmet and loss.in_helmet else loss.dice
    lost = scene.amount(written, f"{attribute.title()} lost", who=who)
    lost, name = min(lost, score), attribute.title()
    text = f"{who.name} loses {lost} {name}{' for good' * (loss.returns == 'never')}: {score} → {score - lost}"
    scene.say("note", text, target=who, told=text if who.side == "party" else "")
    if loss.returns != "never":
        return {attribute: lost} if lost else {}
    scene.update(who, stats=who.stats | {attribute: max(who.stats.get(attribute, 10) - lost, 0)})
    return {}


def keep(scene: ArgosaScene, who: Fighter, wound: Wound) -> None:
    held, hindrance = scene.now(who).wounds, wounds.rule_of(scene, wound).keeps_prone
    if hindrance:
        held = tuple(each for each in held if not wounds.rule_of(scene, each).keeps_prone)
    scene.update(who, wounds=(*held, wound))
    if not hindrance and not scene.quiet:
        told = f"{who.name} bears {wounds.title(scene, wound)}"
        scene.say("wound", ": ".join(filter(None, (told, wounds.progress(scene, wound)))), target=who, told=told)
