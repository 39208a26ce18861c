"""The cost and the check of a class's option or a monster's power, and what it does besides its results."""

from collections.abc import Sequence

from tracker.dice.asks import Roll
from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.argosa.actions import answering
from tracker.games.argosa.attack import consequences, trauma
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.attack.cause import Cause
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.harm import acting, conditions, wounds
from tracker.games.argosa.rows.basics import Ability, Attribute
from tracker.games.argosa.rows.option_wording import limit_text
from tracker.games.argosa.sheet import checks, gear, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.hooks import Attempt, Origin
from tracker.text import counted


def attempt(scene: ArgosaScene, who: Fighter, row: Ability, targets: Sequence[Fighter], mod: int) -> Attempt | None:
    # Only an area can be given no target at all.
    first = targets[0] if targets else who
    if row.reaction:
        answering.require_harm(scene, who, row, row.reaction, first)
    _pay(scene, who, row, first)
    if row.action and not acting.takes_action(scene, who):
        return None
    verdict = _roll(scene, who, row, mod)
    if not verdict.passed:
        _fail(scene, who, row)
        return None
    _do_own_deeds(scene, scene.now(who), row, first)
    reached = _those_reached(scene, who, row, targets)
    return Attempt({each.id: verdict.margin for each in reached}, is_great=verdict.great)


def _pay(scene: ArgosaScene, who: Fighter, row: Ability, target: Fighter) -> None:
    """The GM has the last word, so what cannot be paid is only warned of."""
    if row.calling and who.state != "up" and not row.reaction:
        scene.warn(who.standing, who)
    if row.costs_reroll and who.rerolls:
        scene.update(who, rerolls=who.rerolls - 1)
        scene.done_once.add(("reroll", who.id))
        scene.say("note", f"{who.name} spends a Reroll: {who.rerolls - 1} left", actor=who, brief="-1 Reroll")
    elif row.costs_reroll:
        scene.warn(f"{who.name} has no Reroll left", who)
    if row.limit:
        if limits.is_reached(scene, who, row, target):
            scene.warn(f"{who.name} is past the limit of {row.title}: {limit_text(row.limit)}", who)
        limits.count(scene, who, row.limit.per, limits.name_of(row, target))


def _roll(scene: ArgosaScene, who: Fighter, row: Ability, mod: int) -> checks.Verdict:
    """Any check for an ability may take a Reroll."""

    def roll_check(roller: Fighter, attribute: Attribute) -> checks.Verdict:
        about = (row.skill,) if row.skill else ()
        check = checks.attribute_check(Profile(scene, scene.now(roller)), attribute, about, checks.Circumstances(mod))
        return checks.roll_check(scene, roller, check._replace(rerollable=True), row.title)

    if row.beast_check:
        verdict = roll_check(_beast_of(scene, who, row), row.beast_check)
        if not verdict.passed:
            return verdict
    return roll_check(who, row.check) if row.check else checks.Verdict(passed=True)


def _beast_of(scene: ArgosaScene, who: Fighter, row: Ability) -> Fighter:
    beast = next((each for each in scene.combatants if each.ranger == who.id and each.state == "up"), None)
    if beast is None:
        raise Refusal(f"{row.title} needs a beast that is up, and {who.name} has none.")
    return beast


def _fail(scene: ArgosaScene, who: Fighter, row: Ability) -> None:
    if row.backfires:
        scene.say("reminder", f"{row.title} is centred on {who.name}, and catches any who stand near", target=who)
    results = row.results if row.backfires else row.on_failure
    consequences.apply(scene, who, results, Origin(who, row.title))


def _those_reached(scene: ArgosaScene, who: Fighter, row: Ability, targets: Sequence[Fighter]) -> Sequence[Fighter]:
    """A number that is rolled cuts the list short. The GM knew a fixed one, so passing it is only warned of."""
    if not row.most_targets or len(targets) < 2:
        return targets
    most = scene.amount(row.most_targets, "how many it reaches")
    text = f"{row.title} reaches up to {counted(most, 'target')}"
    if dice(row.most_targets).sides:
        scene.say("note", text)
        return targets[:most]
    if len(targets) > most:
        scene.warn(text, who)
    return targets


def _do_own_deeds(scene: ArgosaScene, who: Fighter, row: Ability, target: Fighter) -> None:
    if row.style:
        scene.update(who, swapped_style="" if row.id == who.style else row.id)
    if row.reaction:
        answering.answer(scene, who, row, row.reaction, target)
    if row.draws:
        _draw(scene, who, row)
    if row.ends:
        _end_newest(scene, who, row)
    if row.adds_trauma:
        _add_trauma(scene, who, target)


def _draw(scene: ArgosaScene, who: Fighter, row: Ability) -> None:
    for each in row.draws:
        conditions.end(scene, who, each.effect, "one at a time")
    face = scene.roll(Roll("extra", f"1d{len(row.draws)}", f"which {row.title}", who.id, bounded=True)).total
    consequences.apply(scene, who, [row.draws[face - 1]], Origin(who, row.title))


def _end_newest(scene: ArgosaScene, who: Fighter, row: Ability) -> None:
    held = [effect for effect, rule in conditions.current(scene, who) if rule.nature == row.ends]
    borne = [wound for wound in who.wounds if wounds.trauma_of(scene, wound).nature == row.ends]
    if held:
        conditions.end(scene, who, held[-1].id, row.title)
    elif borne:
        wounds.remove(scene, who, borne[-1], row.title)
    else:
        scene.remind(f"{row.title} works. {who.name} bears no {row.ends} effect, so undo what it cancels yourself", who)


def _add_trauma(scene: ArgosaScene, who: Fighter, target: Fighter) -> None:
    plan = plan_attack(scene, who, target, gear.melee_weapon(scene, who), AttackArguments(melee=True))
    if plan.table:
        trauma.roll_on(scene, target, plan.table, plan.weapon.die, Cause(who, plan.damage_text, plan.weapon.type))
    else:
        scene.remind(f"The {plan.weapon.title} has no trauma table: choose what befalls {target.name}", who)
