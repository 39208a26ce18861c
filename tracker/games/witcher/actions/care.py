"""First Aid, doctors and healing spells, days of rest, and prosthetics."""

from collections import Counter
from typing import Literal

from attrs import evolve

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.actions import verbal
from tracker.games.witcher.actions.magic import costs
from tracker.games.witcher.harm import acting, conditions, fumbles, healing, vitals, wounds
from tracker.games.witcher.rows.basics import Limb, Location
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import ProstheticRule, WoundRule
from tracker.games.witcher.rows.moves import Spell
from tracker.games.witcher.rows.wording import stage_text
from tracker.games.witcher.sheet import checks, wound_state
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, Prosthetic, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile, stage_of
from tracker.model.durations import DAY
from tracker.rules.arguments import Ids, Who
from tracker.rules.common.effects import rows_on
from tracker.rules.common.mechanisms import clock, uses
from tracker.text import counted, listed

_HEALING_HANDS_BONUS = 3


class CareArguments(BonusArguments):
    wound: str = ""
    side: Limb = ""
    by: Ids = ()


def stabilize(scene: WitcherScene, args: CareArguments) -> None:
    (who,) = scene.many(args.who)
    healer = scene.one(args.by) or who
    if args.by:
        acting.note_action(scene, healer, "First Aid", args.extra)
    else:
        acting.note_deed(scene, healer, "First Aid", args.extra)
    vitals.pay_for_extra_action(scene, healer, args.extra)
    if who.state == "dying" and not args.wound:
        bonuses = checks.declared_bonuses(scene, healer, args)
        if checks.beats(scene, healer, "first-aid", -who.hp, f"First Aid on {who.name}", bonuses):
            vitals.regain_hp(scene, who, 1 - who.hp, cause="stabilized")
        return
    wound = _wound_in_need(scene, who, args, ("fresh",), "stabilized")
    give_first_aid(scene, who, wound, healer, checks.declared_bonuses(scene, healer, args))


def give_first_aid(
    scene: WitcherScene, who: Fighter, wound: Wound, healer: Fighter, bonuses: list[Bonus], dc: int | None = None
) -> None:
    """Try to stabilize a fresh wound, at the DC of its level unless another is given."""
    dc = wound_state.level_of(scene, wound).dc if dc is None else dc
    bonuses = bonuses + Profile(scene, who).bonuses("treatment")
    if checks.beats(scene, healer, "first-aid", dc, f"First Aid on {wound_state.title(scene, wound)}", bonuses):
        _enter_stage(scene, who, evolve(wound, stage="stabilized"))


class TreatArguments(CareArguments):
    method: str = "hands"


def treat(scene: WitcherScene, args: TreatArguments) -> None:
    (who,) = scene.many(args.who)
    healer = scene.one(args.by)
    wound = _wound_in_need(scene, who, args, ("fresh", "stabilized"), "treated")
    if healer:
        acting.note_action(scene, healer, "treatment", args.extra)
    vitals.pay_for_extra_action(scene, healer or who, args.extra)
    level = wound_state.level_of(scene, wound)
    bonuses = checks.declared_bonuses(scene, healer or who, args) + Profile(scene, who).bonuses("treatment")
    if args.method == "hands":
        why = f"Healing Hands on {wound_state.title(scene, wound)}"
        if checks.beats(scene, healer or who, "healing-hands", level.dc, why, bonuses):
            wound = evolve(wound, hands=wound.hands + 1)
    elif _healing_spell_works(scene, who, healer, level.spell_dc, bonuses):
        wound = evolve(wound, spells=wound.spells + 1)
    if wound.hands >= level.turns or wound.spells >= level.spell_uses:
        _enter_stage(scene, who, evolve(wound, stage="treated", hands=0, spells=0))
    else:
        wounds.put(scene, who, wound)
        scene.say(
            "note", f"{who.name}'s {wound_state.title(scene, wound)}: {wound_state.progress(scene, wound)}", target=who
        )


def _healing_spell_works(
    scene: WitcherScene, who: Fighter, healer: Fighter | None, dc: int, bonuses: list[Bonus]
) -> bool:
    """Cast the healing spell once. Only a named healer pays for it, or suffers its fumble."""
    known = healer.spells if healer else ()
    suited = [each for each in scene.content.all(Spell).values() if each.treats_wounds]
    is_priest = healer is not None and healer.is_priest
    spell = min(suited, key=lambda each: (each.id not in known, each.invocation != is_priest), default=None)
    if spell is None:
        raise Refusal("No spell in this fight's content treats wounds.")
    if healer:
        costs.require_magic(scene, healer)
    result = checks.total(scene, checks.skill_roll(scene, healer or who, "spell-casting", bonuses, dc=dc))
    passed = result.total > dc
    scene.say(
        "check",
        f"{spell.title} on {who.name}: {result.total} v DC {dc}, {'passes' if passed else 'fails'}",
        actor=healer,
        totals=[result.total],
    )
    if healer:
        costs.pay(scene, healer, spell.title, spell.sta, spell.element)
        if result.fumble and not fumbles.magic_fumble(scene, healer, result.fumble, spell.element):
            return False
    return passed


