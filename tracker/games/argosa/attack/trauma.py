"""Applying a row of any trauma table: the roll for it, its save, and what it does at once."""

from tracker import limits
from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.games.argosa.attack import mishaps, wounding
from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.cause import NO_CAUSE, Cause
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.harm import conditions, landing, last_harm, vitals
from tracker.games.argosa.rows.phrases import with_aside
from tracker.games.argosa.rows.trauma import Outcome, Trauma, TraumaResult, rows_by_roll, table_dice, tables
from tracker.games.argosa.sheet import body, checks, gear, questions
from tracker.games.argosa.sheet.checks import Check
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.log import DETAIL
from tracker.rules.arguments import Ids, Who
from tracker.text import quoted, spaced


class TraumaArguments(Who):
    table: str = ""
    row: int | None = None
    die: str = ""
    by: Ids = ()
    damage_dice: str = ""
    hours: int = 0


def inflict(scene: ArgosaScene, args: TraumaArguments) -> None:
    by = scene.one(args.by)
    for who in scene.one_by_one(scene.many(args.who)):
        cause = Cause(by, args.damage_dice, drug_hours=args.hours)
        if by and not cause.damage:
            plan = plan_attack(scene, by, who, gear.in_hand(scene, by), PLAIN_ATTACK)
            cause = cause._replace(damage=plan.damage_text, kind=plan.weapon.type)
        if args.row is None:
            roll_on(scene, who, args.table, args.die, cause)
        else:
            apply(scene, who, _row_at(scene, args.table, args.row), cause, chosen=True)


def _row_at(scene: ArgosaScene, table: str, number: int) -> Trauma:
    rows = rows_by_roll(scene.content, table)
    if number not in rows:
        raise Refusal(f"The {table} table has no row {number}; it runs from {min(rows)} to {max(rows)}.")
    return rows[number]


def within_table(rows: dict[int, Trauma], rolled: int) -> int:
    """A roll past either end of a table takes the row at that end."""
    return min(max(rolled, min(rows)), max(rows))


def roll_on(
    scene: ArgosaScene, who: Fighter, table: str, die: str = "", cause: Cause = NO_CAUSE, name: str = "trauma"
) -> None:
    """Roll on a table until a row fits, and apply that row."""
    known = tables(scene.content)
    if table not in known:
        raise Refusal(f"There is no trauma table {quoted(table)}. If it is new in the library, update accepts it.")
    rows = rows_by_roll(scene.content, table)
    roller = cause.by or who
    roll = Roll(name, die or table_dice(scene.content, known[table]), f"{known[table].title} trauma", roller.id)
    for _ in range(limits.NESTING):
        result = scene.roll(roll)
        # A typed total that is off the table is a slip, so it is left to be refused.
        number = within_table(rows, result.total) if result.faces else result.total
        if apply(scene, who, _row_at(scene, table, number), cause):
            return
    scene.warn(f"No row of {table} fits {who.name}", who)


@last_harm.one_harm
def apply(scene: ArgosaScene, who: Fighter, rule: Trauma, cause: Cause = NO_CAUSE, chosen: bool = False) -> bool:
    """Apply one row. It returns False if the row does not fit and the table must be rolled again."""
    who = scene.now(who)
    if cause.depth > limits.NESTING:
        raise Refusal(f"{rule.title} leads from row to row without end.")
    if who.state == "dead" or Profile(scene, who).ignores(rule):
        scene.say("note", f"{rule.title}: nothing, {who.name} is {'dead' if who.gone else 'immune'}", target=who)
        return True
    if rule.needs:
        question = f"{rule.title}: is there {rule.needs}?"
        if not questions.ask_yes_or_no(scene, "present", question, chosen or fits_by_default(who, rule)):
            scene.say("note", f"{rule.title} needs {rule.needs}, and there is none", target=who)
            return rule.otherwise == "nothing"
    source = f"{rule.table} {rule.rolls[0]}" if len(rule.rolls) == 1 else ""
    text = with_aside(f"{who.name}: {rule.title}", source)
    kind = "critical" if rule.table else "effect"
    scene.say(
        kind, text, rule.text, by=cause.by, target=who, told=True, totals=rule.rolls if source else (), brief=rule.title
    )
    shrug = shrug_check(Profile(scene, who), rule, cause.depth)
    if shrug and checks.roll_check(scene, who, shrug, f"a {who.rank.title()} may cancel it").passed:
        scene.say("state", f"{who.name} shrugs it off", target=who, told=True, brief="shrugs it off")
    else:
        _suffer(scene, who, rule, cause)
    return True


