"""Hit points, Stamina and Resolve going down and up, and the states that follow."""

from tracker.dice.asks import Choice
from tracker.errors import Refusal
from tracker.games.witcher.harm import conditions, last_stand, saves
from tracker.games.witcher.sheet import turn
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.combatant import State
from tracker.model.log import DETAIL
from tracker.rules.common import hit_points
from tracker.rules.common.mechanisms import triggers

ADRENALINE_COST = 10


def highest_mortal_hp(scene: WitcherScene) -> int:
    """A combatant falls at this many hit points, or fewer."""
    return -1 if scene.setting("death-state") == "below-0" else 0


def is_mortal_hp(scene: WitcherScene, hp: int) -> bool:
    return hp <= highest_mortal_hp(scene)


def gets_death_saves(who: Fighter) -> bool:
    return who.major or (who.true_side == "party" and not who.ram and not who.is_summoned)


def state_on_falling(who: Fighter) -> State:
    """The state of one whose hit points have run out. A vehicle that is down is wrecked."""
    if who.vehicle:
        return "down"
    return "dying" if gets_death_saves(who) else "dead"


def _name_and_cause(who: Fighter, cause: str) -> str:
    return f"{who.name}, {cause}" if cause else who.name


def lose_hp(
    scene: WitcherScene,
    who: Fighter,
    amount: int,
    *steps: str,
    by: Fighter | None = None,
    cause: str = "",
    save: bool = True,
    part: str = "",
    kinds: tuple[str, ...] = (),
) -> None:
    """Take hit points away, and settle whether the combatant falls.

    A caller that makes the Death save itself passes `save=False`. `part` is the part of the body that was hit, and
    `kinds` are those of the blow.
    """
    before = scene.now(who)
    who = scene.update(who, hp=before.hp - amount, temporary_hp=max(before.temporary_hp - amount, 0))
    if not scene.quiet:
        change = f"{before.hp} → {who.hp} HP" if amount else "no damage"
        lead = _name_and_cause(who, cause)
        # The players are not told a foe's hit points.
        told = f"{lead}: {who.health_word}" if amount and who.true_side != "party" else f"{lead}: {change}"
        brief = _damage_in_brief(amount, cause, part)
        scene.say("damage", f"{lead}: {change}", *steps, by=by, target=who, amount=amount, told=told, brief=brief)
    if amount and not who.gone:
        _fall_if_mortal(scene, before, by, save)
        triggers.after_damage(scene, before, by, amount, kinds)


def _fall_if_mortal(scene: WitcherScene, before: Fighter, by: Fighter | None, save: bool) -> None:
    who = scene.now(before)
    if not is_mortal_hp(scene, who.hp) or _stays_up_on_adrenaline(scene, who):
        if not scene.quiet and _has_become_wounded(scene, before):
            scene.warn(f"{who.name} is below the wound threshold: REF, DEX, INT and WILL are halved", who)
        return
    _fall(scene, who, by)
    if scene.now(who).state == "dying":
        last_stand.try_to_fight_on(scene, who)
        if save and not last_stand.is_fighting_on(scene, who):
            saves.death_save(scene, who)


def _has_become_wounded(scene: WitcherScene, before: Fighter) -> bool:
    return not before.vehicle and Profile(scene, scene.now(before)).is_wounded and not Profile(scene, before).is_wounded


def _damage_in_brief(amount: int, cause: str, part: str) -> str:
    if amount and part:
        return f"{amount} to {part}"
    return _with_cause(f"{amount or 'no'} damage", cause)


def _with_cause(brief: str, cause: str) -> str:
    return f"{brief} ({cause})" if cause else brief


def _fall(scene: WitcherScene, who: Fighter, by: Fighter | None) -> None:
    state = state_on_falling(who)
    if state == "down":
        if who.state != "down":
            scene.update(who, state="down")
            scene.say("death", f"{who.name} is wrecked, and cannot move", by=by, target=who, told=True)
    elif state == "dead":
        saves.die(scene, who, by)
    elif who.state != "dying":
        scene.update(who, state="dying")
        text = f"{who.name} is dying: all stats fall to a third"
        scene.say("state", text, target=who, told=f"{who.name} is down", brief="DYING")


def can_stay_up_on_adrenaline(scene: WitcherScene, who: Fighter) -> bool:
    return bool(who.adrenaline) and who.state != "dying" and scene.setting("adrenaline") == "on"


def _stays_up_on_adrenaline(scene: WitcherScene, who: Fighter) -> bool:
    """Offer to spend an adrenaline die at the moment of dropping, and say whether it was spent (T10)."""
    if not can_stay_up_on_adrenaline(scene, who) and not (scene.offers("survive") and gets_death_saves(who)):
        return False
    if scene.choose(Choice("survive", ("no", "yes"), f"{who.name} spends adrenaline to stay up", "no")) == "no":
        return False
    if who.state == "dying":
        raise Refusal(f"{who.name} is dying already: adrenaline helps only at the moment of dropping.")
    spend_adrenaline(scene, who, 1)
    gained = max(scene.amount("1d6", "adrenaline", who=who), 1 - who.hp)
    hit_points.gain_temporary(scene, who, gained)
    scene.update(who, temporary_hp=who.hp + gained)
    return True


def spend_adrenaline(scene: WitcherScene, who: Fighter, dice: int) -> None:
    who = scene.now(who)
    if scene.setting("adrenaline") != "on":
        raise Refusal("Adrenaline is an optional rule, and is off: rule adrenaline=on.")
    if dice > who.adrenaline:
        raise Refusal(f"{who.name} has {who.adrenaline or 'no'} adrenaline dice, and would need {dice}.")
    scene.update(who, adrenaline=who.adrenaline - dice)
    spend_stamina(scene, who, ADRENALINE_COST * dice, "adrenaline")


