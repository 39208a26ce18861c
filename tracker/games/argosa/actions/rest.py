"""Short rests, sleep, long rests, and the start of a new adventure."""

from dataclasses import replace

from attrs import evolve

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.games.argosa.actions import passing_time
from tracker.games.argosa.harm import conditions, last_harm, vitals, wounds
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute
from tracker.games.argosa.rows.options import Period
from tracker.games.argosa.sheet import checks, class_uses, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile, full_luck, full_rerolls
from tracker.model.durations import DAY, HOUR, MINUTE
from tracker.rules.arguments import Ids, Who
from tracker.rules.common.mechanisms import clock, uses
from tracker.rules.shapes import Renewal

WEEK = 7
_SHORT_REST = 5 * MINUTE
_SLEEP = 6 * HOUR
_RENEWALS: dict[str, Renewal] = {"short": "short-rest", "sleep": "day", "long": "long-rest"}
_PERIODS: dict[str, Period] = {"short": "short-rest", "sleep": "day", "long": "day"}
# Buying hp once gives back half of those that are missing, and buying them twice gives three quarters.
_QUARTERS_BY_PURCHASES = (0, 2, 3)


class RestArguments(Who):
    kind: str = ""
    days: int = 0
    safe: bool = False
    active: bool = False
    kit: bool = False
    abilities: bool = False
    by: Ids = ()


def rest(scene: ArgosaScene, args: RestArguments) -> None:
    args = _with_kind_and_days(args)
    for who in scene.one_by_one(scene.many(args.who)):
        _rest_one(scene, scene.now(who), args)
    clock.after_rest(scene, scene.many(args.who), _length(args))


def _length(args: RestArguments) -> int:
    """The rest's length in seconds."""
    if args.days:
        return args.days * DAY
    return _SHORT_REST if args.kind == "short" else _SLEEP


def _with_kind_and_days(args: RestArguments) -> RestArguments:
    """Fill in the kind or the days from the other, and refuse a pair that does not go together."""
    if args.days and not args.kind:
        args = replace(args, kind="sleep")
    if args.kind == "long" and not args.days:
        args = replace(args, days=WEEK)
    if not args.kind or (args.kind == "short" and args.days):
        raise Refusal("A rest is short, sleep or long; only sleep and long take a number of days.")
    if args.kind == "long" and args.days < WEEK:
        raise Refusal(f"A long rest takes {WEEK} days; for {args.days}, choose sleep.")
    return args


def _rest_one(scene: ArgosaScene, who: Fighter, args: RestArguments) -> None:
    if who.state == "dead" or vitals.awaits_death_save(scene, who):
        scene.warn(f"{who.name} {'is dead' if who.gone else 'needs a Death save first'}, and cannot rest", who)
        return
    if who.state == "fled" and who.side == "party":
        who = scene.update(who, state="up")
    spoiled_by = "" if args.days else Profile(scene, who).cause_of("no-rest")
    text = f"{who.name}: {_rest_text(args)}"
    if spoiled_by:
        text += f", which gives nothing ({spoiled_by})"
    scene.say("note", text, target=who)
    last_harm.forget(scene, who)
    passing_time.rest(scene, who, _length(args))
    if args.days:
        passing_time.pass_days(scene, who, args.days, resting=not args.active)
    if not spoiled_by and scene.now(who).hp:
        _recover(scene, scene.now(who), args)


def _rest_text(args: RestArguments) -> str:
    if args.days > 1:
        return f"{args.days} days pass"
    return "a short rest" if args.kind == "short" else "sleep"


def _recover(scene: ArgosaScene, who: Fighter, args: RestArguments) -> None:
    uses.renew(scene, who, _RENEWALS[args.kind])
    limits.renew(scene, who, _PERIODS[args.kind])
    if args.kind == "short":
        _short_rest(scene, who, args)
    elif args.kind == "long":
        _long_rest(scene, who, args.days)
    else:
        conditions.end_at(scene, who, "sleep", "slept")
        hp_a_night = 2 if args.safe else 1
        vitals.regain(scene, who, max(args.days, 1) * hp_a_night, "sleep")
    for wound in scene.now(who).wounds:
        if wounds.keeps_hurting(scene, wound):
            scene.warn(f"{who.name} still has {wounds.title(scene, wound)}; its damage is not counted in a rest", who)


