"""Applying a row of any trauma table: the roll for it, its save, and what it does at once."""

from tracker import limits
from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.games.argosa.attack import mishaps, wounding
from tracker.games.argosa.attack.cause import NO_CAUSE, Cause
from tracker.games.argosa.attack.plan import planned
from tracker.games.argosa.harm import conditions, landing, vitals
from tracker.games.argosa.rows.trauma import Result, Trauma, rows_by_roll, table_dice, tables
from tracker.games.argosa.sheet import checks, gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.text import quoted


def run(scene: ArgosaScene, args: Data) -> None:
    by = scene.one(args.get("by", ()))
    for who in scene.many(args.get("who", ())):
        cause = Cause(by, args.get("damage-dice", ""), drug_hours=args.get("hours", 0))
        if by and not cause.damage:
            plan = planned(scene, by, who, gear.in_hand(scene, by), {})
            cause = cause._replace(damage=plan.damage_text, kind=plan.weapon.type)
        if "row" in args:
            apply(scene, who, row_at(scene, args["table"], args["row"]), cause, chosen=True)
        else:
            roll_on(scene, who, args["table"], args.get("die", ""), cause)


def row_at(scene: ArgosaScene, table: str, number: int) -> Trauma:
    rows = rows_by_roll(scene.content, table)
    if number not in rows:
        raise Refusal(f"The {table} table has no row {number}; it runs from {min(rows)} to {max(rows)}.")
    return rows[number]


def roll_on(
    scene: ArgosaScene, who: Fighter, table: str, die: str = "", cause: Cause = NO_CAUSE, name: str = "trauma"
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


def apply(scene: ArgosaScene, who: Fighter, rule: Trauma, cause: Cause = NO_CAUSE, chosen: bool = False) -> bool:
    """False if the row does not fit, and the table is to be rolled again."""
    who = scene.now(who)
    if cause.depth > limits.NESTING:
        raise Refusal(f"{rule.title} leads from row to row without end.")
    if who.state == "dead" or Profile(scene, who).is_immune(rule.nature, rule.id):
        scene.say("note", f"{rule.title}: nothing, {who.name} is {'dead' if who.gone else 'immune'}", target=who)
        return True
    likely = chosen or rule.otherwise == "nothing" or (rule.item == "magic" and bool(who.magic))
    if rule.needs and not questions.agreed(scene, "present", f"{rule.title}: is there {rule.needs}?", likely):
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
    wound = wounding.rolled(scene, who, rule, lasting, cause) if lasting or rule.loss else None
    if wound and lasting:
        wounding.keep(scene, who, wound)
    elif wound:
        scene.update(who, losses=who.losses | {id: who.losses.get(id, 0) + n for id, n in wound.losses.items()})
    for result in results.values():
        _at_once(scene, who, rule, result, cause)
    if (
        rule.loss
        and rule.loss.daily
        and not all(map(Profile(scene, scene.now(who)).score, wounding.losable(who, rule.loss)))
    ):
        vitals.die(scene, who, rule.title)
    vitals.settle(scene, who)
    return True


def may_shrug_off(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    return bool(who.rank) and (not rule.table or tables(scene.content)[rule.table].resistible)


def _shrugged_off(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    if not may_shrug_off(scene, who, rule):
        return False
    return checks.luck_save(scene, who, "plain", f"a {who.rank.title()} may cancel it")


def may_save(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    allowed = {
        "all": True,
        "pcs": who.is_pc,
        "helmeted-pcs": who.is_pc and who.helmet,
        "veterans": who.is_pc or bool(who.rank or Profile(scene, who).flagged("veteran")),
    }
    return allowed[rule.save_for]


def _saved(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    if not may_save(scene, who, rule):
        scene.say("note", f"{who.name} gets no save against {rule.title}", target=who)
        return False
    return checks.luck_save(scene, who, rule.save, rule.title, checks.Circumstances(disadv=rule.save_disadv))


def _at_once(scene: ArgosaScene, who: Fighter, rule: Trauma, result: Result, cause: Cause) -> None:
    if result.text:
        scene.say("note", f"{who.name}: {result.text}", target=who, told=True)
    for id in result.effects:
        conditions.give(scene, who, id, by=cause.by)
    if result.loses:
        conditions.lose_action(scene, who, result.loses == "turn")
    if result.damage:
        vitals.lose_hp(
            scene, who, landing.rolled_damage(scene, result.damage, rule.title, who), rule.title, by=cause.by
        )
    for deed in result.does:
        mishaps.happen(scene, scene.now(who), deed, rule, cause)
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
