"""Exploits, falls, terror, and the lesser actions."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.games.argosa.actions import ammunition, escapes
from tracker.games.argosa.attack import consequences, trauma
from tracker.games.argosa.harm import acting, conditions, landing, last_harm
from tracker.games.argosa.rows.basics import Attribute, Consequence
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Who, WhoAndTarget
from tracker.rules.hooks import Origin


class MinorExploit(NamedTuple):
    result: Consequence
    contest: Attribute


MINOR_EXPLOITS = {
    "trip": MinorExploit(Consequence(trauma="trip"), "str"),
    "shove": MinorExploit(Consequence(trauma="push"), "str"),
    "grab": MinorExploit(Consequence(trauma="grab"), "str"),
    "disarm": MinorExploit(Consequence(trauma="disarm"), "dex"),
    "throw": MinorExploit(Consequence(trauma="prone", note="is thrown"), "str"),
    "daze": MinorExploit(Consequence(effect="dazed"), "str"),
    "blind": MinorExploit(Consequence(effect="blind", rounds="1"), "dex"),
}
_EXPLOITS_BY_D6 = ("grab", "shove", "trip", "daze", "disarm", "blind")
_MOST_TERRIFIED_HD = 2


class ExploitArguments(WhoAndTarget):
    exploit: str = ""
    attribute: Attribute | None = None
    against: Attribute | None = None


class DoArguments(Who):
    action: str = ""


def exploit(scene: ArgosaScene, args: ExploitArguments) -> None:
    (who,) = scene.many(args.who)
    (target,) = scene.many(args.target)
    is_major = args.exploit == "major"
    kind = "major-exploit" if is_major else "minor-exploit"
    if is_major and not who.is_pc:
        raise Refusal(f"Only a PC can try a Major Exploit, and {who.name} is none.")
    profile = Profile(scene, who)
    if not profile.is_active:
        scene.warn(f"{who.name} should not be able to try an exploit ({profile.why_no_action})", who)
    if kind in who.spent:
        scene.warn(f"{who.name} has failed such an exploit already, which bars it for this fight", who)
    worked = _try_major_exploit(scene, who, target) if is_major else _try_minor_exploit(scene, who, target, args)
    if not worked:
        if kind not in who.spent:
            scene.update(who, spent=(*who.spent, kind))
        scene.say("note", f"{who.name}'s exploit fails: no more of that kind in this fight", actor=who, told=True)


def _try_major_exploit(scene: ArgosaScene, who: Fighter, target: Fighter) -> bool:
    if target.rank and not target.wounded:
        scene.say("note", f"{target.name} is a {target.rank.title()}, and not yet Wounded", target=target)
        return False
    verdict = checks.roll_check(scene, who, checks.luck_check(Profile(scene, who), "plain"), "Major Exploit")
    checks.remind_of_setback(scene, who, verdict)
    if verdict.passed:
        hd = target.hd_or_level
        limit = ", short of killing or disabling it outright" if hd > who.level else ""
        scene.remind(f"{who.name}'s Major Exploit works: the GM rules what it does to {target.name}{limit}", who)
    return verdict.passed


def _try_minor_exploit(scene: ArgosaScene, who: Fighter, target: Fighter, args: ExploitArguments) -> bool:
    name = args.exploit
    if name == "random":
        roll = Roll("extra", "1d6", "which exploit", who.id, bounded=True, hint=", ".join(_EXPLOITS_BY_D6))
        name = _EXPLOITS_BY_D6[scene.roll(roll).total - 1]
    minor = MINOR_EXPLOITS[name]
    attribute = args.attribute or minor.contest
    own = checks.roll_attribute(scene, who, attribute, name)
    theirs = checks.roll_attribute(scene, target, args.against or attribute, name)
    checks.remind_of_setback(scene, who, own)
    if checks.contest_result(own, theirs) != "won":
        return False
    consequences.apply(scene, target, [minor.result], Origin(who, name))
    return True


def fall(scene: ArgosaScene, args: Who) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        with last_harm.noting(scene, who):
            landing.land(scene, who, landing.roll_damage(scene, "3d6", "fall", who), cause="fall")
            if not scene.now(who).gone and not checks.luck_save(scene, who, "dex", "fall"):
                trauma.roll_on(scene, who, "blunt")


def terrify(scene: ArgosaScene, args: Who) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        hd = who.hd_or_level
        if hd > _MOST_TERRIFIED_HD or "will" in who.lacks or Profile(scene, who).is_immune("mind"):
            scene.say("note", f"{who.name} is not frightened", target=who)
        elif not checks.roll_attribute(scene, who, "will", "terror").passed:
            _take_fright(scene, who)


def _take_fright(scene: ArgosaScene, who: Fighter) -> None:
    if who.rank and checks.luck_save(scene, who, "plain", f"a {who.rank.title()} may cancel it"):
        scene.say("note", f"{who.name} shrugs it off", target=who, told=True)
    else:
        conditions.give(scene, who, "fleeing", scene.amount("2d6", "rounds of flight", who=who))


def _dodge(scene: ArgosaScene, who: Fighter) -> None:
    if acting.takes_action(scene, who):
        conditions.give(scene, who, "dodging")


def _stand(scene: ArgosaScene, who: Fighter) -> None:
    if not who.effect("prone"):
        raise Refusal(f"{who.name} is not Prone.")
    escapes.stand(scene, who, spends_move=True)


def _reload(scene: ArgosaScene, who: Fighter) -> None:
    if not who.unloaded:
        raise Refusal(f"{who.name} has nothing to reload.")
    if acting.takes_action(scene, who):
        scene.update(who, unloaded=(), reloaded_in=scene.round)
        scene.say("note", f"{who.name} reloads", actor=who, told=True)


def _pick_up(scene: ArgosaScene, who: Fighter) -> None:
    if not who.dropped:
        raise Refusal(f"{who.name} has dropped nothing.")
    scene.update(who, dropped=())
    scene.say("note", f"{who.name} is armed again", actor=who, told=True)


def _other(scene: ArgosaScene, who: Fighter) -> None:
    if acting.takes_action(scene, who):
        scene.say("note", f"{who.name} takes an action", actor=who)


class LesserAction(NamedTuple):
    rule: Callable[[ArgosaScene, Fighter], None]
    hint: str


LESSER_ACTIONS = {
    "dodge": LesserAction(_dodge, "attacks on it have disadvantage until its next turn"),
    "stand": LesserAction(_stand, "get up, for the move"),
    "reload": LesserAction(_reload, "a crossbow; lost if it is hurt this round"),
    "pick-up": LesserAction(_pick_up, "a dropped weapon or shield"),
    "restock": LesserAction(ammunition.restock, "ammunition, in a village"),
    "other": LesserAction(_other, "any other action, with the checks that acting calls for"),
}


def do(scene: ArgosaScene, args: DoArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        LESSER_ACTIONS[args.action].rule(scene, scene.now(who))
