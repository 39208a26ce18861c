"""Roll-under checks, Luck saves, contests and Rerolls."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from tracker.dice.asks import Bonus, Roll, sum_of
from tracker.games.argosa.rows.basics import Attribute, CheckRule, Condition, LuckKind, Skill
from tracker.games.argosa.rows.phrases import with_aside
from tracker.games.argosa.sheet import gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common import effects

HIGHEST_TARGET = 18
LUCK_FLOOR = 5
DEATH_SAVE_SCORE = 10
HEALING_MAGIC_BONUS = 2


class Edge(Enum):
    """Whether a d20 is rolled once, or twice with the better or the worse die kept."""

    NONE = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()

    @property
    def suffix(self) -> str:
        """The words that follow a roll's target in a hint."""
        return "" if self is Edge.NONE else f" with {self.name.lower()}"


def edge_of(advantage: bool, disadvantage: bool) -> Edge:
    """Advantage and disadvantage cancel each other."""
    if advantage == disadvantage:
        return Edge.NONE
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE


class Circumstances(NamedTuple):
    """What the GM adds to a check."""

    mod: int = 0
    adv: bool = False
    disadv: bool = False
    skilled: bool = False


PLAIN = Circumstances()


class Check(NamedTuple):
    """A check before it is rolled."""

    name: str  # A line answers the roll by this name.
    title: str
    score: int
    bonuses: tuple[Bonus, ...] = ()
    edge: Edge = Edge.NONE
    rerollable: bool = False
    is_luck: bool = False
    is_save: bool = False
    about: tuple[str, ...] = ()  # Modifiers of these targets bear on it.

    @property
    def target(self) -> int:
        """The highest die that passes. Bonuses cannot raise it above 18."""
        modified = self.score + sum_of(self.bonuses)
        return min(modified, max(self.score, HIGHEST_TARGET))

    @property
    def chance(self) -> float:
        one_die = min(max(self.target, 0), 19) / 20
        if self.edge is Edge.ADVANTAGE:
            return 1 - (1 - one_die) ** 2
        if self.edge is Edge.DISADVANTAGE:
            return one_die**2
        return one_die

    @property
    def hint(self) -> str:
        return f"{self.target} or under{self.edge.suffix}: {self.chance:.0%}"

    def passes(self, die: int) -> bool:
        return die <= self.target and die != 20

    def kept_die(self, dice: Sequence[int]) -> int:
        return min(dice) if self.edge is Edge.ADVANTAGE else max(dice)


class Verdict(NamedTuple):
    """How a check turned out."""

    passed: bool
    great: bool = False
    terrible: bool = False
    margin: int = 0

    @property
    def text(self) -> str:
        if self.great:
            return "Great Success"
        if self.terrible:
            return "Terrible Failure"
        return "success" if self.passed else "failure"


