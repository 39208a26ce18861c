"""First Aid, doctors and healing spells, and who needs them."""

from attrs import evolve

from tracker.dice.asks import Bonus
from tracker.errors import Refusal
from tracker.games.witcher.actions.magic import costs
from tracker.games.witcher.harm import acting, fumbles, vitals, wounds
from tracker.games.witcher.rows.basics import Limb
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.rows.spells import Spell
from tracker.games.witcher.rows.wording.common import stage_text
from tracker.games.witcher.sheet import checks, wound_state
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile, stage_of
from tracker.rules.arguments import Ids
from tracker.rules.common.effects import rows_on
from tracker.text import counted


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


def ticks(scene: WitcherScene, wound: Wound) -> bool:
    return bool(stage_of(scene.content.row(WoundRule, wound.id), wound).tick)


def ticking_wounds(scene: WitcherScene, who: Fighter) -> list[str]:
    return [wound_state.title(scene, each) for each in who.wounds if ticks(scene, each)]


def ticking_effects(scene: WitcherScene, who: Fighter) -> list[str]:
    return [rule.title for rule in rows_on(scene, who, EffectRule) if rule.tick]


def needs(scene: WitcherScene, who: Fighter) -> list[str]:
    found = [f"dying (First Aid DC {-who.hp})"] if who.state == "dying" else []
    if who.state == "down":
        found.append("wrecked" if who.vehicle else "knocked out")
    found += ticking_effects(scene, who)
    for wound in who.wounds:
        level, name = wound_state.level_of(scene, wound), wound_state.title(scene, wound)
        if wound.stage == "fresh":
            found.append(f"{name} to stabilize (DC {level.dc})")
        elif wound.stage == "stabilized":
            found.append(f"{name} to treat (DC {level.dc}, {level.turns - wound.hands} more)")
    if who.hp < who.max_hp and who.side == "party":
        found.append(f"{who.hp}/{who.max_hp} HP")
    return found
