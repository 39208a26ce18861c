"""Roll-under checks, Luck saves, contests and Rerolls."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.dice.asks import Bonus, Roll
from tracker.games.argosa.rows.basics import Attribute, LuckKind, Skill, Trial
from tracker.games.argosa.sheet import questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile

HIGHEST_TARGET = 18
LUCK_FLOOR = 5


class Circumstances(NamedTuple):
    """What the GM adds to a check."""

    mod: int = 0
    adv: bool = False
    disadv: bool = False
    skilled: bool = False


PLAIN = Circumstances()


class Check(NamedTuple):
    """A check before it is rolled."""

    name: str  # of its roll
    title: str
    score: int
    bonuses: tuple[Bonus, ...] = ()
    edge: int = 0  # 1 with advantage, -1 with disadvantage
    rerollable: bool = False
    is_luck: bool = False

    @property
    def is_save(self) -> bool:
        return self.is_luck or self.name == "death"

    @property
    def target(self) -> int:
        return min(self.score + sum(bonus.amount for bonus in self.bonuses), max(self.score, HIGHEST_TARGET))

    @property
    def chance(self) -> float:
        single = min(max(self.target, 0), 19) / 20
        return single if not self.edge else single**2 if self.edge < 0 else 1 - (1 - single) ** 2

    @property
    def hint(self) -> str:
        return f"{self.target} or under{edge_text(self.edge)}: {self.chance:.0%}"

    def passes(self, die: int) -> bool:
        return die <= self.target and die != 20


class Verdict(NamedTuple):
    passed: bool
    great: bool = False
    terrible: bool = False
    margin: int = 0

    @property
    def text(self) -> str:
        if self.great or self.terrible:
            return "Great Success" if self.great else "Terrible Failure"
        return "success" if self.passed else "failure"


def edge_of(adv: object, disadv: object) -> int:
    return bool(adv) - bool(disadv)


def edge_text(edge: int) -> str:
    return ("", " with advantage", " with disadvantage")[edge]


def verdict_of(check: Check, die: int) -> Verdict:
    passed = check.passes(die)
    terrible = not passed and (die == 20 or die > check.score * 3 // 2)
    return Verdict(passed, passed and die <= check.score // 2, terrible, check.target - die)


def adjusted(profile: Profile, check: Check, how: Circumstances, *targets: str, counted: Sequence[str] = ()) -> Check:
    """With all that bears on these targets. Of those `counted`, the modifiers are in the score already."""
    bonuses = (*check.bonuses, *profile.bonuses(*targets), Bonus("GM", how.mod))
    everything = (*targets, *counted)
    edge = edge_of(how.adv or profile.advantages(*everything), how.disadv or profile.disadvantages(*everything))
    return check._replace(bonuses=bonuses, edge=edge)


def kinds_of(profile: Profile, about: Sequence[str]) -> list[str]:
    known = profile.scene.content.all(Skill)
    return list(dict.fromkeys([*about, *(kind for id in about if id in known for kind in known[id].counts_as)]))


def attribute_check(
    profile: Profile, attribute: Attribute, about: Sequence[str] = (), how: Circumstances = PLAIN
) -> Check:
    """`about` holds skills and other kinds of check, such as `hearing` or `morale`."""
    skilled = how.skilled or any(id in profile.who.skills for id in about)
    title = attribute.title() + (f" ({', '.join(about)})" if about else "")
    check = Check("check", f"{title} check", profile.score(attribute), (Bonus("skill", int(skilled)),), 0, skilled)
    return adjusted(profile, check, how, "check", *kinds_of(profile, about), counted=(attribute,))


def luck_check(profile: Profile, kind: LuckKind, how: Circumstances = PLAIN, about: Sequence[str] = ()) -> Check:
    check = Check("luck", "Luck save", profile.who.luck, rerollable=True, is_luck=True)
    if kind != "" and kind != "plain":
        bonuses = (Bonus(kind.title(), profile.modifier(kind)), Bonus("cover", profile.cover * (kind == "dex")))
        check = check._replace(title=f"Luck ({kind.title()}) save", bonuses=bonuses)
    return adjusted(profile, check, how, "luck", f"luck-{kind}", *about)


def death_check(profile: Profile, how: Circumstances = PLAIN) -> Check:
    best = max(profile.modifier("con"), profile.modifier("will"), 0)
    bonuses = (Bonus("Con or Will", best), Bonus("healing magic", 2 * profile.who.healed_while_down))
    return adjusted(profile, Check("death", "Death save", 10, bonuses, rerollable=True), how, "death")


def make(scene: ArgosaScene, who: Fighter, check: Check, why: str = "") -> Verdict:
    """Rolls it, offers a Reroll if it fails, logs it, and takes the Luck that a passed save costs."""
    title = f"{check.title}{f' ({why})' if why else ''}"
    roll = Roll(check.name, "1d20", f"{who.name}'s {title}", who.id, bounded=True, hint=check.hint)
    keep = min if check.edge > 0 else max
    dice = [scene.roll(roll).total for _ in range(1 + abs(check.edge))]
    if not check.passes(keep(dice)) and (check.rerollable or who.rank == "boss"):
        failure = f"{who.name} fails, {keep(dice)} v {check.target}" if check.is_save else ""
        if spends_reroll(scene, who, failure):
            dice = [*sorted(dice)[:-1], scene.roll(roll._replace(purpose=f"{roll.purpose}, rerolled")).total]
    verdict = verdict_of(check, keep(dice))
    who, cost = scene.now(who), ""
    if verdict.passed and check.is_luck and who.is_pc and who.luck > LUCK_FLOOR:
        cost = f"; Luck {who.luck} → {who.luck - 1}"
        scene.update(who, luck=who.luck - 1)
    if not scene.quiet:
        text = f"{who.name}'s {title}: {keep(dice)} v {check.target}, {verdict.text}{cost}"
        parts = "".join(f" {amount:+} {reason}" for reason, amount in check.bonuses if amount)
        told = text if who.side == "party" else f"{who.name}'s {title}: {verdict.text}"
        scene.say("check", text, f"needs {check.hint}" + f" ({check.score}{parts})" * bool(parts), actor=who, told=told)
    return verdict


def spends_reroll(scene: ArgosaScene, who: Fighter, failed_save: str = "") -> bool:
    """Only on the GM's word, and once in a command. A prompt stops to ask only for a save, where most is at stake."""
    who, spends = scene.now(who), f"{who.name} spends a Reroll"
    if scene.quiet or not who.rerolls or any(each.text.startswith(spends) for each in scene.log):
        return False
    if failed_save:
        wanted = questions.agreed(scene, "reroll", f"{failed_save}. Spend a Reroll ({who.rerolls} left)?", False)
    else:
        wanted = scene.volunteered("reroll", spends)
    if wanted:
        scene.update(who, rerolls=who.rerolls - 1)
        scene.say("note", f"{spends}: {who.rerolls - 1} left", actor=who, told=spends)
    return wanted


