"""Applying a row of any trauma table: its save, its sub-rolls, what it does at once and what it leaves."""

from typing import NamedTuple, cast

from attrs import evolve

from tracker import limits
from tracker.dice.asks import Choice, Roll
from tracker.errors import Refusal
from tracker.model.types import Data
from tracker.rules.argosa import blows, checks, conditions, gear, vitals, wounds
from tracker.rules.argosa.attack_plan import planned
from tracker.rules.argosa.fighter import ROUNDS_A_MINUTE, Battle, Fighter, Wound
from tracker.rules.argosa.profile import Profile
from tracker.rules.argosa.rows.basics import Attribute, DamageType
from tracker.rules.argosa.rows.trauma import Loss, Result, Trauma, rows_by_roll, table_dice, tables
from tracker.text import quoted

_PARTS = {"arm": ("hand", "forearm", "arm"), "leg": ("foot", "shin", "leg")}
_UNKNOWN_WEAPON = "1d6"
_DIRECTIONS = ("ahead", "behind", "left", "right")


class Cause(NamedTuple):
    """What is known of the blow behind a trauma."""

    by: Fighter | None = None
    damage: str = ""
    kind: DamageType = ""
    drug_hours: int = 0
    depth: int = 0  # of rows that lead to rows


NO_CAUSE = Cause()


def run(scene: Battle, args: Data) -> None:
    by = scene.one(args, "by")
    for who in scene.many(args):
        cause = Cause(by, args.get("damage-dice", ""), drug_hours=args.get("hours", 0))
        if by and not cause.damage:
            plan = planned(scene, by, who, gear.in_hand(scene, by), {})
            cause = cause._replace(damage=plan.damage_text, kind=plan.weapon.type)
        if "row" in args:
            apply(scene, who, row_at(scene, args["table"], args["row"]), cause, chosen=True)
        else:
            roll_on(scene, who, args["table"], args.get("die", ""), cause)


def row_at(scene: Battle, table: str, number: int) -> Trauma:
    rows = rows_by_roll(scene.content, table)
    if number not in rows:
        raise Refusal(f"The {table} table has no row {number}; it runs from {min(rows)} to {max(rows)}.")
    return rows[number]


def roll_on(
    scene: Battle, who: Fighter, table: str, die: str = "", cause: Cause = NO_CAUSE, name: str = "trauma"
) -> None:
    known = tables(scene.content)
    if table not in known:
        raise Refusal(f"There is no trauma table {quoted(table)}. If it is new in the library, update accepts it.")
    rows, roller = rows_by_roll(scene.content, table), cause.by or who
    roll = Roll(name, die or table_dice(scene.content, known[table]), f"{known[table].title} trauma", roller.id)
    for _ in range(limits.NESTING):
        result = scene.roll(roll)
        number = min(max(result.total, min(rows)), max(rows)) if result.faces else result.total
        if apply(scene, who, row_at(scene, table, number), cause):
            return
    scene.warn(f"No row of {table} fits {who.name}", who)


def apply(scene: Battle, who: Fighter, rule: Trauma, cause: Cause = NO_CAUSE, chosen: bool = False) -> bool:
    """False if the row does not fit, and the table is to be rolled again."""
    who = scene.now(who)
    if cause.depth > limits.NESTING:
        raise Refusal(f"{rule.title} leads from row to row without end.")
    if who.state == "dead" or Profile(scene, who).is_immune(rule.nature, rule.id):
        scene.say("note", f"{rule.title}: nothing, {who.name} is {'dead' if who.gone else 'immune'}", target=who)
        return True
    likely = chosen or rule.otherwise == "nothing" or (rule.item == "magic" and bool(who.magic))
    if rule.needs and not vitals.agreed(scene, "present", f"{rule.title}: is there {rule.needs}?", likely):
        scene.say("note", f"{rule.title} needs {rule.needs}, and there is none", target=who)
        return rule.otherwise == "nothing"
    source = f" ({rule.table} {rule.rolls[0]})" if len(rule.rolls) == 1 else ""
    text = f"{who.name}: {rule.title}{source}"
    scene.say("critical" if rule.table else "effect", text, rule.text, actor=cause.by, target=who, told=True)
    if not cause.depth and _shrugged_off(scene, who, rule):
        scene.say("note", f"{who.name} shrugs it off", target=who, told=True)
        return True
    outcome = "always" if not rule.save else "success" if _saved(scene, who, rule) else "failure"
    results = {"always": rule.always, outcome: getattr(rule, outcome)}
    lasting = next((key for key in reversed(results) if results[key].wounds), "")
    wound = _wound(scene, who, rule, lasting, cause) if lasting or rule.loss else None
    if wound and lasting:
        _keep(scene, who, wound)
    elif wound:
        scene.update(who, losses=who.losses | {id: who.losses.get(id, 0) + n for id, n in wound.losses.items()})
    for result in results.values():
        _at_once(scene, who, rule, result, cause)
    if rule.loss and rule.loss.daily and not all(map(Profile(scene, scene.now(who)).score, _owned(who, rule.loss))):
        vitals.die(scene, who, rule.title)
    vitals.settle(scene, who)
    return True