def regain_hp(scene: WitcherScene, who: Fighter, amount: int, *steps: str, cause: str = "") -> None:
    who = scene.now(who)
    if who.state == "dead":
        scene.warn(f"{who.name} is dead, and is not healed. To overrule the death, set state=up", who)
        return
    hp = max(min(who.hp + amount, who.max_hp + who.temporary_hp), who.hp)
    text = f"{_name_and_cause(who, cause)}: {who.hp} → {hp} HP"
    scene.update(who, hp=hp)
    brief = _with_cause(f"+{hp - who.hp} HP", cause) if hp > who.hp else DETAIL
    scene.say("heal", text, *steps, target=who, amount=hp - who.hp, told=who.true_side == "party", brief=brief)
    rise_if_able(scene, who)


def rise_if_able(scene: WitcherScene, who: Fighter) -> None:
    """End the death state, or a vehicle's being wrecked, if there are hit points enough. Temporary ones count."""
    who = scene.now(who)
    if not is_mortal_hp(scene, who.hp) and (who.state == "dying" or (who.vehicle and who.state == "down")):
        scene.update(who, state=state_when_alive(who), death_saves=0)
        scene.say("state", f"{who.name} is no longer {who.state}", target=who, told=True)
        last_stand.stop_fighting_on(scene, who)


def state_when_alive(who: Fighter) -> State:
    stun = who.effect("stun")
    return "down" if stun and conditions.KNOCKOUT in stun.sources else "up"


def spend_stamina(scene: WitcherScene, who: Fighter, amount: int, why: str) -> None:
    """Pay a cost in Stamina. A cost that cannot be paid is refused."""
    who = scene.now(who)
    if amount > who.sta and not who.tireless:
        raise Refusal(f"{who.name} has {who.sta} STA, and {why} costs {amount}.")
    if amount and not who.tireless:
        lose_stamina(scene, who, amount, cause=why, is_cost=True)


def pay_for_extra_action(scene: WitcherScene, who: Fighter, is_extra: bool) -> None:
    if not is_extra:
        return
    if scene.head.running and scene.now(who).no_extra_in == scene.round:
        scene.warn(f"{who.name} should have no extra action left this round", who)
    scene.update(who, no_extra_in=scene.round)
    spend_stamina(scene, who, turn.extra_action_cost(scene), "an extra action")


def lose_stamina(
    scene: WitcherScene,
    who: Fighter,
    amount: int,
    *steps: str,
    cause: str = "",
    knocks_out: bool = False,
    is_cost: bool = False,
) -> None:
    who = scene.now(who)
    if who.tireless:
        scene.say("stamina", f"{_name_and_cause(who, cause)}: it never tires", *steps, target=who)
        return
    left = scene.update(who, sta=max(who.sta - amount, 0)).sta
    if not scene.quiet:
        brief = DETAIL if is_cost else _with_cause(f"-{who.sta - left} STA", cause)
        scene.say("stamina", f"{_name_and_cause(who, cause)}: {who.sta} → {left} STA", *steps, target=who, brief=brief)
    if left or not amount or who.gone:
        return
    if knocks_out:
        knock_out(scene, who)
    else:
        scene.warn(f"{who.name} is exhausted, and can only recover", who)
        conditions.give(scene, who, "stun", source=conditions.EXHAUSTION)


def knock_out(scene: WitcherScene, who: Fighter) -> None:
    if scene.now(who).state == "up":
        scene.update(who, state="down")
    scene.say("state", f"{who.name} is knocked out", target=who, told=True, brief="knocked out")
    conditions.give(scene, who, "stun", source=conditions.KNOCKOUT)


def after_nonlethal(hp: int, amount: int) -> tuple[int, bool]:
    """The hit points that a non-lethal blow leaves, and whether it knocks out. It never takes the last one."""
    if amount and amount >= hp:
        return min(hp, 1), True
    return hp - amount, False


def take_nonlethal(scene: WitcherScene, who: Fighter, amount: int, *steps: str, by: Fighter | None = None) -> None:
    who = scene.now(who)
    if scene.setting("nonlethal") == "stamina":
        scene.count_for_odds("non-lethal", who, amount)
        lose_stamina(scene, who, amount, *steps, cause="non-lethal", knocks_out=True)
        return
    hp, knocks_out = after_nonlethal(who.hp, amount)
    scene.count_for_odds("non-lethal", who, amount - (who.hp - hp))
    lose_hp(scene, who, who.hp - hp, *steps, by=by, cause="non-lethal")
    if knocks_out and not who.gone:
        knock_out(scene, who)


def regain_stamina(scene: WitcherScene, who: Fighter, amount: int, cause: str = "") -> None:
    who = scene.now(who)
    sta = max(min(who.sta + amount, Profile(scene, who).max_sta().value), who.sta)
    scene.update(who, sta=sta)
    brief = _with_cause(f"+{sta - who.sta} STA", cause)
    scene.say("stamina", f"{_name_and_cause(who, cause)}: {who.sta} → {sta} STA", target=who, brief=brief)


def change_resolve(scene: WitcherScene, who: Fighter, amount: int, *steps: str) -> None:
    who = scene.now(who)
    resolve = min(max(who.resolve + amount, 0), max(who.max_resolve, who.resolve))
    scene.update(who, resolve=resolve)
    brief = f"{resolve - who.resolve:+} Resolve"
    scene.say("resolve", f"{who.name}: {who.resolve} → {resolve} Resolve", *steps, target=who, brief=brief)
    if who.resolve and not resolve:
        scene.say("state", f"{who.name} has lost the argument", target=who, told=True, brief="loses the argument")
