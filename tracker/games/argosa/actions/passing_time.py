"""What the passing of minutes and days does to conditions and wounds."""

from attrs import evolve

from tracker.dice.expression import dice
from tracker.games.argosa.actions import care, escapes
from tracker.games.argosa.harm import conditions, vitals, wounds
from tracker.games.argosa.sheet import checks, limits
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common.mechanisms import clock

_BRIEF_CONDITIONS = ("prone", "stunned", "dazed")
# These take an action or a contest to end, for which only a rest is sure to have had the time.
_ENDED_BY_ANY_REST = ("grabbed", "burning")


def rest(scene: ArgosaScene, who: Fighter, seconds: int) -> None:
    for id in _ENDED_BY_ANY_REST:
        conditions.end(scene, who, id, "time is up")
    clock.rest(scene, who, seconds)


def endless_harm(scene: ArgosaScene, who: Fighter) -> list[str]:
    found = ["at 0 hp"] if vitals.awaits_death_save(scene, who) else []
    found += [rule.title for effect, rule in conditions.current(scene, who) if rule.tick and not effect.is_timed]
    hurting = (each for each in who.wounds if wounds.keeps_hurting(scene, each) and each.rounds is None)
    return found + [wounds.title(scene, each) for each in hurting]


def tend(scene: ArgosaScene, who: Fighter) -> None:
    """Make the Death save, put out a fire, and stitch a wound if the party has an apothecary, or else bandage it."""
    if vitals.awaits_death_save(scene, who):
        care.death_save(scene, who, checks.PLAIN)
    for effect, rule in conditions.current(scene, who):
        if rule.tick and rule.ending and not scene.now(who).gone:
            escapes.shake(scene, escapes.ShakeArguments(who=(who.id,), effect=effect.id))
    able = (each for each in scene.combatants if each.side == who.side and each.state == "up")
    apothecary = next((each for each in able if "apothecary" in each.skills), None)
    if apothecary and care.needs_stitches(scene, scene.now(who)):
        care.stitch(scene, care.CareArguments(who=(who.id,), by=(apothecary.id,)))
    if care.needs_bandage(scene, scene.now(who)):
        care.bandage(scene, care.CareArguments(who=(who.id,)))


def calm_down(scene: ArgosaScene, who: Fighter) -> None:
    """The fighter has time to stand up and rearm."""
    for id in _BRIEF_CONDITIONS:
        conditions.end(scene, who, id, "time is up")
    if who.dropped or who.unloaded:
        scene.update(who, dropped=(), unloaded=())


def after_rounds(scene: ArgosaScene, who: Fighter, rounds: int) -> None:
    for wound in scene.now(who).wounds:
        is_restored = wounds.course_of(scene, wound).lasts == "as-attribute-loss" and not wound.losses
        if is_restored or (wound.rounds is not None and wound.rounds <= rounds):
            wounds.mend(scene, who, wound, "time is up")
        else:
            left = None if wound.rounds is None else wound.rounds - rounds
            wounds.replace(scene, who, wound, evolve(wound, rounds=left, bandaged=max(wound.bandaged - rounds, 0)))


def pass_days(scene: ArgosaScene, who: Fighter, days: int, resting: bool) -> None:
    limits.renew(scene, who, "day")
    for wound in scene.now(who).wounds:
        if scene.now(who).state == "dead":
            return
        loss = wounds.trauma_of(scene, wound).loss
        untreated = wounds.needs_care(scene, wound)
        if untreated and loss and loss.daily:
            _fester(scene, who, wound, loss.daily, days)
        else:
            _count_down_days(scene, who, wound, days, resting)
        if untreated and not scene.now(who).gone:
            scene.remind(f"{who.name}'s {wounds.title(scene, wound)} will not heal until it is treated", who)


def _count_down_days(scene: ArgosaScene, who: Fighter, wound: Wound, days: int, resting: bool) -> None:
    course = wounds.course_of(scene, wound)
    untreated = wounds.needs_care(scene, wound)
    lacks_rest = course.rest and not resting
    lacks_daily_care = course.care == "daily" and untreated
    if wound.days is None or lacks_rest or lacks_daily_care:
        return
    older = evolve(wound, days=max(wound.days - days, 0))
    wounds.replace(scene, who, wound, older)
    if older.days:
        return
    if course.fatal:
        vitals.die(scene, who, wounds.trauma_of(scene, wound).title)
    elif not untreated:
        wounds.mend(scene, who, older)


def _fester(scene: ArgosaScene, who: Fighter, wound: Wound, daily: str, days: int) -> None:
    """Take more of the attribute at each dawn. The fighter dies when it reaches 0."""
    # A fixed loss needs no roll, so all its days are taken at once.
    steps, days_a_step = (days, 1) if dice(daily).terms else (1, days)
    for attribute in wound.losses:
        for _ in range(steps):
            score = Profile(scene, scene.now(who)).uncapped_score(attribute)
            each_day = max(scene.amount(daily, f"{attribute.title()} lost at dawn", who=who), 0)
            lost = min(each_day * days_a_step, score)
            worse = evolve(wound, losses=wound.losses | {attribute: wound.losses[attribute] + lost})
            wounds.replace(scene, who, wound, worse)
            wound = worse
            scene.say("note", f"{who.name} at dawn: {attribute.title()} {score} → {score - lost}", target=who)
            if lost == score:
                vitals.die(scene, who, wounds.title(scene, wound))
                return