def verdict_of(check: Check, die: int) -> Verdict:
    passed = check.passes(die)
    great = passed and die <= check.score // 2
    terrible = not passed and (die == 20 or die > check.score * 3 // 2)
    return Verdict(passed, great, terrible, margin=check.target - die)


def group_passes(verdicts: Sequence[Verdict]) -> bool:
    """A group check passes if more than half of its members do."""
    return count_passed(verdicts) * 2 > len(verdicts)


def count_passed(verdicts: Sequence[Verdict]) -> int:
    return len([verdict for verdict in verdicts if verdict.passed])


def with_modifiers(
    profile: Profile, check: Check, how: Circumstances, *targets: str, in_score: Sequence[str] = ()
) -> Check:
    """Add the bonuses and the edge that bear on these targets.

    The targets in `in_score` give only their edge, because the score counts their modifiers already.
    """
    bonuses = (*check.bonuses, *profile.bonuses(*targets), Bonus("GM", how.mod))
    advantage = how.adv or bool(profile.advantages(*targets, *in_score))
    disadvantage = how.disadv or bool(profile.disadvantages(*targets, *in_score))
    return check._replace(bonuses=bonuses, edge=edge_of(advantage, disadvantage), about=targets)


def kinds_of(profile: Profile, about: Sequence[str]) -> list[str]:
    """These kinds of check, and every kind that one of them counts as."""
    skills = profile.scene.content.all(Skill)
    kinds = list(about)
    for id in about:
        if id in skills:
            kinds += skills[id].counts_as
    return list(dict.fromkeys(kinds))


def attribute_check(
    profile: Profile, attribute: Attribute, about: Sequence[str] = (), how: Circumstances = PLAIN
) -> Check:
    """`about` holds skills and other kinds of check, such as `hearing` or `morale`."""
    skilled = how.skilled or any(id in profile.who.skills for id in about)
    title = with_aside(attribute.title(), ", ".join(id for id in about if not id.startswith("against-")))
    skill = Bonus("skill", 1 if skilled else 0)
    check = Check("check", f"{title} check", profile.score(attribute), (skill,), rerollable=skilled)
    reasoning = ["reasoning"] if attribute == "int" and "casting" not in about else []
    kinds = (*kinds_of(profile, about), *reasoning)
    return with_modifiers(profile, check, how, "check", *kinds, in_score=(attribute,))


def luck_check(profile: Profile, kind: LuckKind, how: Circumstances = PLAIN, about: Sequence[str] = ()) -> Check:
    check = Check(
        "luck", "Luck save", _lender(profile.scene, profile.who).luck, rerollable=True, is_luck=True, is_save=True
    )
    if kind != "" and kind != "plain":
        cover = profile.cover if kind == "dex" else 0
        bonuses = (Bonus(kind.title(), profile.modifier(kind)), Bonus("cover", cover))
        check = check._replace(title=f"Luck ({kind.title()}) save", bonuses=bonuses)
    company = _company(profile)
    lucky = next((each for each in company if each.has("lucky-company") and each.who.id != profile.who.id), None)
    if lucky:
        check = check._replace(bonuses=(*check.bonuses, Bonus(lucky.cause_of("lucky-company"), 1)))
    if "retreat" in about and any(each.has("rearguard") for each in company):
        how = how._replace(adv=True)
    return with_modifiers(profile, check, how, "luck", f"luck-{kind}", *about)


def _company(profile: Profile) -> list[Profile]:
    """The PCs who are up, and whose race or style may help this one."""
    if not profile.who.is_pc:
        return []
    able = (who for who in profile.scene.combatants if who.is_pc and who.state == "up")
    return [Profile(profile.scene, who) for who in able if who.race or who.style or who.swapped_style]


def _lender(scene: ArgosaScene, who: Fighter) -> Fighter:
    """A ranger's beast uses its ranger's Luck and Rerolls. Anybody else uses its own."""
    return scene.find(who.ranger) or who


def init_check(profile: Profile) -> Check:
    scene, who = profile.scene, profile.who
    weapon = gear.in_hand(scene, who)
    has_free_hand = gear.hands_needed(weapon) < profile.hands and not gear.holds_shield(who)
    free_hand = Bonus("a free hand", 1 if has_free_hand and scene.setting("free-hand") == "on" else 0)
    check = Check("init", "Init check", profile.init, (Bonus(weapon.title, weapon.init), free_hand))
    return with_modifiers(profile, check, PLAIN, "init")


def death_check(profile: Profile, how: Circumstances = PLAIN) -> Check:
    best = max(profile.modifier("con"), profile.modifier("will"), 0)
    magic = HEALING_MAGIC_BONUS if profile.who.healed_while_down else 0
    aid = (
        Bonus(profile.cause_of("hardy"), HEALING_MAGIC_BONUS) if profile.has("hardy") else Bonus("healing magic", magic)
    )
    bonuses = (Bonus("Con or Will", best), aid)
    check = Check("death", "Death save", DEATH_SAVE_SCORE, bonuses, rerollable=True, is_save=True)
    return with_modifiers(profile, check, how, "death")


def roll_check(scene: ArgosaScene, who: Fighter, check: Check, why: str = "") -> Verdict:
    """Roll the check and log it. A failure may be rerolled, and a passed Luck save costs a PC a point of Luck."""
    heading = f"{who.name}'s {with_aside(check.title, why)}"
    die = _roll_die(scene, who, check, heading)
    verdict = verdict_of(check, die)
    who = scene.now(who)
    costs_luck = verdict.passed and check.is_luck and who.is_pc and who.luck > LUCK_FLOOR
    if costs_luck:
        scene.update(who, luck=who.luck - 1)
    if not scene.quiet:
        _log_check(scene, who, check, heading, die, costs_luck)
    use_up_effects(scene, who, check.about)
    return verdict


def _log_check(scene: ArgosaScene, before: Fighter, check: Check, heading: str, die: int, costs_luck: bool) -> None:
    verdict = verdict_of(check, die)
    text = f"{heading}: {die} v {check.target}, {verdict.text}"
    brief = f"{check.title} {die} v {check.target}, {verdict.text}"
    if check.is_save:
        brief = f"{check.title} {'passes' if verdict.passed else 'fails'}"
    if costs_luck:
        brief += ", -1 Luck"
        text += f"; Luck {before.luck} → {before.luck - 1}"
    told = text if before.true_side == "party" else f"{heading}: {verdict.text}"
    totals = () if costs_luck else [die]
    scene.say("check", text, _target_explained(check), actor=before, told=told, totals=totals, brief=brief)


def use_up_effects(scene: ArgosaScene, who: Fighter, targets: Sequence[str]) -> None:
    """End the effects that serve for one roll, if they bore on a roll of these targets."""
    for effect, rule in effects.with_rows(scene, scene.now(who), Condition):
        if rule.ends_with == "roll" and not set(targets).isdisjoint(rule.modifier_targets()):
            effects.drop(scene, who, effect.id, "used")


def _roll_die(scene: ArgosaScene, who: Fighter, check: Check, purpose: str) -> int:
    """The die that counts, after advantage and any Reroll."""
    roll = Roll(check.name, "1d20", purpose, who.id, bounded=True, hint="" if scene.quiet else check.hint)
    dice = [scene.roll(roll).total]
    if check.edge is not Edge.NONE:
        dice.append(scene.roll(roll._replace(purpose=f"{purpose}, second die")).total)
    die = check.kept_die(dice)
    if check.passes(die) or not (check.rerollable or who.rank == "boss"):
        return die
    failed_save = f"{who.name} fails, {die} v {check.target}" if check.is_save else ""
    if not spends_reroll(scene, who, failed_save):
        return die
    dice.remove(max(dice))
    dice.append(scene.roll(roll._replace(purpose=f"{purpose}, rerolled")).total)
    return check.kept_die(dice)


def _target_explained(check: Check) -> str:
    bonuses = "".join(f" {amount:+} {reason}" for reason, amount in check.bonuses if amount)
    return f"needs {check.hint} ({check.score}{bonuses})" if bonuses else f"needs {check.hint}"


def spends_reroll(scene: ArgosaScene, who: Fighter, failed_save: str = "") -> bool:
    """Spend a Reroll if the GM says so. A fighter can spend only one in a command.

    A prompt stops to ask only after a failed save, where most is at stake.
    """
    who = _lender(scene, scene.now(who))
    if scene.quiet or not who.rerolls or ("reroll", who.id) in scene.done_once:
        return False
    spends = f"{who.name} spends a Reroll"
    if failed_save:
        wanted = questions.ask_yes_or_no(scene, "reroll", f"{failed_save}. Spend a Reroll ({who.rerolls} left)?", False)
    else:
        wanted = scene.volunteered("reroll", spends)
    if wanted:
        scene.update(who, rerolls=who.rerolls - 1)
        scene.done_once.add(("reroll", who.id))
        scene.say("note", f"{spends}: {who.rerolls - 1} left", actor=who, told=spends)
    return wanted


def remind_of_setback(scene: ArgosaScene, who: Fighter, verdict: Verdict) -> None:
    if verdict.terrible:
        scene.remind(f"A Terrible Failure: give {who.name} a setback", who)


def roll_attribute(
    scene: ArgosaScene, who: Fighter, attribute: Attribute, why: str = "", about: Sequence[str] = ()
) -> Verdict:
    return roll_check(scene, who, attribute_check(Profile(scene, scene.now(who)), attribute, about), why)


def luck_save(scene: ArgosaScene, who: Fighter, kind: LuckKind, why: str = "", how: Circumstances = PLAIN) -> bool:
    """Roll a Luck save, and say whether it passed."""
    return roll_check(scene, who, luck_check(Profile(scene, scene.now(who)), kind, how), why).passed


def roll_contest(
    scene: ArgosaScene, who: Fighter, own: Attribute, rival: Fighter, theirs: Attribute, why: str = ""
) -> Literal["won", "lost", "tied"]:
    """Both roll, and the one who passes by more wins. The result is that of `who`."""
    return contest_result(roll_attribute(scene, who, own, why), roll_attribute(scene, rival, theirs, why))


def contest_result(own_verdict: Verdict, rival_verdict: Verdict) -> Literal["won", "lost", "tied"]:
    if own_verdict.passed and rival_verdict.passed:
        if own_verdict.margin == rival_verdict.margin:
            return "tied"
        return "won" if own_verdict.margin > rival_verdict.margin else "lost"
    if own_verdict.passed:
        return "won"
    return "lost" if rival_verdict.passed else "tied"


def checks_for(profile: Profile, check_rule: CheckRule) -> dict[str, Check]:
    """Each check that can pass the check when nobody resists, by the word that picks it.

    A creature makes no check of an attribute that it lacks, so the mindless need no Will to act while they burn.
    """
    attributes = check_rule.checks
    if not attributes and check_rule.contest:
        attributes = (check_rule.contest,)
    about = (check_rule.skill,) if check_rule.skill else ()
    offered: dict[str, Check] = {
        each: attribute_check(profile, each, about) for each in attributes if each not in profile.who.lacks
    }
    if check_rule.luck:
        offered["luck"] = luck_check(profile, check_rule.luck)
    return offered


def usual_choice(offered: dict[str, Check]) -> str:
    """The likeliest attribute check. Luck is the last resort, because passing a Luck save costs Luck."""
    attributes = [word for word, check in offered.items() if not check.is_luck]
    return max(attributes, key=lambda word: offered[word].chance, default="luck")


def chance_to_pass(profile: Profile, check_rule: CheckRule) -> float:
    """The chance of passing the check when nobody resists and the GM picks no check."""
    offered = checks_for(profile, check_rule)
    return offered[usual_choice(offered)].chance if offered else 1.0


def passes(scene: ArgosaScene, who: Fighter, check_rule: CheckRule, why: str, rival: Fighter | None = None) -> bool:
    """Roll the check. The GM may pick another check than the usual one."""
    if check_rule.contest and rival:
        return roll_contest(scene, who, check_rule.contest, rival, check_rule.contest, why) == "won"
    offered = checks_for(Profile(scene, scene.now(who)), check_rule)
    if not offered:
        return True
    choice = usual_choice(offered)
    if check_rule.luck and scene.offers("luck") and not scene.offers("check"):
        choice = "luck"
    if len(offered) > 1:
        choice = scene.overrule_word("using", choice, f"{who.name} rolls against", tuple(offered))
    return roll_check(scene, who, offered[choice], why).passed
