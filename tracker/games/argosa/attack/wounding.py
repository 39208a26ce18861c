"""The wound that a trauma leaves: its sub-rolls, what it takes from an attribute, and how long it lasts."""

from collections import Counter
from typing import cast

from attrs import evolve

from tracker.dice.asks import Choice, Roll
from tracker.games.argosa.attack.cause import Cause, weapon_damage
from tracker.games.argosa.harm import wounds
from tracker.games.argosa.rows.basics import Attribute, Loss
from tracker.games.argosa.rows.trauma import Outcome, Trauma
from tracker.games.argosa.sheet import body, gear
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, BodyPart, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.log import DETAIL
from tracker.text import spaced


def roll_wound(scene: ArgosaScene, who: Fighter, rule: Trauma, outcome: Outcome, cause: Cause) -> Wound | None:
    """Roll the details of the wound. There is none if a magic item resists it, or the GM names a part that is gone."""
    wound = Wound(id=rule.id, outcome=outcome)
    if rule.item:
        item = gear.pick_item(scene, who, rule.item)
        if rule.magic_resists and gear.is_magic(who, item) and scene.chance(50, f"the magic {item} is unharmed"):
            scene.say("note", f"{who.name}'s {item} is unharmed", target=who, told=True)
            return None
        if rule.item == "armor" and not who.armor:
            scene.remind(f"{who.name}'s sheet names no armor, so its AC stands until you change it", who)
        wound = evolve(wound, item=item)
    if rule.part:
        located = _locate(scene, scene.now(who), rule, wound)
        if located is None:
            return None
        wound = located
    if rule.loss:
        wound = evolve(wound, losses=roll_losses(scene, who, rule.loss))
    if rule.weapon_tick:
        wound = evolve(wound, tick=weapon_damage(scene, cause), tick_type=cause.kind)
    if (rule.ending or rule.held) and cause.by:
        wound = evolve(wound, by=cause.by.id)
    return _roll_duration(scene, who, wound, cause)


def _locate(scene: ArgosaScene, who: Fighter, rule: Trauma, wound: Wound) -> Wound | None:
    """Give the wound its side, and on a limb its section, among those that the fighter still has."""
    section = _roll_part(scene, who, rule.part) if rule.part in body.SECTIONS else ""
    sides = body.sides_left(scene, who, rule)
    side = cast(body.Side, scene.choose(Choice("limb", body.SIDES if scene.offers("limb") else sides, "which side")))
    if side not in sides:
        scene.warn(f"{who.name}'s {side} {spaced(rule.strikes)} is lost already, so it takes no wound", who)
        return None
    if section and rule.strikes:
        section = body.nearest_section_left(scene, who, rule.part, side, section)
    return evolve(wound, limb=side, part=section)


def _roll_part(scene: ArgosaScene, who: Fighter, limb: str) -> BodyPart:
    end, middle, whole = body.SECTIONS[limb]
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


def roll_losses(scene: ArgosaScene, who: Fighter, loss: Loss, is_halved: bool = False) -> dict[Attribute, int]:
    """The points that the wound holds. Points that never return come off the sheet instead."""
    at_risk = attributes_at_risk(who, loss)
    if not at_risk:
        return {}
    attribute = cast(Attribute, scene.choose(Choice("attribute", at_risk, "which attribute suffers")))
    score = Profile(scene, scene.now(who)).uncapped_score(attribute)
    written = loss.in_helmet if who.helmet and loss.in_helmet else loss.dice
    rolled = scene.amount(written, f"{attribute.title()} lost", who=who)
    lost = min(rolled // 2 if is_halved else rolled, score)
    for_good = " for good" if loss.returns == "never" else ""
    text = f"{who.name} loses {lost} {attribute.title()}{for_good}: {score} → {score - lost}"
    scene.say("note", text, target=who, told=who.true_side == "party", brief=f"-{lost} {attribute.title()}{for_good}")
    if loss.returns != "never":
        return {attribute: lost} if lost else {}
    scene.update(who, stats=who.stats | {attribute: max(who.unhurt_score(attribute) - lost, 0)})
    return {}


def add_wound(scene: ArgosaScene, who: Fighter, wound: Wound) -> None:
    held = scene.now(who).wounds
    if wounds.trauma_of(scene, wound).keeps_prone:
        if Profile(scene, scene.now(who)).is_immune("prone"):
            return
        # It is no injury, so it is not logged. It replaces any earlier rule for getting up, but a hold only comes
        # before that rule, which applies again when the holder lets go.
        if wounds.trauma_of(scene, wound).held:
            scene.update(who, wounds=(wound, *(each for each in held if each.id != wound.id)))
        else:
            others = [each for each in held if not wounds.trauma_of(scene, each).keeps_prone]
            scene.update(who, wounds=(*others, wound))
        return
    conditions_before = body.conditions_of_pairs(scene, scene.now(who))
    if body.takes_part(scene, wound):
        wound = _absorb_wounds_on_lost_part(scene, who, wound)
    who = scene.update(who, wounds=(*scene.now(who).wounds, wound))
    text = f"{who.name} bears {wounds.title_and_progress(scene, wound)}"
    told = f"{who.name} bears {wounds.title(scene, wound)}"
    scene.say("wound", text, target=who, told=told, totals=[wound.days] if wound.days else (), brief=DETAIL)
    for id in body.conditions_of_pairs(scene, who):
        if id not in conditions_before:
            text = f"{who.name} has the use of neither {wounds.trauma_of(scene, wound).strikes}: {spaced(id)}"
            scene.say("effect", text, target=who, told=True)


def _absorb_wounds_on_lost_part(scene: ArgosaScene, who: Fighter, loss: Wound) -> Wound:
    """A lost part cannot heal, so its earlier wounds go with it. The points that they took stay lost."""
    lost, points = body.places_of(scene, loss), Counter(loss.losses)
    for earlier in scene.now(who).wounds:
        places = body.places_of(scene, earlier)
        if places and places <= lost and not wounds.is_permanent(scene, earlier):
            points.update(earlier.losses)
            wounds.replace(scene, who, earlier, None)
    return evolve(loss, losses=dict(points))
