"""The Rescue: once in an adventure, a PC may try to undo what has just befallen somebody else."""

from typing import Literal

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.argosa.harm import last_harm, taking_back
from tracker.games.argosa.sheet import checks, rescuers
from tracker.games.argosa.sheet.checks import Verdict
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import WhoAndTarget


class RescueArguments(WhoAndTarget):
    attribute: Literal["", "str", "dex"] = ""


def rescue(scene: ArgosaScene, args: RescueArguments) -> None:
    (who,) = scene.many(args.who)
    (target,) = scene.many(args.target)
    if not who.is_pc:
        raise Refusal(f"Only a PC can try a Rescue, and {who.name} is none.")
    if who.id == target.id:
        raise Refusal(f"A Rescue protects somebody else, and not {who.name}.")
    if cause := rescuers.why_unable(Profile(scene, who)):
        scene.warn(f"{who.name} should not be able to try a Rescue ({cause})", who)
    harm = last_harm.standing(target)
    if harm:
        taking_back.warn_if_old(scene, target, harm)
    if harm and harm.rescue_tried:
        scene.warn(f"Only one may try to rescue {target.name} from that, and one has", target)
    scene.update(who, rescue_spent=True)
    scene.say("action", f"{who.name} tries to rescue {target.name}", actor=who, others=[target], told=True)
    verdict = _roll(scene, scene.now(who), args)
    if not verdict.passed:
        scene.say("state", f"{who.name}'s Rescue fails", actor=who, told=True, brief="the Rescue fails")
        checks.remind_of_setback(scene, who, verdict)
        if harm:
            scene.update(target, last_harm=evolve(harm, rescue_tried=True))
    elif harm:
        taking_back.take_back(scene, target, harm, f"{who.name}'s Rescue", who)
    else:
        scene.remind(f"{who.name}'s Rescue works. {target.name} has no harm to take back: say what it averts", who)


def _roll(scene: ArgosaScene, who: Fighter, args: RescueArguments) -> Verdict:
    """The verdict of the Init check if that fails, or else of the Luck check."""
    profile = Profile(scene, who)
    if profile.has("protector"):
        scene.say("note", f"{who.name} needs no Init check ({profile.cause_of('protector')})", actor=who)
    else:
        verdict = checks.roll_check(scene, who, checks.init_check(profile), "Rescue")
        if not verdict.passed:
            return verdict
    luck = checks.luck_check(Profile(scene, scene.now(who)), args.attribute or "plain")
    return checks.roll_check(scene, who, luck, "Rescue")