def check(scene: ArgosaScene, who: Fighter, attribute: Attribute, why: str = "", about: Sequence[str] = ()) -> Verdict:
    return make(scene, who, attribute_check(Profile(scene, scene.now(who)), attribute, about), why)


def luck_save(scene: ArgosaScene, who: Fighter, kind: LuckKind, why: str = "", how: Circumstances = PLAIN) -> bool:
    return make(scene, who, luck_check(Profile(scene, scene.now(who)), kind, how), why).passed


def contest(scene: ArgosaScene, who: Fighter, own: Attribute, rival: Fighter, theirs: Attribute, why: str = "") -> int:
    """1 if the first wins, -1 if the rival does, 0 if nothing changes."""
    first, second = check(scene, who, own, why), check(scene, rival, theirs, why)
    ours, others = (each.margin if each.passed else -1 for each in (first, second))
    return (ours > others) - (ours < others)


def passes_trial(scene: ArgosaScene, who: Fighter, trial: Trial, why: str, rival: Fighter | None = None) -> bool:
    """Takes the best plain check, so that no Luck is spent, unless the GM picks another."""
    if trial.contest and rival:
        return contest(scene, who, trial.contest, rival, trial.contest, why) > 0
    profile = Profile(scene, scene.now(who))
    attributes = trial.checks or ((trial.contest,) if trial.contest else ())
    about = (trial.skill,) if trial.skill else ()
    offered = {str(each): attribute_check(profile, each, about) for each in attributes}
    best = max(offered, key=lambda id: offered[id].chance, default="luck")
    if trial.luck:
        offered["luck"] = luck_check(profile, trial.luck)
        best = "luck" if scene.offers("luck") and not scene.offers("check") else best
    if len(offered) > 1:
        best = scene.overrule_word("using", best, f"{who.name} rolls against", tuple(offered))
    return not offered or make(scene, who, offered[best], why).passed
