"""Days of rest, and the healing of treated wounds as days pass."""

from collections import Counter

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.actions import care, verbal
from tracker.games.witcher.harm import conditions, healing, vitals, wounds
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.sheet import wound_state
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.durations import DAY
from tracker.rules.arguments import Who
from tracker.rules.common.mechanisms import clock, uses
from tracker.text import counted, listed

_HEALING_HANDS_BONUS = 3


class RestArguments(Who):
    days: int = 1
    care: str = "none"
    strenuous: bool = False


def rest(scene: WitcherScene, args: RestArguments) -> None:
    resting = [who for who in scene.many(args.who) if not who.vehicle]
    for who in scene.one_by_one(resting):
        if who.state == "dying":
            raise Refusal(f"{who.name} is dying, and cannot rest; stabilize first.")
        if who.state == "dead":
            raise Refusal(f"{who.name} is dead, and cannot rest.")
    for who in scene.one_by_one(resting):
        _rest_one(scene, who, args)
    clock.after_rest(scene, resting, args.days * DAY)


def _rest_one(scene: WitcherScene, who: Fighter, args: RestArguments) -> None:
    manner = ", strenuous" if args.strenuous else ""
    scene.say("note", f"{who.name} rests {counted(args.days, 'day')}{manner}", actor=who)
    _end_short_effects(scene, who, args.days)
    days_by_hp = _pass_days(scene, who, args)
    for wound in scene.now(who).wounds:
        if wound.days:
            text = f"{who.name}'s {wound_state.title(scene, wound)}: {counted(wound.days, 'day')} to go"
            scene.say("note", text, target=who)
    if args.care == "none":
        scene.say("note", f"Nobody has tended {who.name}, so no HP return", target=who)
    else:
        rates = " + ".join(f"{counted(days, 'day')} × {hp}" for hp, days in days_by_hp.items())
        vitals.regain_hp(scene, who, sum(days * hp for hp, days in days_by_hp.items()), rates, cause="rest")
    scene.update(who, sta=Profile(scene, scene.now(who)).max_sta().value)
    ticking = care.ticking_effects(scene, scene.now(who)) + care.ticking_wounds(scene, scene.now(who))
    if ticking:
        scene.warn(f"{who.name} still has {listed(ticking, 'and')}; rest applies no ticks", who)


def _pass_days(scene: WitcherScene, who: Fighter, args: RestArguments) -> Counter[int]:
    """Let the treated wounds heal, and count the days at each rate of HP. REC may rise as a wound heals."""
    days_by_hp: Counter[int] = Counter()
    days_left = args.days
    while days_left:
        # Until the next wound heals, every day is like the last.
        days = _days_until_a_wound_heals(scene.now(who), days_left)
        days_by_hp[_hp_for_a_day(scene, who, args)] += days
        _heal_wounds(scene, scene.now(who), days)
        days_left -= days
    return days_by_hp


def _hp_for_a_day(scene: WitcherScene, who: Fighter, args: RestArguments) -> int:
    hp = Profile(scene, scene.now(who)).rec().value
    if args.strenuous:
        hp //= 2
    if args.care == "hands":
        hp += _HEALING_HANDS_BONUS
    return hp


def _end_short_effects(scene: WitcherScene, who: Fighter, days: int) -> None:
    clock.rest(scene, who, days * DAY)
    for id in ("stun", "prone", "aiming", "grappled"):
        conditions.end(scene, who, id, "rest")
    conditions.end_holds_of(scene, who)
    weapons = tuple(evolve(each, trouble="") for each in scene.now(who).weapons)
    scene.update(who, weapons=weapons, luck_spent=0, sways=verbal.sways_lasting(scene, who, ("life",)))
    uses.renew(scene, who, "long-rest")


def let_days_pass(scene: WitcherScene, who: Fighter, days: int) -> None:
    """Treated wounds heal whether or not their bearer rests."""
    while days:
        stretch = _days_until_a_wound_heals(scene.now(who), days)
        _heal_wounds(scene, scene.now(who), stretch)
        days -= stretch


def _days_until_a_wound_heals(who: Fighter, most: int) -> int:
    return min([most, *(each.days or 1 for each in who.wounds if each.stage == "treated")])


def _heal_wounds(scene: WitcherScene, who: Fighter, days: int) -> None:
    for wound in (healing.after_rest(scene, who, each, days) for each in who.wounds if each.stage == "treated"):
        go_on_healing(scene, who, wound)
    after = scene.now(who)
    for wound in (each for each in after.wounds if each.stage == "treated"):
        wounds.put(scene, who, healing.with_added_days_kept(scene, who, after, wound))


def go_on_healing(scene: WitcherScene, who: Fighter, wound: Wound) -> None:
    """Put a treated wound on the sheet with its days. With none left, it has healed."""
    rule = scene.content.row(WoundRule, wound.id)
    if wound.days:
        wounds.put(scene, who, wound)
    elif rule.for_life or rule.lost_limb:
        wounds.put(scene, who, evolve(wound, stage="healed", days=None, healed_minutes=0))
        scene.say(
            "note", f"{who.name}'s {wound_state.title(scene, wound)} has healed as far as it ever will", target=who
        )
    else:
        wounds.remove(scene, who, wound, "healed")