def fits_by_default(who: Fighter, rule: Trauma) -> bool:
    """Whether what a rolled row needs is taken to be there, unless the GM says otherwise."""
    return not rule.needs or rule.otherwise == "nothing" or (rule.item == "magic" and bool(who.magic))


def shrug_check(victim: Profile, rule: Trauma, depth: int) -> Check | None:
    """The Luck save with which a Heavy or a Boss cancels a row. A row that another row led to allows none."""
    if depth > 0 or not victim.who.rank:
        return None
    if rule.table and not tables(victim.scene.content)[rule.table].resistible:
        return None
    return checks.luck_check(victim, "plain")


def save_check(victim: Profile, rule: Trauma) -> Check | None:
    """The row's own save, if it has one and allows it to this victim."""
    who = victim.who
    allowed = {
        "all": True,
        "pcs": who.is_pc,
        "helmeted-pcs": who.is_pc and who.helmet,
        "veterans": who.is_pc or bool(who.rank) or victim.has("veteran"),
    }
    if not rule.save or not allowed[rule.save_for]:
        return None
    return checks.luck_check(victim, rule.save, checks.Circumstances(disadv=rule.save_disadv))


def _suffer(scene: ArgosaScene, who: Fighter, rule: Trauma, cause: Cause) -> None:
    outcomes: list[Outcome] = ["always"]
    if body.can_be_struck(scene, who, rule):
        if rule.save:
            outcomes.append("success" if _passes_save(scene, who, rule) else "failure")
        _leave_wound(scene, who, rule, outcomes, cause)
    else:
        scene.say("note", f"{who.name} has no {spaced(rule.strikes)} left to injure", target=who, told=True)
    for outcome in outcomes:
        _apply_result(scene, who, rule, rule.result(outcome), cause)
    if rule.loss and rule.loss.daily:
        victim = Profile(scene, scene.now(who))
        if any(victim.score(each) == 0 for each in wounding.attributes_at_risk(who, rule.loss)):
            vitals.die(scene, who, rule.title)
    vitals.update_state(scene, who)


def _passes_save(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    save = save_check(Profile(scene, scene.now(who)), rule)
    if save is None:
        scene.say("note", f"{who.name} gets no save against {rule.title}", target=who, brief=DETAIL)
        return False
    return checks.roll_check(scene, who, save, rule.title).passed


def _leave_wound(scene: ArgosaScene, who: Fighter, rule: Trauma, outcomes: list[Outcome], cause: Cause) -> None:
    """Leave a wound if any result lasts, or else just the attribute loss. The save's result has the last word."""
    lasting = [outcome for outcome in outcomes if rule.result(outcome).leaves_wound]
    if lasting:
        wound = wounding.roll_wound(scene, who, rule, lasting[-1], cause)
        if wound:
            wounding.add_wound(scene, who, wound)
    elif rule.loss:
        wound = wounding.roll_wound(scene, who, rule, "always", cause)
        if wound:
            scene.update(who, losses=who.losses_with(wound.losses))


def _apply_result(scene: ArgosaScene, who: Fighter, rule: Trauma, result: TraumaResult, cause: Cause) -> None:
    if result.text:
        scene.say("note", f"{who.name}: {result.text}", target=who, told=True, brief=result.text)
    for id in result.effects:
        conditions.give(scene, who, id, by=cause.by)
    if result.loses:
        conditions.lose_action(scene, who, whole_turn=result.loses == "turn")
    if result.damage:
        amount = landing.roll_damage(scene, result.damage, rule.title, who)
        vitals.lose_hp(scene, who, amount, rule.title, by=cause.by)
    for deed in result.does:
        mishaps.carry_out(scene, who, deed, rule, cause)
    meet_fate(scene, who, result.fate, rule.title, cause.by)

    further = cause._replace(depth=cause.depth + 1)
    if result.then:
        apply(scene, who, scene.content.row(Trauma, result.then), further, chosen=True)
    if result.then_table:
        name = "extra" if scene.offers("extra") and not scene.offers("trauma") else "trauma"
        roll_on(scene, who, result.then_table, result.then_dice, further, name)


def meet_fate(scene: ArgosaScene, who: Fighter, fate: str, why: str, by: Fighter | None) -> None:
    if fate == "dead":
        vitals.die(scene, who, why, by)
    elif fate == "zero":
        vitals.drop_to_zero(scene, who, why, by)
    elif fate == "fled":
        vitals.flee(scene, who, "leaves the fight")
