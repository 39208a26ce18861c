"""Effects on a Witcher combatant: gaining them, and each way in which they end."""

from attrs import evolve

from tracker.games.witcher.harm import flight, healing
from tracker.games.witcher.rows.consequences import EffectRule, Flag
from tracker.games.witcher.sheet import hands, toxicity
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile, influences_on
from tracker.games.witcher.sheet.sources import effects_with_flag
from tracker.model.combatant import Effect
from tracker.model.log import DETAIL
from tracker.model.modifiers import adjustment
from tracker.rules.common import effects
from tracker.rules.common.effects import NO_TERMS, Terms, rows_on, with_rows
from tracker.rules.common.mechanisms import triggers
from tracker.rules.hooks import Source

# A stun may have these sources.
EXHAUSTION = "exhaustion"
KNOCKOUT = "knockout"
_LEAST_ABSORBED = 5
_PAST_ANY_ROLL = 1_000_000
# An effect that was given outright has this source, so that stabilizing a wound does not end it (T4).
DIRECT = "direct"
# A hold has a source for each holder, which is this and the holder's id.
_HOLDER = "holder-"


def kinds_of(rule: EffectRule) -> tuple[str, ...]:
    return (rule.id, *rule.counts_as)


def is_out_cold(stun: Effect) -> bool:
    """Whether the stun comes of exhaustion or a knockout, which neither a blow nor an immunity ends."""
    return EXHAUSTION in stun.sources or KNOCKOUT in stun.sources


def give(
    scene: WitcherScene,
    who: Fighter,
    id: str,
    rounds: int | None = None,
    amount: int = 0,
    source: str = DIRECT,
    by: str = "",
    terms: Terms = NO_TERMS,
) -> None:
    """Put an effect on a combatant, with all that follows from it. The dead and the immune do not gain it."""
    who, rule = scene.now(who), scene.content.row(EffectRule, id)
    if who.state == "dead":
        scene.say("note", f"{who.name} is dead: no {rule.title}", target=who)
        return
    if Profile(scene, who).is_immune(*kinds_of(rule)) and source not in (EXHAUSTION, KNOCKOUT):
        scene.say("note", f"{who.name} is immune to {rule.title}", target=who)
        return
    held = who.effect(rule.id)
    if rule.ending.against and by and source == DIRECT:
        source = _HOLDER + by
    if rounds is None and not terms.turn_of:
        rounds = 1 if id == "stagger" and scene.setting("stagger") == "through-turn" else rule.rounds
    until = _last_round(scene, who) if "until-round-ends" in rule.flags else None
    amount = _strength(rule, held, amount)
    effect = Effect(id=rule.id, rounds=rounds, until=until, amount=amount, sources=(source,), by=by)
    effects.gain(scene, who, terms.on(effect))
    if "helpless" in rule.flags:
        flight.bring_down(scene, who, rule.title)
        end_holds_of(scene, who)
    if "unseats" in rule.flags:
        _fall_from_the_saddle(scene, who)
    for other, its_rule in with_rows(scene, scene.now(who), EffectRule) if rule.immune else ():
        is_barred = not set(rule.immune).isdisjoint(kinds_of(its_rule))
        if other.id != rule.id and is_barred and not is_out_cold(other):
            end(scene, who, other.id, rule.title)
    if _bears_on_toxicity(rule):
        settle_toxicity(scene, who)
    healing.recount_after(scene, who, rule)
    keep_stamina_in_bounds(scene, who)


def _strength(rule: EffectRule, held: Effect | None, given: int) -> int:
    if rule.most:
        earlier = held.amount if held else 0
        return min(earlier + (given or 1), rule.most)
    if given or rule.ending.hp:
        return given or rule.ending.hp
    # An effect that the GM gives with no strength is as strong as a sign of 1 Stamina.
    if "absorbs" in rule.flags:
        return _LEAST_ABSORBED
    has_strength = any(adjustment(each).per_amount for each in rule.modifiers.values())
    grows = any(result.grows or result.sets for trigger in rule.all_triggers for result in trigger.results)
    starts_at_zero = grows or rule.ending.stun_save
    return 1 if has_strength and not starts_at_zero else 0