def _wound_in_need(scene: WitcherScene, who: Fighter, args: CareArguments, stages: tuple[str, ...], goal: str) -> Wound:
    """The wound to care for: the one that the GM named, or else the worst."""
    named = wounds.wounds_named(who, args.wound, args.side) if args.wound else list(who.wounds)
    for wound in named:
        if scene.content.row(WoundRule, wound.id).kills:
            raise Refusal(f"{wound_state.title(scene, wound).capitalize()} cannot be {goal}.")
    if who.state == "dead":
        raise Refusal(f"{who.name} is dead.")
    in_need = [each for each in named if each.stage in stages]
    if in_need:
        return max(in_need, key=lambda each: wound_state.level_of(scene, each).dc)
    if args.wound and named:
        raise Refusal(f"{who.name}'s {wound_state.title(scene, named[0])} is {named[0].stage} already.")
    raise Refusal(f"{who.name} has no {'such ' if args.wound else ''}wound to be {goal}.")


def _enter_stage(scene: WitcherScene, who: Fighter, wound: Wound) -> None:
    penalties = stage_text(scene.content, scene.content.row(WoundRule, wound.id), wound.stage)
    scene.say(
        "heal", f"{who.name}'s {wound_state.title(scene, wound)} is {wound.stage}", penalties, target=who, told=True
    )
    wounds.place(scene, who, wound)
    days = wounds.wounds_named(scene.now(who), wound.key)[0].days
    if days:
        scene.say("note", f"It heals in {counted(days, 'day')}", target=who)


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
    ticking = _ticking_effects(scene, scene.now(who)) + ticking_wounds(scene, scene.now(who))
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


def ticks(scene: WitcherScene, wound: Wound) -> bool:
    return bool(stage_of(scene.content.row(WoundRule, wound.id), wound).tick)


def ticking_wounds(scene: WitcherScene, who: Fighter) -> list[str]:
    return [wound_state.title(scene, each) for each in who.wounds if ticks(scene, each)]


def _ticking_effects(scene: WitcherScene, who: Fighter) -> list[str]:
    return [rule.title for rule in rows_on(scene, who, EffectRule) if rule.tick]


def needs(scene: WitcherScene, who: Fighter) -> list[str]:
    found = [f"dying (First Aid DC {-who.hp})"] if who.state == "dying" else []
    if who.state == "down":
        found.append("wrecked" if who.vehicle else "knocked out")
    found += _ticking_effects(scene, who)
    for wound in who.wounds:
        level, name = wound_state.level_of(scene, wound), wound_state.title(scene, wound)
        if wound.stage == "fresh":
            found.append(f"{name} to stabilize (DC {level.dc})")
        elif wound.stage == "stabilized":
            found.append(f"{name} to treat (DC {level.dc}, {level.turns - wound.hands} more)")
    if who.hp < who.max_hp and who.side == "party":
        found.append(f"{who.hp}/{who.max_hp} HP")
    return found


class ProstheticArguments(Who):
    limb: str = ""
    grade: str = ""
    trained: int | None = None


def lost_limbs(scene: WitcherScene, who: Fighter) -> list[tuple[str, Wound]]:
    """The id of each location that the fighter has lost, with the wound that took it."""
    lost = []
    for wound in who.wounds:
        rule = scene.content.row(WoundRule, wound.id)
        if rule.lost_limb and wound.limb:
            lost.append((f"{wound.limb}-{rule.part}", wound))
    return lost


def fit_prosthetic(scene: WitcherScene, args: ProstheticArguments) -> None:
    (who,) = scene.many(args.who)
    location = scene.content.row(Location, args.limb)
    wound = next((wound for limb, wound in lost_limbs(scene, who) if limb == location.id), None)
    if wound is None:
        raise Refusal(f"{who.name} has not lost the {location.title}.")
    if wound.stage in ("fresh", "stabilized"):
        raise Refusal(f"{who.name}'s {location.title} must be treated before it can take a prosthetic.")
    others = tuple(each for each in who.prosthetics if (each.part, each.limb) != (location.part, location.side))
    trained = args.trained
    if trained is None:
        # The training with an earlier prosthetic on this limb carries over.
        trained = sum(each.trained for each in who.prosthetics if each not in others)
    rule = scene.content.row(ProstheticRule, f"{args.grade}-{location.part}")
    part: Literal["arm", "leg"] = "arm" if location.part == "arm" else "leg"
    prosthetic = Prosthetic(part=part, limb=location.side, grade=args.grade, trained=trained)
    scene.update(who, prosthetics=(*others, prosthetic))
    text = f"{who.name} is fitted with a {rule.title} ({location.side}, {trained} points trained)"
    scene.say("gear", text, rule.text, target=who)