def _shrugged_off(scene: Battle, who: Fighter, rule: Trauma) -> bool:
    if not who.rank or (rule.table and not tables(scene.content)[rule.table].resistible):
        return False
    return checks.luck_save(scene, who, "plain", f"a {who.rank.title()} may cancel it")


def _saved(scene: Battle, who: Fighter, rule: Trauma) -> bool:
    allowed = {
        "all": True,
        "pcs": who.is_pc,
        "helmeted-pcs": who.is_pc and who.helmet,
        "veterans": who.is_pc or bool(who.rank or Profile(scene, who).flagged("veteran")),
    }
    if not allowed[rule.save_for]:
        scene.say("note", f"{who.name} gets no save against {rule.title}", target=who)
        return False
    return checks.luck_save(scene, who, rule.save, rule.title, checks.Circumstances(disadv=rule.save_disadv))


def _wound(scene: Battle, who: Fighter, rule: Trauma, outcome: str, cause: Cause) -> Wound | None:
    details: Data = {"outcome": outcome or "always"}
    if rule.item:
        item = details["item"] = gear.pick(scene, who, rule.item)
        if rule.magic_resists and gear.is_magic(who, item) and scene.chance(50, f"the magic {item} is unharmed"):
            scene.say("note", f"{who.name}'s {item} is unharmed", target=who, told=True)
            return None
        if rule.item == "armor" and not who.armor:
            scene.remind(f"{who.name}'s sheet names no armor, so the AC stands: set armor= or ac=", who)
    if rule.part in _PARTS:
        end, middle, whole = _PARTS[rule.part]
        roll = Roll("extra", "1d6", "how much of it", who.id, bounded=True, hint=f"1-3 {end}, 4-5 {middle}, 6 {whole}")
        face = scene.roll(roll).total
        details["part"] = end if face <= 3 else middle if face <= 5 else whole
    if rule.part:
        details["limb"] = scene.choose(Choice("limb", ("left", "right"), "which side"))
    if rule.loss:
        details["losses"] = _losses(scene, who, rule.loss)
    if rule.weapon_tick:
        details |= {"tick": _weapon_damage(scene, cause), "tick_type": cause.kind}
    if rule.ending and cause.by:
        details["by"] = cause.by.id
    return _timed(scene, who, Wound(id=rule.id, **details), cause)


def _timed(scene: Battle, who: Fighter, wound: Wound, cause: Cause) -> Wound:
    course = wounds.course_of(scene, wound)

    def rolled(written: str, unit: str) -> int:
        return scene.amount(written, f"{unit} that it lasts", who=who) if written else 0

    days = rolled(course.days, "days") if course.days and course.care != "first" else None
    hours = max(rolled(course.hours, "hours"), 2 * cause.drug_hours) if course.hours else 0
    rounds = (hours * 60 + rolled(course.minutes, "minutes")) * ROUNDS_A_MINUTE + rolled(course.rounds, "rounds")
    timed = course.hours or course.minutes or course.rounds
    return evolve(wound, days=days, rounds=rounds if timed else None)


def _owned(who: Fighter, loss: Loss) -> tuple[Attribute, ...]:
    return tuple(each for each in loss.of if each not in who.lacks)


def _losses(scene: Battle, who: Fighter, loss: Loss) -> dict[Attribute, int]:
    if not _owned(who, loss):
        return {}
    attribute = cast(Attribute, scene.choose(Choice("attribute", _owned(who, loss), "which attribute suffers")))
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