def _long_rest(scene: ArgosaScene, who: Fighter, days: int) -> None:
    conditions.end_at(scene, who, "sleep", "slept")
    vitals.regain(scene, who, who.max_hp, "long rest")
    luck = max(who.luck, min(who.luck + days // WEEK, full_luck(scene, who)))
    scene.update(who, luck=luck, rerolls=max(who.rerolls, full_rerolls(scene, who)))
    scene.say("note", f"{who.name}: Luck {who.luck} → {luck}; Rerolls and class abilities are back", target=who)
    for attribute, lost in restorable_points(scene, who).items():
        restore(scene, who, attribute, lost)


def _short_rest(scene: ArgosaScene, who: Fighter, args: RestArguments) -> None:
    if who.state != "up":
        scene.warn(f"{who.standing}, and gains nothing", who)
        return
    # The GM may want the rolls for something that the sheet does not count.
    insisted = args.abilities or scene.offers("buy") or scene.offers("check")
    if not insisted and not _worth_buying(scene, who, hp_purchases=0, great=True):
        scene.say("note", f"{who.name} has nothing to regain, and does not roll", target=who)
        return
    hp_purchases = 0
    for verdict in _roll_successes(scene, who, args):
        options = _worth_buying(scene, scene.now(who), hp_purchases, verdict.great)
        if (args.abilities or scene.offers("buy")) and "ability" not in options:
            options.append("ability")
        if scene.offers("buy") and "hp" not in options:
            options.append("hp")
        if not options:
            scene.say("note", f"{who.name}'s success finds nothing more to regain", target=who)
            continue
        bought = scene.choose(Choice("buy", tuple(options), f"{who.name}'s success buys", options[0]))
        if bought == "hp":
            hp_purchases += 1
        else:
            _regain_one(scene, who, bought)
    if hp_purchases:
        vitals.regain(scene, who, _hp_bought(who, hp_purchases), "short rest")


def _regain_one(scene: ArgosaScene, who: Fighter, bought: str) -> None:
    """Give back an attribute point, a Reroll or a use of a class ability."""
    if bought in ATTRIBUTES:
        restore(scene, who, bought, 1)
    elif bought == "reroll":
        scene.update(who, rerolls=scene.now(who).rerolls + 1)
        scene.say("note", f"{who.name} regains one Reroll", target=who, told=who.side == "party")
    else:
        class_uses.regain_one(scene, who)
        text = f"{who.name} regains one class ability use"
        count = f": {class_uses.left(scene.now(who))} of {class_uses.full(who)}" if who.calling else ""
        scene.say("note", text + count, target=who, told=who.side == "party")


def _roll_successes(scene: ArgosaScene, who: Fighter, args: RestArguments) -> list[checks.Verdict]:
    """Roll the two Will checks of a short rest. A healer's kit may turn one failure into a success."""
    will = checks.attribute_check(Profile(scene, who), "will")._replace(rerollable=True)
    verdicts = [checks.roll_check(scene, who, will, "short rest") for _ in range(2)]
    successes = [verdict for verdict in verdicts if verdict.passed]
    if args.kit and len(successes) < len(verdicts):
        healer = scene.one(args.by) or who
        if checks.roll_attribute(scene, healer, "int", "healer's kit", ("apothecary",)).passed:
            successes.append(checks.Verdict(passed=True))
    return successes


def _hp_bought(who: Fighter, purchases: int) -> int:
    return (who.max_hp + who.temporary_hp - who.hp) * _QUARTERS_BY_PURCHASES[purchases] // 4


def _worth_buying(scene: ArgosaScene, who: Fighter, hp_purchases: int, great: bool) -> list[str]:
    """What a success could usefully buy, the most useful first. Only a Great Success buys an attribute point."""
    options = []
    if _hp_bought(who, hp_purchases + 1) > _hp_bought(who, hp_purchases):
        options.append("hp")
    if great:
        options += restorable_points(scene, who)
    if who.rerolls < full_rerolls(scene, who):
        options.append("reroll")
    if class_uses.left(who) < class_uses.full(who):
        options.append("ability")
    return options


def _returns_with_rest(scene: ArgosaScene, wound: Wound) -> bool:
    loss = wounds.trauma_of(scene, wound).loss
    return bool(loss and loss.returns == "with-rest" and not loss.daily)


def restorable_points(scene: ArgosaScene, who: Fighter) -> dict[Attribute, int]:
    """The lost points of each attribute that rest can give back."""
    who = scene.now(who)
    all_losses = [who.losses, *(wound.losses for wound in who.wounds if _returns_with_rest(scene, wound))]
    totals = {attribute: sum(losses.get(attribute, 0) for losses in all_losses) for attribute in ATTRIBUTES}
    return {attribute: lost for attribute, lost in totals.items() if lost}


def _losses_without(losses: dict[Attribute, int], attribute: Attribute, points: int) -> dict[Attribute, int]:
    reduced = losses | {attribute: losses.get(attribute, 0) - points}
    return {id: lost for id, lost in reduced.items() if lost > 0}


def restore(scene: ArgosaScene, who: Fighter, attribute: Attribute, points: int) -> None:
    """Give back points of an attribute: first the fighter's own losses, and then those that its wounds hold."""
    before = scene.now(who)
    scene.say("note", f"{who.name} regains {points} {attribute.title()}", target=who)
    scene.update(who, losses=_losses_without(before.losses, attribute, points))
    points -= before.losses.get(attribute, 0)
    for wound in before.wounds:
        if points > 0 and attribute in wound.losses and _returns_with_rest(scene, wound):
            left = _losses_without(wound.losses, attribute, points)
            points -= wound.losses[attribute]
            is_healed = not left and wounds.course_of(scene, wound).lasts == "as-attribute-loss"
            wounds.replace(scene, who, wound, None if is_healed else evolve(wound, losses=left))
    vitals.update_state(scene, before)


def new_adventure(scene: ArgosaScene, args: Who) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        who = scene.update(
            who,
            luck=full_luck(scene, who),
            rerolls=full_rerolls(scene, who),
            shield_sacrificed=False,
            rescue_spent=False,
        )
        uses.renew(scene, who, "adventure")
        limits.renew(scene, who, "adventure")
        scene.update(who, ddm=1)
        scene.say("note", f"{who.name} begins an adventure: Luck {who.luck}, Rerolls {who.rerolls}", target=who)
