"""Shaking off an effect: its check, the turn that it costs, or the hold or wound that keeps it up."""

from tracker.errors import Refusal
from tracker.games.witcher.actions import care
from tracker.games.witcher.harm import acting, conditions, saves, vitals
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.wording.common import ending_text
from tracker.games.witcher.sheet import checks, toxicity
from tracker.games.witcher.sheet.checks import BonusArguments
from tracker.games.witcher.sheet.effect_causes import hold_behind, wound_behind
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.combatant import Effect
from tracker.rules.arguments import Ids
from tracker.rules.common import effects


class ShakeArguments(BonusArguments):
    effect: str = ""
    by: Ids = ()
    dc: int | None = None
    cut: int | None = None


def shake(scene: WitcherScene, args: ShakeArguments) -> None:
    rule = scene.content.row(EffectRule, args.effect)
    bearers = [who for who in scene.many(args.who) if who.effect(rule.id)]
    if not bearers:
        raise Refusal(f"{scene.many(args.who)[0].name} has no {rule.title} to shake off.")
    if args.extra and (rule.ending.whole_turn or rule.ending.stun_save):
        raise Refusal(f"Ending {rule.title} takes the whole turn, and cannot be an extra action.")
    for who in scene.one_by_one(bearers):
        effect = who.effect(rule.id)
        if effect:
            vitals.pay_for_extra_action(scene, scene.one(args.by) or who, args.extra)
            _shake_one(scene, who, hold_behind(who, effect) or effect, args)


def _shake_one(scene: WitcherScene, who: Fighter, effect: Effect, args: ShakeArguments) -> None:
    rule, actor = scene.content.row(EffectRule, effect.id), scene.one(args.by) or who
    ending, wound = rule.ending, wound_behind(who, effect, rule)
    is_own_deed = ending.action and not ending.passive
    if is_own_deed or actor.id != who.id:
        deed = "" if ending.is_move else f"ending {rule.title}"
        acting.note_action(scene, actor, deed, args.extra)
    elif ending.skill:
        acting.note_deed(scene, actor, f"ending {rule.title}", args.extra)
    if args.cut is not None:
        _cut_bond(scene, who, rule, effect, args.cut)
    elif toxicity.SOURCE in effect.sources:
        _shake_off_toxicity(scene, who, args)
    elif wound:
        care.give_first_aid(scene, who, wound, actor, checks.declared_bonuses(scene, actor, args), args.dc)
    elif ending.stun_save:
        saves.try_to_wake_again(scene, who, checks.declared_bonuses(scene, who, args))
    elif ending.action:
        if ending.whole_turn:
            acting.lose_turn(scene, actor, ending.action)
        conditions.end(scene, who, rule.id, ending.action)
    elif ending.hp and not ending.skill:
        raise Refusal(f"Only damage ends {rule.title}: give it as cut=N.")
    elif not ending.skill:
        raise Refusal(f"No check ends {rule.title}: it ends {ending_text(scene.content, rule)}. clear removes it.")
    elif _breaks_free(scene, who, rule, effect, args) and not ending.stays:
        if len(conditions.holders(effect)) > 1:
            conditions.break_hold(scene, who, effect, effect.by, "")
        else:
            conditions.end(scene, who, rule.id, "")


def _cut_bond(scene: WitcherScene, who: Fighter, rule: EffectRule, effect: Effect, damage: int) -> None:
    if not rule.ending.hp:
        raise Refusal(f"Damage does not end {rule.title}: it ends {ending_text(scene.content, rule)}.")
    left = (effect.amount or rule.ending.hp) - damage
    if left > 0:
        effects.set_strength(scene, who, effect, left)
    else:
        conditions.end(scene, who, rule.id, f"{damage} damage breaks it")


def _shake_off_toxicity(scene: WitcherScene, who: Fighter, args: ShakeArguments) -> None:
    dc = toxicity.DC if args.dc is None else args.dc
    bonuses = [*Profile(scene, who).resistance("poison"), *checks.declared_bonuses(scene, who, args)]
    if checks.beats(scene, who, "endurance", dc, "to shake off toxicity", bonuses):
        for dose in toxicity.doses(scene, who)[-1:]:
            conditions.end(scene, who, dose.id, "shaken off")
        conditions.end(scene, who, "poison", "")


def _breaks_free(scene: WitcherScene, who: Fighter, rule: EffectRule, effect: Effect, args: ShakeArguments) -> bool:
    ending, roller = rule.ending, scene.one(args.by) or who
    bonuses = [
        *Profile(scene, who).resistance(*conditions.kinds_of(rule)),
        *checks.declared_bonuses(scene, roller, args),
    ]
    why = f"to shake off {rule.title}" if roller.id == who.id else f"to end {who.name}'s {rule.title}"
    holder = scene.find(effect.by)
    if ending.against and holder:
        return checks.wins(scene, roller, ending.skill, holder, ending.against, why, bonuses)
    dc = effect.cast.total if ending.against_cast and effect.cast else ending.dc
    return checks.beats(scene, roller, ending.skill, dc if args.dc is None else args.dc, why, bonuses)
