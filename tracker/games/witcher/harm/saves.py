"""Stun saves, Death saves and dying."""

from collections.abc import Iterable

from tracker.dice.asks import Bonus, Roll
from tracker.errors import Refusal
from tracker.games.witcher.harm import acting, conditions
from tracker.games.witcher.sheet.checks import BonusArguments, declared_bonuses
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.sheet.save_targets import (
    SaveTarget,
    death_save_target,
    save_chance,
    stun_save_target,
)
from tracker.model.log import DETAIL
from tracker.rules.common.mechanisms import triggers

_STAMINA_TO_WAKE = 20


def _roll_save(
    scene: WitcherScene, who: Fighter, name: str, target: SaveTarget, why: str, is_detail: bool = False
) -> bool:
    """Roll and log a save, and say whether it passes."""
    title = f"{name.capitalize()} save"
    under = target.total
    hint = "" if scene.quiet else f"under {under}: {save_chance(under):.0%}"
    result = scene.roll(Roll(name, "1d10", title, who.id, bounded=True, words=("pass", "fail"), hint=hint))
    passed = result.word == "pass" if result.word else result.total < under
    if scene.quiet:
        return passed
    reason = f" ({why})" if why else ""
    verdict = "passes" if passed else "fails"
    text = f"{who.name}'s {title}{reason}: {verdict}"
    modifiers = "".join(f", {bonus.amount:+} {bonus.reason}" for bonus in target.bonuses if bonus.amount)
    working = f" (STUN {target.stun}{modifiers})" if modifiers else ""
    brief = DETAIL if is_detail else f"{title} {verdict}"
    scene.say("save", text, f"needs {hint}{working}", target=who, told=text, brief=brief)
    return passed


def stun_save(scene: WitcherScene, who: Fighter, why: str = "", bonuses: Iterable[Bonus] = ()) -> None:
    """Make a Stun save. One who fails it is stunned. The short log leaves out the save that comes with a blow."""
    who = scene.now(who)
    if who.gone or who.vehicle:
        return
    profile = Profile(scene, who)
    if profile.is_immune("stun"):
        return
    if not _roll_save(scene, who, "stun", stun_save_target(profile, bonuses), why, is_detail=not why):
        conditions.give(scene, who, "stun")


def stamina_to_wake(scene: WitcherScene, who: Fighter) -> int:
    """The Stamina that one needs before a save can end its stun (D3). A mount needs none."""
    stun = who.effect("stun")
    if stun is None or who.tireless or who.ram:
        return 0
    if conditions.KNOCKOUT in stun.sources:
        return min(_STAMINA_TO_WAKE, Profile(scene, who).max_sta().value)
    return 1 if conditions.EXHAUSTION in stun.sources else 0


def try_to_wake(scene: WitcherScene, who: Fighter, bonuses: Iterable[Bonus] = ()) -> None:
    who = scene.now(who)
    needed = stamina_to_wake(scene, who)
    if who.sta < needed:
        scene.remind(f"{who.name} needs {needed} STA before a Stun save can end this, and has {who.sta}", who)
        return
    acting.spend_whole_turn(scene, who)
    profile = Profile(scene, who)
    target = stun_save_target(profile, (*bonuses, *profile.bonuses("wake")))
    if _roll_save(scene, who, "stun", target, "to recover"):
        conditions.end(scene, who, "stun", "the save takes the turn")
        acting.lose_turn(scene, who, "recovering from stun")


def try_to_wake_again(scene: WitcherScene, who: Fighter, bonuses: Iterable[Bonus]) -> None:
    """The save that the GM asks for. One is made as each turn opens, so this may be one too many."""
    acting.warn_if_turn_is_spent(scene, who)
    try_to_wake(scene, who, bonuses)


def death_save(scene: WitcherScene, who: Fighter, why: str = "", bonuses: Iterable[Bonus] = ()) -> None:
    who = scene.now(who)
    if who.gone:
        return
    target = death_save_target(Profile(scene, who), who.death_saves, bonuses)
    if not _roll_save(scene, who, "death", target, why):
        die(scene, who)
    elif who.state == "dying":
        scene.update(who, death_saves=who.death_saves + 1)


def die(scene: WitcherScene, who: Fighter, killer: Fighter | None = None) -> None:
    scene.update(who, state="dead", death_saves=0)
    scene.say("death", f"{who.name} dies", by=killer, target=who, told=True, brief="dies")
    let_go(scene, who)
    if killer:
        triggers.fire(scene, killer, "kills", who)


def let_go(scene: WitcherScene, who: Fighter) -> None:
    """One who dies or leaves holds nobody, and carries nobody."""
    for other in scene.combatants:
        if other.mount == who.id:
            conditions.unseat(scene, other)
            scene.remind(f"{other.name} no longer rides {who.name}", other)
    conditions.end_holds_of(scene, who)


class SaveArguments(BonusArguments):
    save: str = ""


def save_now(scene: WitcherScene, args: SaveArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        if who.gone or who.vehicle:
            raise Refusal(f"{who.name} makes no saves: it is {'a vehicle' if who.vehicle else who.state}.")
        bonuses = declared_bonuses(scene, who, args)
        if args.save == "death":
            death_save(scene, who, bonuses=bonuses)
        elif who.effect("stun"):
            try_to_wake_again(scene, who, bonuses)
        else:
            stun_save(scene, who, bonuses=bonuses)
