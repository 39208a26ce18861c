"""The checks, saves and contests that the GM calls for."""

from tracker.errors import Refusal
from tracker.games.argosa.actions import care
from tracker.games.argosa.harm import conditions, vitals
from tracker.games.argosa.rows.basics import ATTRIBUTES, Attribute, LuckKind, Skill
from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.checks import Check
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.arguments import Who, WhoAndTarget
from tracker.text import listed

SCORES = (*ATTRIBUTES, "init", "luck")
"""A check can name one of these in place of a skill."""


class CheckArguments(Who):
    skill: str = ""
    about: tuple[str, ...] = ()
    skilled: bool = False
    ability: bool = False
    adv: bool = False
    disadv: bool = False
    mod: int = 0
    dc: int | None = None


class SaveArguments(Who):
    save: str = ""
    attribute: LuckKind = "plain"
    against: str = ""
    adv: bool = False
    disadv: bool = False
    mod: int = 0


class ContestArguments(WhoAndTarget):
    attribute: Attribute = "str"
    against: Attribute | None = None

    @property
    def rival_attribute(self) -> Attribute:
        return self.against or self.attribute


def check(scene: ArgosaScene, args: CheckArguments) -> None:
    """Each fighter rolls the check. If there are several, it is a group check too."""
    about = args.about if args.skill in SCORES else (args.skill, *args.about)
    verdicts = []
    for who in scene.one_by_one(scene.many(args.who)):
        profile = Profile(scene, who)
        verdict = checks.roll_check(scene, who, _called_check(profile, args, about))
        verdicts.append(verdict)
        if not verdict.passed and profile.has("unsteady") and "mobility" in checks.kinds_of(profile, about):
            conditions.give(scene, who, "prone")
    if len(verdicts) > 1:
        result = "passes" if checks.group_passes(verdicts) else "fails"
        scene.say("check", f"{checks.count_passed(verdicts)} of {len(verdicts)} pass: as a group check, it {result}")


def _called_check(profile: Profile, args: CheckArguments, about: tuple[str, ...]) -> Check:
    how = checks.Circumstances(args.mod, args.adv, args.disadv, args.skilled)
    if args.skill == "luck":
        called = checks.luck_check(profile, "plain", how, about)
        if profile.scene.offers("check"):
            called = called._replace(name="check")
    elif args.skill == "init":
        called = checks.with_modifiers(profile, Check("check", "Init check", profile.init), how, "init")
    else:
        attribute = args.skill if args.skill in ATTRIBUTES else profile.scene.content.row(Skill, args.skill).attribute
        called = checks.attribute_check(profile, attribute, about, how)
    if args.dc is not None:
        called = called._replace(score=args.dc)
    if args.ability:
        called = called._replace(rerollable=True)
    return called


def save(scene: ArgosaScene, args: SaveArguments) -> None:
    everyone = scene.many(args.who)
    how = checks.Circumstances(args.mod, args.adv, args.disadv)
    if args.save == "luck":
        for who in scene.one_by_one(everyone):
            about = [f"against-{args.against}"] if args.against else []
            checks.roll_check(scene, who, checks.luck_check(Profile(scene, who), args.attribute, how, about))
        return
    fallen = [who for who in everyone if vitals.awaits_death_save(scene, who)]
    if not fallen:
        raise Refusal(f"A Death save is for a PC at 0 hp, which {listed(who.name for who in everyone)} is not.")
    if scene.head.running and any(each.side != "party" and each.state == "up" for each in scene.combatants):
        scene.warn("A Death save comes after the fight, and foes are still up")
    for who in scene.one_by_one(fallen):
        care.death_save(scene, who, how)


def contest(scene: ArgosaScene, args: ContestArguments) -> None:
    (who,) = scene.many(args.who)
    (rival,) = scene.many(args.target)
    result = checks.roll_contest(scene, who, args.attribute, rival, args.rival_attribute, "contest")
    if result == "tied":
        text = "Nobody wins: nothing changes"
    else:
        winner = who if result == "won" else rival
        text = f"{winner.name} wins the contest"
    scene.say("check", text, actor=who, target=rival, told=True)
