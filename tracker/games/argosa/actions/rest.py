"""Short rests, sleep, long rests, and time passing for injuries."""

from attrs import evolve

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.games.argosa.harm import conditions, vitals, wounds
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ROUNDS_A_MINUTE, ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile, full_luck, full_rerolls
from tracker.model.types import Data
from tracker.rules.common import effects

WEEK = 7
_SHORT = 5 * ROUNDS_A_MINUTE
_SLEEP = 6 * 60 * ROUNDS_A_MINUTE
_DAY = 4 * _SLEEP


def run(scene: ArgosaScene, args: Data) -> None:
    kind = args.get("kind") or ("sleep" if "days" in args else "")
    days = args.get("days", WEEK if kind == "long" else 0)
    if not kind or (kind == "short" and days):
        raise Refusal("A rest is short, sleep or long; days=N goes with sleep or long.")
    if kind == "long" and days < WEEK:
        raise Refusal(f"A long rest takes {WEEK} days; for fewer, use sleep days={days}.")
    for who in map(scene.now, scene.many(args.get("who", ()))):
        if who.state == "dead" or vitals.awaits_death_save(scene, who):
            scene.warn(f"{who.name} {'is dead' if who.gone else 'needs a Death save first'}, and cannot rest", who)
            continue
        if who.state == "fled" and who.side == "party":
            who = scene.update(who, state="up")
        spoiled = "" if days else Profile(scene, who).flagged("no-rest")
        what = f"{days} days pass" if days > 1 else "a short rest" if kind == "short" else "sleep"
        scene.say("note", f"{who.name}: {what}" + f", which gives nothing ({spoiled})" * bool(spoiled), target=who)
        pass_rounds(scene, who, days * _DAY or (_SHORT if kind == "short" else _SLEEP))
        pass_days(scene, who, days, resting=not args.get("active"))
        if not spoiled and scene.now(who).hp:
            _recover(scene, scene.now(who), kind, days, args)