def _keep(scene: Battle, who: Fighter, wound: Wound) -> None:
    held, hindrance = scene.now(who).wounds, wounds.rule_of(scene, wound).keeps_prone
    if hindrance:
        held = tuple(each for each in held if not wounds.rule_of(scene, each).keeps_prone)
    scene.update(who, wounds=(*held, wound))
    if not hindrance and not scene.quiet:
        told = f"{who.name} bears {wounds.title(scene, wound)}"
        scene.say("wound", ": ".join(filter(None, (told, wounds.progress(scene, wound)))), target=who, told=told)


def _weapon_damage(scene: Battle, cause: Cause) -> str:
    if not cause.damage and not scene.offers("damage"):
        scene.warn(f"The weapon is not known, so it deals {_UNKNOWN_WEAPON}: by= or damage-dice= says otherwise")
    return cause.damage or _UNKNOWN_WEAPON


def _at_once(scene: Battle, who: Fighter, rule: Trauma, result: Result, cause: Cause) -> None:
    if result.text:
        scene.say("note", f"{who.name}: {result.text}", target=who, told=True)
    for id in result.effects:
        conditions.give(scene, who, id, by=cause.by)
    if result.loses:
        conditions.lose_action(scene, who, result.loses == "turn")
    if result.damage:
        vitals.lose_hp(scene, who, blows.rolled_damage(scene, result.damage, rule.title, who), rule.title, by=cause.by)
    for deed in result.does:
        _do(scene, scene.now(who), deed, rule, cause)
    if result.fate == "dead":
        vitals.die(scene, who, rule.title, cause.by)
    elif result.fate == "zero":
        vitals.lose_hp(scene, who, scene.now(who).hp, rule.title, by=cause.by)
    elif result.fate == "fled":
        vitals.flee(scene, who, "leaves the fight")
    further = cause._replace(depth=cause.depth + 1)
    if result.then:
        apply(scene, who, scene.content.row(Trauma, result.then), further, chosen=True)
    if result.then_table:
        name = "extra" if scene.offers("extra") and not scene.offers("trauma") else "trauma"
        roll_on(scene, who, result.then_table, result.then_dice, further, name)


def _do(scene: Battle, who: Fighter, deed: str, rule: Trauma, cause: Cause) -> None:
    if deed == "disarm":
        gear.disarm(scene, who)
    elif deed == "catch" and cause.by and who.dropped:
        if vitals.agreed(scene, "catch", f"Does {cause.by.name} go for the weapon (Dex check)?", True):
            caught = checks.check(scene, cause.by, "dex", "for the weapon").passed
            text = f"{cause.by.name} {'catches, traps or kicks away' if caught else 'does not get'} the weapon"
            scene.say("note", text, actor=cause.by, told=True)
    elif deed == "scatter" and who.dropped:
        direction = scene.choose(Choice("direction", _DIRECTIONS, "where the weapon lands"))
        scene.say("note", f"It lands a few yards off: {direction}", target=who, told=True)
    elif deed == "second-hit":
        amount = blows.rolled_damage(scene, _weapon_damage(scene, cause), "second missile", cause.by)
        blows.land(scene, who, max(amount, 1), cause.kind, rule.title, by=cause.by)
    elif deed == "stray-shot" and (ally := random_ally(scene, who, f"whom {who.name} strikes")):
        plan = planned(scene, who, ally, gear.in_hand(scene, who), {})
        blows.land(scene, ally, max(scene.roll(plan.damage_roll).total, 1), plan.weapon.type, rule.title, by=who)
    elif deed == "destroy-item" and (item := gear.pick(scene, who, "gear")):
        gear.destroy(scene, who, item)
    elif deed == "destroy-all":
        gear.destroy_all(scene, who)


def random_ally(scene: Battle, who: Fighter, purpose: str) -> Fighter | None:
    """The tracker has no map, so the GM may say that nobody is near."""
    near = (each for each in scene.combatants if each.side == who.side and each.state == "up" and each.id != who.id)
    allies = {each.name: each for each in near}
    if not allies:
        return None
    return allies.get(scene.choose(Choice("ally", tuple(allies), purpose, otherwise=("nobody",))))
