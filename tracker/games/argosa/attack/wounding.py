"""The wound that a trauma leaves: its sub-rolls, what it takes from an attribute, and how long it lasts."""

from typing import cast

from attrs import evolve

from tracker.dice.asks import Choice, Roll
from tracker.games.argosa.attack.cause import Cause, weapon_damage
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.rows.basics import Attribute
from tracker.games.argosa.rows.trauma import Loss, Outcome, Trauma
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, BodyPart, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile

_PARTS: dict[str, tuple[BodyPart, BodyPart, BodyPart]] = {
    "arm": ("hand", "forearm", "arm"),
    "leg": ("foot", "shin", "leg"),
}


def roll_wound(scene: ArgosaScene, who: Fighter, rule: Trauma, outcome: Outcome, cause: Cause) -> Wound | None:
    """Roll the details of the wound. There is none if it strikes a magic item that resists it."""
    wound = Wound(id=rule.id, outcome=outcome)
    if rule.item:
        item = gear.pick_item(scene, who, rule.item)
        if rule.magic_resists and gear.is_magic(who, item) and scene.chance(50, f"the magic {item} is unharmed"):
            scene.say("note", f"{who.name}'s {item} is unharmed", target=who, told=True)
            return None
        if rule.item == "armor" and not who.armor:
            scene.remind(f"{who.name}'s sheet names no armor, so its AC stands until you change it", who)
        wound = evolve(wound, item=item)
    if rule.part in _PARTS:
        wound = evolve(wound, part=_roll_part(scene, who, rule.part))
    if rule.part:
        side = scene.choose(Choice("limb", ("left", "right"), "which side"))
        wound = evolve(wound, limb="left" if side == "left" else "right")
    if rule.loss:
        wound = evolve(wound, losses=_roll_losses(scene, who, rule.loss))
    if rule.weapon_tick:
        wound = evolve(wound, tick=weapon_damage(scene, cause), tick_type=cause.kind)
    if rule.ending and cause.by:
        wound = evolve(wound, by=cause.by.id)
    return _roll_duration(scene, who, wound, cause)


def _roll_part(scene: ArgosaScene, who: Fighter, limb: str) -> BodyPart:
    end, middle, whole = _PARTS[limb]
    hint = f"1-3 {end}, 4-5 {middle}, 6 whole {whole}"
    face = scene.roll(Roll("extra", "1d6", f"{limb} injury roll", who.id, bounded=True, hint=hint)).total
    if face <= 3:
        return end
    return middle if face <= 5 else whole


def _roll_duration(scene: ArgosaScene, who: Fighter, wound: Wound, cause: Cause) -> Wound:
    course = wounds.course_of(scene, wound)

    def roll(written: str, unit: str) -> int:
        return scene.amount(written, f"{unit} that it lasts", who=who) if written else 0

    # If care must come first, the days are rolled when the wound is treated.
    if course.days and course.care != "first":
        wound = evolve(wound, days=roll(course.days, "days"))
    if course.hours or course.minutes or course.rounds:
        hours = max(roll(course.hours, "hours"), 2 * cause.drug_hours) if course.hours else 0
        minutes = hours * 60 + roll(course.minutes, "minutes")
        wound = evolve(wound, rounds=minutes * ROUNDS_A_MINUTE + roll(course.rounds, "rounds"))
    return wound


def attributes_at_risk(who: Fighter, loss: Loss) -> tuple[Attribute, ...]:
    return tuple(each for each in loss.of if each not in who.lacks)


def _roll_losses(scene: ArgosaScene, who: Fighter, loss: Loss) -> dict[Attribute, int]:
    """The points that the wound holds. Points that never return come off the sheet instead."""
    at_risk = attributes_at_risk(who, loss)
    if not at_risk:
        return {}
    attribute = cast(Attribute, scene.choose(Choice("attribute", at_risk, "which attribute suffers")))
    score = Profile(scene, scene.now(who)).score(attribute)
    written = loss.in_helmet if who.helmet and loss.in_helmet else loss.dice
    lost = min(scene.amount(written, f"{attribute.title()} lost", who=who), score)
    for_good = " for good" if loss.returns == "never" else ""
    text = f"{who.name} loses {lost} {attribute.title()}{for_good}: {score} → {score - lost}"
    scene.say("note", text, target=who, told=who.side == "party")
    if loss.returns != "never":
        return {attribute: lost} if lost else {}
    scene.update(who, stats=who.stats | {attribute: max(who.unhurt_score(attribute) - lost, 0)})
    return {}


def add_wound(scene: ArgosaScene, who: Fighter, wound: Wound) -> None:
    held = scene.now(who).wounds
    if wounds.trauma_of(scene, wound).keeps_prone:
        # It is no injury, so it is not logged. It replaces any earlier rule for getting up.
        others = [each for each in held if not wounds.trauma_of(scene, each).keeps_prone]
        scene.update(who, wounds=(*others, wound))
        return
    scene.update(who, wounds=(*held, wound))
    text = f"{who.name} bears {wounds.title_and_progress(scene, wound)}"
    scene.say("wound", text, target=who, told=f"{who.name} bears {wounds.title(scene, wound)}")
