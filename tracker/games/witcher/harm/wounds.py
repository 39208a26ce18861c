"""A critical wound on a sheet: gaining it, and moving it from stage to stage."""

from attrs import evolve

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.games.witcher.harm import conditions, healing, saves
from tracker.games.witcher.rows.basics import Limb
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.wording.common import stage_text
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound, WoundStage
from tracker.games.witcher.sheet.profile import stage_of
from tracker.games.witcher.sheet.wound_state import progress, title
from tracker.rules.arguments import Who
from tracker.rules.ruleset import Option

_OTHER_LIMB: dict[str, Limb] = {"left": "right", "right": "left"}


def has_already(who: Fighter, wound: Wound) -> bool:
    """The same wound, on the same limb and at the same stage, is never doubled."""
    return any(each.key == wound.key and each.stage == wound.stage for each in who.wounds)


def has_lost(scene: WitcherScene, who: Fighter, part: str, limb: str) -> bool:
    if not who.wounds:
        return False
    rules = (scene.content.row(WoundRule, each.id) for each in who.wounds if each.limb == limb)
    return any(rule.lost_limb and rule.part == part for rule in rules)


def can_suffer(scene: WitcherScene, who: Fighter, rule: WoundRule, limb: Limb) -> bool:
    """Whether a critical gives this wound. It is not given twice, nor on a limb that is gone (T1)."""
    return not has_already(who, Wound(id=rule.id, limb=limb)) and not has_lost(scene, who, rule.part, limb)


def random_limb(scene: WitcherScene, who: Fighter, rule: WoundRule) -> Limb:
    """The limb that an unaimed wound falls on. A wound that one limb has already goes to the other (T1)."""
    if rule.part not in ("arm", "leg"):
        return ""
    held = {wound.limb for wound in who.wounds if wound.id == rule.id and wound.limb}
    if len(held) == 1 and not scene.offers("limb"):
        return _OTHER_LIMB[held.pop()]
    limb: Limb = "left" if scene.choose(Choice("limb", ("left", "right"), f"which {rule.part}")) == "left" else "right"
    return _OTHER_LIMB[limb] if held == {limb} else limb


def inflict(
    scene: WitcherScene,
    who: Fighter,
    rule: WoundRule,
    limb: Limb,
    stage: WoundStage = "fresh",
    by: Fighter | None = None,
) -> None:
    who, wound = scene.now(who), Wound(id=rule.id, limb=limb, stage=stage)
    held = next((each for each in who.wounds if each.key == wound.key), None)
    changes_stage = held and stage != "fresh"
    if has_lost(scene, who, rule.part, limb) and not changes_stage:
        scene.say("note", f"{who.name} has lost that limb already: no {title(scene, wound)}", target=who)
        return
    if has_already(who, wound):
        scene.say("note", f"{who.name} has {title(scene, wound)} already; it is not doubled", target=who)
        return
    if rule.count and not held:
        wound = evolve(wound, count=scene.amount(rule.count, rule.title))
    if not scene.quiet:
        _announce(scene, who, rule, wound, by)
    elif who.state == "dead":
        # The wound of a corpse only matters to one who reads of it.
        return
    place(
        scene,
        who,
        evolve(wound, count=held.count, reopened=held.reopened, quickened=held.quickened and stage != "fresh")
        if held
        else wound,
    )
    conditions.end_holds_if_armless(scene, who)
    if who.state == "dead" or stage != "fresh":
        return
    if rule.kills:
        saves.die(scene, who, by)
    elif rule.death_save:
        saves.death_save(scene, who, rule.title)


def _announce(scene: WitcherScene, who: Fighter, rule: WoundRule, wound: Wound, by: Fighter | None) -> None:
    brief = title(scene, wound)
    if wound.count:
        brief += f" ({wound.count})"
    if wound.stage != "fresh":
        brief += f", {wound.stage}"
    meaning = stage_text(scene.content, rule, wound.stage)
    scene.say("wound", f"{who.name}: {brief}", meaning, by=by, target=who, told=True, totals=[wound.count], brief=brief)