def _last_round(scene: WitcherScene, who: Fighter) -> int:
    """An effect for one round that is declared after its bearer's turn is meant for the coming round."""
    has_acted = who.last_turn >= scene.round and (scene.head.acting != who.id or not scene.round)
    return scene.round + 1 if has_acted else scene.round


def end(scene: WitcherScene, who: Fighter, id: str, why: str) -> None:
    effect = scene.now(who).effect(id)
    if effect is None:
        return
    before = scene.now(who)
    who = effects.drop(scene, who, id, why)
    rule = effects.row_of(scene, effect, EffectRule)
    healing.recount_after(scene, who, rule)
    if effect.label or rule is None:
        follow_toxicity_limit(scene, before)
        return
    if KNOCKOUT in effect.sources and who.state == "down":
        scene.update(who, state="up")
    release(scene, who, id, why)
    if _bears_on_toxicity(rule):
        settle_toxicity(scene, who)
    triggers.after_ending(scene, who, Source(rule, effect.amount, effect))


def release(scene: WitcherScene, who: Fighter, source: str, why: str) -> None:
    """Take a source away from every effect. An effect that has no other source ends."""
    for effect in scene.now(who).effects:
        if effect.sources == (source,):
            end(scene, who, effect.id, why)
        elif source in effect.sources:
            effects.put(scene, who, evolve(effect, sources=tuple(each for each in effect.sources if each != source)))


def _holds_on(scene: WitcherScene, who: Fighter) -> list[Effect]:
    """A hold is an effect that is escaped by a roll against the one who keeps it up."""
    return [effect for effect, rule in with_rows(scene, who, EffectRule) if rule.ending.against and effect.by]


def holders(hold: Effect) -> list[str]:
    """The ids of all who keep up the hold. The last to take hold is the one whom an escape is rolled against."""
    earlier = [each.removeprefix(_HOLDER) for each in hold.sources if each.startswith(_HOLDER)]
    return [*(id for id in earlier if id != hold.by), hold.by] if hold.by else []


def break_hold(scene: WitcherScene, who: Fighter, hold: Effect, holder: str, why: str) -> None:
    """Free one from this holder, and from its pin or choke. The hold lasts while anyone else keeps it up."""
    others = [id for id in holders(hold) if id != holder]
    if not others:
        end(scene, who, hold.id, why)
        return
    effects.put(scene, who, evolve(hold, by=others[-1], sources=tuple(_HOLDER + id for id in others)))
    scene.say("effect", f"{who.name} is still {effects.title(scene, hold)} by another", why, target=who)
    for effect in scene.now(who).effects:
        if effect.by == holder and effect.sources == (hold.id,):
            end(scene, who, effect.id, why)


def end_holds_of(scene: WitcherScene, holder: Fighter) -> None:
    for other in scene.with_effects:
        for hold in _holds_on(scene, other):
            if holder.id in holders(hold):
                break_hold(scene, other, hold, holder.id, f"{holder.name} lets go")


def end_holds_on(scene: WitcherScene, who: Fighter, why: str) -> None:
    for hold in _holds_on(scene, scene.now(who)):
        end(scene, who, hold.id, why)


def end_holds_if_armless(scene: WitcherScene, holder: Fighter) -> None:
    profile = Profile(scene, scene.now(holder))
    if profile.useless_arms and not hands.usable_arms(profile):
        end_holds_of(scene, holder)


def without_holds(scene: WitcherScene, who: Fighter) -> Fighter:
    """One who goes on to another fight leaves its holders behind, and any pin or choke with them."""
    holds = {hold.id for hold in _holds_on(scene, who)}
    kept = tuple(each for each in who.effects if each.id not in holds and holds.isdisjoint(each.sources))
    return evolve(who, effects=kept)