def _recover(scene: ArgosaScene, who: Fighter, kind: str, days: int, args: Data) -> None:
    if kind == "short":
        _short_rest(scene, who, args)
    else:
        conditions.end_those(scene, who, "sleep", "slept")
        hp = who.max_hp if kind == "long" else max(days, 1) * (2 if args.get("safe") else 1)
        vitals.regain(scene, who, hp, "long rest" if kind == "long" else "sleep")
    if kind == "long":
        luck = max(who.luck, min(who.luck + days // WEEK, full_luck(who)))
        scene.update(who, luck=luck, rerolls=max(who.rerolls, full_rerolls(who)))
        scene.say("note", f"{who.name}: Luck {who.luck} → {luck}; Rerolls and class abilities are back", target=who)
        for attribute, lost in _restorable(scene, who).items():
            _restore(scene, who, attribute, lost)
    for wound in scene.now(who).wounds:
        if (wound.tick or wounds.rule_of(scene, wound).tick) and not wound.bandaged:
            scene.warn(f"{who.name} still has {wounds.title(scene, wound)}; its damage is not counted in a rest", who)


def _short_rest(scene: ArgosaScene, who: Fighter, args: Data) -> None:
    if who.state != "up":
        scene.warn(f"{who.standing}, and gains nothing", who)
        return
    # Class ability uses are not counted here, so only the GM knows whether any are spent.
    insisted = bool(args.get("abilities")) or scene.offers("buy") or scene.offers("check")
    if not insisted and not _worth_buying(scene, who, 0, great=True):
        scene.say("note", f"{who.name} has nothing to regain, and does not roll", target=who)
        return
    halves = 0
    for verdict in _successes(scene, who, args):
        options = _worth_buying(scene, scene.now(who), halves, verdict.great)
        options += ["ability"] * bool(who.calling or args.get("abilities") or scene.offers("buy"))
        options += ["hp"] * (scene.offers("buy") and "hp" not in options)
        if not options:
            scene.say("note", f"{who.name}'s success finds nothing more to regain", target=who)
            continue
        bought = scene.choose(Choice("buy", tuple(options), f"{who.name}'s success buys", options[0]))
        if bought == "hp":
            halves += 1
        elif bought in ATTRIBUTES:
            _restore(scene, who, bought, 1)
        else:
            scene.update(who, rerolls=scene.now(who).rerolls + (bought == "reroll"))
            what = "Reroll" if bought == "reroll" else "class ability use"
            scene.say("note", f"{who.name} regains one {what}", target=who, told=who.side == "party")
    if halves:
        vitals.regain(scene, who, _hp_bought(who, halves), "short rest")


def _successes(scene: ArgosaScene, who: Fighter, args: Data) -> list[checks.Verdict]:
    will = checks.attribute_check(Profile(scene, who), "will")._replace(rerollable=True)
    verdicts = [checks.make(scene, who, will, "short rest") for _ in range(2)]
    passed = [verdict for verdict in verdicts if verdict.passed]
    if args.get("kit") and len(passed) < 2:
        healer = scene.one(args.get("by", ())) or who
        if checks.check(scene, healer, "int", "healer's kit", ("apothecary",)).passed:
            passed.append(checks.Verdict(True))
    return passed


def _hp_bought(who: Fighter, times: int) -> int:
    """Half of what is missing; bought twice, three quarters."""
    return (who.max_hp - who.hp) * (0, 2, 3)[times] // 4


def _worth_buying(scene: ArgosaScene, who: Fighter, halves: int, great: bool) -> list[str]:
    """The most useful first. `halves` is how often hp have been bought already."""
    return [
        *["hp"] * (_hp_bought(who, halves + 1) > _hp_bought(who, halves)),
        *(_restorable(scene, who) if great else ()),
        *["reroll"] * (who.rerolls < full_rerolls(who)),
    ]


def _returns_with_rest(scene: ArgosaScene, wound: Wound) -> bool:
    loss = wounds.rule_of(scene, wound).loss
    return bool(loss and loss.returns == "with-rest" and not loss.daily)


def _restorable(scene: ArgosaScene, who: Fighter) -> dict[Attribute, int]:
    who = scene.now(who)
    held = [who.losses, *(wound.losses for wound in who.wounds if _returns_with_rest(scene, wound))]
    return {id: lost for id in ATTRIBUTES if (lost := sum(each.get(id, 0) for each in held))}


def _less(losses: dict[Attribute, int], attribute: Attribute, points: int) -> dict[Attribute, int]:
    return {id: left for id, lost in losses.items() if (left := lost - points * (id == attribute)) > 0}


def _restore(scene: ArgosaScene, who: Fighter, attribute: Attribute, points: int) -> None:
    before = scene.now(who)
    scene.say("note", f"{who.name} regains {points} {attribute.title()}", target=who)
    scene.update(who, losses=_less(before.losses, attribute, points))
    points -= before.losses.get(attribute, 0)
    for wound in before.wounds:
        if points > 0 and attribute in wound.losses and _returns_with_rest(scene, wound):
            left = _less(wound.losses, attribute, points)
            points -= wound.losses[attribute]
            over = not left and wounds.course_of(scene, wound).lasts == "as-attribute-loss"
            wounds.replace(scene, who, wound, None if over else evolve(wound, losses=left))
    vitals.settle(scene, before)


def pass_rounds(scene: ArgosaScene, who: Fighter, rounds: int) -> None:
    """What is timed runs down, and whoever was on the ground or disarmed has long since seen to it."""
    for effect in scene.now(who).effects:
        brief = not effect.label and (effect.id in ("prone", "stunned", "dazed") or effect.until is not None)
        if brief or (effect.rounds is not None and effect.rounds <= rounds):
            conditions.end(scene, who, effect.id, "time is up")
        elif effect.rounds is not None:
            effects.put(scene, who, evolve(effect, rounds=effect.rounds - rounds))
    for wound in scene.now(who).wounds:
        spent = wounds.course_of(scene, wound).lasts == "as-attribute-loss" and not wound.losses
        if spent or (wound.rounds is not None and wound.rounds <= rounds):
            wounds.mend(scene, who, wound, "time is up")
        else:
            left = None if wound.rounds is None else wound.rounds - rounds
            wounds.replace(scene, who, wound, evolve(wound, rounds=left, bandaged=max(wound.bandaged - rounds, 0)))
    scene.update(who, dropped=(), unloaded=())


def pass_days(scene: ArgosaScene, who: Fighter, days: int, resting: bool) -> None:
    for wound in scene.now(who).wounds if days else ():
        if scene.now(who).state == "dead":
            return
        course, rule = wounds.course_of(scene, wound), wounds.rule_of(scene, wound)
        untreated = wounds.needs_care(scene, wound)
        if untreated and rule.loss and rule.loss.daily:
            _fester(scene, who, wound, rule.loss.daily, days)
        elif wound.days is not None and (resting or not course.rest) and not (untreated and course.care == "daily"):
            older = evolve(wound, days=max(wound.days - days, 0))
            wounds.replace(scene, who, wound, older)
            if not older.days and course.fatal:
                vitals.die(scene, who, rule.title)
            elif not older.days and not untreated:
                wounds.mend(scene, who, older)
        if untreated and not scene.now(who).gone:
            scene.remind(f"{who.name}'s {wounds.title(scene, wound)} will not heal until it is treated", who)


def _fester(scene: ArgosaScene, who: Fighter, wound: Wound, dice: str, days: int) -> None:
    for attribute in wound.losses:
        for _ in range(days):
            score = Profile(scene, scene.now(who)).score(attribute)
            lost = min(scene.amount(dice, f"{attribute.title()} lost at dawn", who=who), score)
            worse = evolve(wound, losses=wound.losses | {attribute: wound.losses[attribute] + lost})
            wounds.replace(scene, who, wound, worse)
            wound = worse
            scene.say("note", f"{who.name} at dawn: {attribute.title()} {score} → {score - lost}", target=who)
            if lost == score:
                vitals.die(scene, who, wounds.title(scene, wound))
                return


def new_adventure(scene: ArgosaScene, args: Data) -> None:
    for who in scene.many(args.get("who", ())):
        who = scene.update(who, luck=full_luck(who), rerolls=full_rerolls(who), shield_sacrificed=False)
        scene.say("note", f"{who.name} begins an adventure: Luck {who.luck}, Rerolls {who.rerolls}", target=who)