def place(scene: WitcherScene, who: Fighter, wound: Wound, roll_timer: bool = True) -> None:
    """Put the wound on the sheet at its stage, with the effects, timer and healing days of that stage."""
    rule = scene.content.row(WoundRule, wound.id)
    stage, alive = stage_of(rule, wound), scene.now(who).state != "dead"
    every = stage.stun_save_every if alive and roll_timer else ""
    if wound.stage == "fresh" and _has_been_treated(scene.now(who), wound):
        wound = evolve(wound, reopened=True)
    save_in = scene.amount(every, "rounds to its Stun save") if every else 0
    put(scene, who, wound if save_in == wound.save_in else evolve(wound, save_in=save_in))
    if scene.now(who).effects:
        conditions.release(scene, who, wound.key, f"{title(scene, wound)} is {wound.stage}")
    if alive:
        for id in stage.effects:
            conditions.give(scene, who, id, source=wound.key)
    count_healing_days(scene, who)
    conditions.keep_stamina_in_bounds(scene, who)


def _has_been_treated(who: Fighter, wound: Wound) -> bool:
    return any(each.key == wound.key and (each.reopened or each.stage in ("treated", "healed")) for each in who.wounds)


def put(scene: WitcherScene, who: Fighter, wound: Wound) -> None:
    held = {each.key: each for each in scene.now(who).wounds} | {wound.key: wound}
    scene.update(who, wounds=tuple(held.values()))


def remove(scene: WitcherScene, who: Fighter, wound: Wound, why: str) -> None:
    who = scene.now(who)
    rule = scene.content.row(WoundRule, wound.id)
    kept = who.prosthetics
    if rule.lost_limb:
        kept = tuple(each for each in kept if (each.part, each.limb) != (rule.part, wound.limb))
    scene.update(who, wounds=tuple(each for each in who.wounds if each.key != wound.key), prosthetics=kept)
    scene.say("note", f"{who.name}: {title(scene, wound)} is gone ({why})", target=who)
    conditions.release(scene, who, wound.key, why)


def count_healing_days(scene: WitcherScene, who: Fighter) -> None:
    who = scene.now(who)
    for wound in who.wounds:
        if wound.stage == "treated":
            put(scene, who, healing.with_days_counted(scene, who, wound))


def wounds_named(who: Fighter, id: str, limb: str = "") -> list[Wound]:
    return [each for each in who.wounds if id in (each.id, each.key) and limb in ("", each.limb)]


def wound_options(scene: WitcherScene, who: Fighter) -> list[Option]:
    """The fighter's wounds, to choose from. Each is named by its id, and by its limb too if both limbs have it."""
    options = []
    for wound in who.wounds:
        name = scene.content.row(WoundRule, wound.id).title
        twice = len(wounds_named(who, wound.id)) > 1
        aliases = (wound.key, wound.id, name)
        options.append(Option(wound.key if twice else wound.id, title(scene, wound), progress(scene, wound), aliases))
    return options


def clear(scene: WitcherScene, who: Fighter, id: str) -> None:
    remove(scene, who, wounds_named(who, id)[-1], "GM's word")
    count_healing_days(scene, who)


class WoundArguments(Who):
    wound: str = ""
    side: Limb = ""
    stage: WoundStage = "fresh"


def give_wound(scene: WitcherScene, args: WoundArguments) -> None:
    rule, stage = scene.content.row(WoundRule, args.wound), args.stage
    if rule.kills and stage != "fresh":
        raise Refusal(f"{rule.title.capitalize()} kills at once: it cannot be {stage}.")
    for who in scene.one_by_one(scene.many(args.who)):
        kind = creature_class(scene, who)
        if (rule.organ and not kind.anatomy) or (rule.part == "leg" and not kind.legs) or who.vehicle:
            lacks = "legs" if rule.part == "leg" else "anatomy"
            raise Refusal(f"{who.name} has no {lacks}, and cannot suffer {rule.title}.")
        side: Limb = args.side if rule.part in ("arm", "leg") else ""
        inflict(scene, who, rule, side or random_limb(scene, who, rule), stage)
