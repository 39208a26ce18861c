"""What the passing of minutes and days does to conditions and wounds."""

from attrs import evolve

from tracker.dice.expression import dice
from tracker.games.argosa.harm import conditions, vitals, wounds
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.common import effects

_BRIEF_CONDITIONS = ("prone", "stunned", "dazed", "grabbed", "burning")


def pass_rounds(scene: ArgosaScene, who: Fighter, rounds: int) -> None:
    """Run down whatever is timed. The fighter also has time to get free, stand up, put out a fire and rearm."""
    for effect in scene.now(who).effects:
        is_condition = effects.row_of(scene, effect, Condition) is not None
        is_brief = is_condition and (effect.id in _BRIEF_CONDITIONS or effect.until is not None)
        if is_brief or (effect.rounds is not None and effect.rounds <= rounds):
            conditions.end(scene, who, effect.id, "time is up")
        elif effect.rounds is not None:
            effects.put(scene, who, evolve(effect, rounds=effect.rounds - rounds))
    for wound in scene.now(who).wounds:
        is_restored = wounds.course_of(scene, wound).lasts == "as-attribute-loss" and not wound.losses
        if is_restored or (wound.rounds is not None and wound.rounds <= rounds):
            wounds.mend(scene, who, wound, "time is up")
        else:
            left = None if wound.rounds is None else wound.rounds - rounds
            wounds.replace(scene, who, wound, evolve(wound, rounds=left, bandaged=max(wound.bandaged - rounds, 0)))
    scene.update(who, dropped=(), unloaded=())


def pass_days(scene: ArgosaScene, who: Fighter, days: int, resting: bool) -> None:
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
