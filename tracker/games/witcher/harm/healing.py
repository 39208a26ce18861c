"""The days that a treated wound takes to heal.

Another wound can slow healing to a part of a day for each day of rest (T3), so progress is kept in minutes.
"""

from math import ceil

from attrs import evolve

from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import Level, WoundRule
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.modifiers import Factor, Modifier

_DAY = 24 * 60


def with_days_counted(scene: WitcherScene, who: Fighter, wound: Wound) -> Wound:
    """The wound with the days that are left at the present rate."""
    wound, slowing = _with_progress_in_minutes(scene, who, wound), _slowing(scene, who, wound)
    needed = _minutes_needed(scene, who, wound, slowing)
    return evolve(wound, days=max(ceil((needed - wound.healed_minutes) / _minutes_a_day(slowing)), 1))


def with_days_set(scene: WitcherScene, who: Fighter, wound: Wound, days: int) -> Wound:
    """The wound with as much healed as leaves these days at the present rate."""
    slowing = _slowing(scene, who, wound)
    healed = _minutes_needed(scene, who, wound, slowing) - days * _minutes_a_day(slowing)
    return evolve(wound, days=days, healed_minutes=healed, rested=0)


def _minutes_needed(scene: WitcherScene, who: Fighter, wound: Wound, slowing: list[Modifier]) -> int:
    return (_usual_days(scene, who, wound) + sum(each.add for each in slowing)) * _DAY


def recount_after(scene: WitcherScene, who: Fighter, rule: EffectRule | None) -> None:
    """Count the days again, if the effect that has just come or gone changes them."""
    if rule and "healing-days" in rule.modifiers:
        who = scene.now(who)
        counted = (with_days_counted(scene, who, each) if each.stage == "treated" else each for each in who.wounds)
        scene.update(who, wounds=tuple(counted))


def after_rest(scene: WitcherScene, who: Fighter, wound: Wound, days: int) -> Wound:
    """The wound after these days of rest. It has healed if no days are left."""
    wound = _with_progress_in_minutes(scene, who, wound)
    healed = wound.healed_minutes + days * _minutes_a_day(_slowing(scene, who, wound))
    return evolve(wound, days=max((wound.days or 1) - days, 0), healed_minutes=healed)


def with_added_days_kept(scene: WitcherScene, before: Fighter, after: Fighter, wound: Wound) -> Wound:
    """A day that another wound added must still be rested once that wound has healed."""
    added_before, added_after = (sum(each.add for each in _slowing(scene, who, wound)) for who in (before, after))
    return evolve(wound, healed_minutes=wound.healed_minutes - (added_before - added_after) * _DAY)


def _usual_days(scene: WitcherScene, who: Fighter, wound: Wound) -> int:
    """They go by the unwounded BODY (T9)."""
    level = scene.content.row(Level, scene.content.row(WoundRule, wound.id).level)
    return level.healing_days(who.score("body"))


def _slowing(scene: WitcherScene, who: Fighter, wound: Wound) -> list[Modifier]:
    others = tuple(each for each in who.wounds if each.key != wound.key)
    surgery = [Modifier("surgery", factor=Factor(1, 2))] if wound.quickened else []
    return Profile(scene, evolve(who, wounds=others)).on("healing-days") + surgery


def _minutes_a_day(slowing: list[Modifier]) -> int:
    minutes = _DAY
    for each in slowing:
        if each.factor:
            minutes = ceil(minutes * each.factor.over / max(each.factor.times, 1))
    return minutes


def _with_progress_in_minutes(scene: WitcherScene, who: Fighter, wound: Wound) -> Wound:
    """An older save or an import gives whole days rested. With the days left, they show how slowly it was healing."""
    if not wound.rested:
        return wound
    usual, whole = _usual_days(scene, who, wound), wound.rested + (wound.days or 0)
    times_slower = whole // usual if wound.days and whole > usual + 1 else 1
    return evolve(wound, rested=0, healed_minutes=wound.rested * _DAY // times_slower)