def absorption_left(scene: WitcherScene, who: Fighter) -> int:
    """The damage that the combatant's Quen can still absorb."""
    shields = effects_with_flag(scene, who, "absorbs")
    return shields[0].amount if shields else 0


def missile_must_beat(scene: WitcherScene, who: Fighter, missile: str) -> int | None:
    """The total that this kind of missile needs to pass the combatant's wards. It is None if nothing turns it."""
    if not missile:
        return None
    wards = effects_with_flag(scene, who, "turns-missiles")
    return max((each.amount or _PAST_ANY_ROLL for each in wards), default=None)


def use_up(scene: WitcherScene, who: Fighter, flag: Flag, amount: int) -> None:
    """Take the amount from the first effect that absorbs damage or wards off blows. It ends when none is left."""
    shields = effects_with_flag(scene, who, flag)
    if not shields or not amount:
        return
    left = shields[0].amount - amount
    effects.put(scene, who, evolve(shields[0], amount=left))
    if left <= 0:
        end(scene, who, shields[0].id, "used up")


def worsening_blows(scene: WitcherScene, who: Fighter) -> list[EffectRule]:
    """The rows of the combatant's effects that add dice to each blow which strikes it."""
    return [rule for rule in rows_on(scene, who, EffectRule) if rule.struck_bonus] if who.effects else []


def note_being_struck(scene: WitcherScene, who: Fighter) -> None:
    for effect in effects_with_flag(scene, who, "ends-when-struck"):
        if not is_out_cold(effect):
            end(scene, who, effect.id, "struck")
    if influences_on(scene, who).minds_being_struck:
        scene.update(who, struck=True)


def end_effects_with_flag(scene: WitcherScene, who: Fighter, flag: Flag, keeping: str = "") -> None:
    for effect in effects_with_flag(scene, who, flag):
        if effect.id != keeping:
            end(scene, who, effect.id, "")


def unseat(scene: WitcherScene, who: Fighter) -> None:
    scene.update(who, mount="", bareback=False)
    end_effects_with_flag(scene, who, "in-the-saddle")


def _fall_from_the_saddle(scene: WitcherScene, who: Fighter) -> None:
    steed = scene.find(who.mount)
    if steed and not steed.vehicle:
        scene.say("state", f"{who.name} is unseated", target=who, told=True)
        unseat(scene, who)


def _bears_on_toxicity(rule: EffectRule) -> bool:
    return bool(rule.toxicity) or "toxicity-limit" in rule.modifiers


def settle_toxicity(scene: WitcherScene, who: Fighter) -> None:
    """Poison one whose toxicity is over its limit, and end that poison once it is not."""
    profile = Profile(scene, scene.now(who))
    if not toxicity.is_over_limit(profile):
        release(scene, who, toxicity.SOURCE, f"toxicity is {toxicity.text(profile)}")
    elif not toxicity.is_poisoned_by_it(profile.who) and not profile.who.gone:
        scene.warn(f"{who.name}'s toxicity is {toxicity.text(profile)}", who)
        give(scene, who, "poison", source=toxicity.SOURCE)


def follow_toxicity_limit(scene: WitcherScene, before: Fighter) -> None:
    """Settle the poison if a change to the sheet has moved the limit."""
    if toxicity.limit(Profile(scene, before)) != toxicity.limit(Profile(scene, scene.now(before))):
        settle_toxicity(scene, before)


def keep_stamina_in_bounds(scene: WitcherScene, who: Fighter) -> None:
    who = scene.now(who)
    most = Profile(scene, who).max_sta().value
    if who.sta > most:
        scene.update(who, sta=most)
        if not who.gone:
            scene.say("note", f"{who.name}: {who.sta} → {most} STA, the new maximum", target=who, brief=DETAIL)
