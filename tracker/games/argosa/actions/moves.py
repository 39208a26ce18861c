"""Checks and saves that the GM calls for, exploits, falls, and the lesser actions."""

from collections.abc import Callable

from tracker.errors import Refusal
from tracker.games.argosa.actions import care, escapes
from tracker.games.argosa.attack import trauma
from tracker.games.argosa.attack.cause import Cause
from tracker.games.argosa.harm import conditions, landing, vitals
from tracker.games.argosa.rows.basics import ATTRIBUTES, Skill
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.types import Data
from tracker.text import listed

MINOR_EXPLOITS = {"trip": "trip", "shove": "push", "grab": "grab", "disarm": "disarm"}
_MOST_TERRIFIED_HD = 2


def _circumstances(args: Data) -> checks.Circumstances:
    return checks.Circumstances(args.get("mod", 0), *(bool(args.get(word)) for word in ("adv", "disadv", "skilled")))


def check(scene: ArgosaScene, args: Data) -> None:
    """With several, it is a group check too."""
    everyone, id, passed = scene.many(args.get("who", ())), args["skill"], 0
    about = [*([] if id in (*ATTRIBUTES, "init", "luck") else [id]), *args.get("about", ())]
    for who in everyone:
        profile, how = Profile(scene, who), _circumstances(args)
        if id == "luck":
            wanted = checks.luck_check(profile, "plain", how, about)
            wanted = wanted if not scene.offers("check") else wanted._replace(name="check")
        elif id == "init":
            wanted = checks.adjusted(profile, checks.Check("check", "Init check", profile.init), how, "init")
        else:
            attribute = id if id in ATTRIBUTES else scene.content.row(Skill, id).attribute
            wanted = checks.attribute_check(profile, attribute, about, how)
        wanted = wanted._replace(score=args.get("dc", wanted.score), rerollable=wanted.rerollable or "ability" in args)
        verdict = checks.make(scene, who, wanted)
        passed += verdict.passed
        if not verdict.passed and profile.flagged("unsteady") and "mobility" in checks.kinds_of(profile, about):
            conditions.give(scene, who, "prone")
    if len(everyone) > 1:
        result = "passes" if passed * 2 > len(everyone) else "fails"
        scene.say("check", f"{passed} of {len(everyone)} pass: as a group check, it {result}")


def save(scene: ArgosaScene, args: Data) -> None:
    everyone, how = scene.many(args.get("who", ())), _circumstances(args)
    if args["save"] == "luck":
        for who in everyone:
            checks.luck_save(scene, who, args.get("attribute", "plain"), how=how)
        return
    fallen = [who for who in everyone if vitals.awaits_death_save(scene, who)]
    if not fallen:
        raise Refusal(f"A Death save is for a PC at 0 hp, which {listed(who.name for who in everyone)} is not.")
    for who in fallen:
        care.death_save(scene, who, how)


def contest(scene: ArgosaScene, args: Data) -> None:
    (who,), (rival,) = scene.many(args.get("who", ())), scene.many(args.get("target", ()))
    own = args.get("attribute", "str")
    won = checks.contest(scene, who, own, rival, args.get("against") or own, "contest")
    text = f"{(who if won > 0 else rival).name} wins the contest" if won else "Nobody wins: nothing changes"
    scene.say("check", text, actor=who, target=rival, told=True)


def exploit(scene: ArgosaScene, args: Data) -> None:
    (who,), (target,) = scene.many(args.get("who", ())), scene.many(args.get("target", ()))
    major = args["exploit"] == "major"
    kind = "major-exploit" if major else "minor-exploit"
    if major and not who.is_pc:
        raise Refusal(f"Only a PC can try a Major Exploit, and {who.name} is none.")
    if kind in who.spent:
        scene.warn(f"{who.name} has failed such an exploit already, which bars it for this fight", who)
    if major and target.rank and not target.wounded:
        scene.say("note", f"{target.name} is a {target.rank.title()}, and not yet Wounded", target=target)
        worked = False
    elif major:
        worked = checks.luck_save(scene, who, "plain", "Major Exploit")
    else:
        own = args.get("attribute", "str")
        worked = checks.contest(scene, who, own, target, args.get("against") or own, args["exploit"]) > 0
    if not worked:
        scene.update(who, spent=tuple(dict.fromkeys((*who.spent, kind))))
        scene.say("note", f"{who.name}'s exploit fails: no more of that kind in this fight", actor=who, told=True)
    elif major:
        scene.remind(f"{who.name}'s Major Exploit works: the GM rules what it does to {target.name}", who)
    else:
        trauma.apply(scene, target, scene.content.row(Trauma, MINOR_EXPLOITS[args["exploit"]]), Cause(who))


def fall(scene: ArgosaScene, args: Data) -> None:
    for who in scene.many(args.get("who", ())):
        landing.land(scene, who, landing.rolled_damage(scene, "3d6", "fall", who), cause="fall")
        if not scene.now(who).gone and not checks.luck_save(scene, who, "dex", "fall"):
            trauma.roll_on(scene, who, "blunt")


def terrify(scene: ArgosaScene, args: Data) -> None:
    for who in scene.many(args.get("who", ())):
        hd = who.hit_dice[0] if who.hd else who.level
        if hd > _MOST_TERRIFIED_HD or "will" in who.lacks or Profile(scene, who).is_immune("mind"):
            scene.say("note", f"{who.name} is not frightened", target=who)
        elif not checks.check(scene, who, "will", "terror").passed:
            conditions.give(scene, who, "fleeing", scene.amount("2d6", "rounds of flight", who=who))


def _dodge(scene: ArgosaScene, who: Fighter) -> None:
    if landing.takes_action(scene, who):
        conditions.give(scene, who, "dodging")


def _stand(scene: ArgosaScene, who: Fighter) -> None:
    if not who.effect("prone"):
        raise Refusal(f"{who.name} is not Prone.")
    cause = Profile(scene, who).flagged("sluggish")
    if wound := escapes.held_down_by(scene, who):
        escapes.try_wound(scene, who, wound)
    elif not cause or checks.check(scene, who, "will", cause).passed:
        conditions.end(scene, who, "prone", "it costs the move")


def _reload(scene: ArgosaScene, who: Fighter) -> None:
    if not who.unloaded:
        raise Refusal(f"{who.name} has nothing to reload.")
    if landing.takes_action(scene, who):
        scene.update(who, unloaded=(), reloaded_in=scene.round)
        scene.say("note", f"{who.name} reloads", actor=who, told=True)


def _pick_up(scene: ArgosaScene, who: Fighter) -> None:
    if not who.dropped:
        raise Refusal(f"{who.name} has dropped nothing.")
    scene.update(who, dropped=())
    scene.say("note", f"{who.name} is armed again", actor=who, told=True)


def _other(scene: ArgosaScene, who: Fighter) -> None:
    if landing.takes_action(scene, who):
        scene.say("note", f"{who.name} takes an action", actor=who)


DEEDS: dict[str, tuple[Callable[[ArgosaScene, Fighter], None], str]] = {
    "dodge": (_dodge, "attacks on it have disadvantage until its next turn"),
    "stand": (_stand, "get up, for the move"),
    "reload": (_reload, "a crossbow; lost if it is hurt this round"),
    "pick-up": (_pick_up, "a dropped weapon"),
    "other": (_other, "any other action, with the checks that acting calls for"),
}


def do(scene: ArgosaScene, args: Data) -> None:
    for who in scene.many(args.get("who", ())):
        DEEDS[args["action"]][0](scene, scene.now(who))
