"""A combatant's turn, morale, and the Death saves once the fight is over."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Literal

from tracker.dice.asks import Choice
from tracker.games.argosa.actions import initiative, morale
from tracker.games.argosa.actions.called_checks import SaveArguments
from tracker.games.argosa.actions.care import CareArguments
from tracker.games.argosa.actions.escapes import ShakeArguments
from tracker.games.argosa.actions.moves import DoArguments
from tracker.games.argosa.attack import action
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.harm import conditions, vitals, wounds
from tracker.games.argosa.rows.basics import Condition
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.games.argosa.tactics import magic, options, outcomes
from tracker.model.command import Command
from tracker.rules.arguments import Arguments, to_stored
from tracker.rules.common import turn_order
from tracker.rules.common.mechanisms import stock
from tracker.rules.forecasting import Tactics, opponent
from tracker.rules.tactics.estimates import Judge
from tracker.rules.tactics.planner import Attack, Planner
from tracker.rules.tactics.powers import Power

_NOT_INJURIES = ("until-ended", "until-repaired")


def is_fighting(who: Fighter) -> bool:
    return who.state == "up"


def _command(verb: str, args: Arguments) -> Command:
    return Command(verb, to_stored(args))


def turn(planner: Planner | None, scene: ArgosaScene, who: Fighter) -> Iterator[Command]:
    """With no planner, it fights with weapons only."""
    for id in _holds_that_leave_no_action(scene, who):
        yield _command("shake", ShakeArguments(who=(who.id,), effect=id))
    if who.move_lost or not Profile(scene, scene.now(who)).is_active:
        return
    if who.effect("prone"):
        yield _command("do", DoArguments(who=(who.id,), action="stand"))
    elif who.dropped:
        yield _command("do", DoArguments(who=(who.id,), action="pick-up"))
    if who.effect("grabbed"):
        yield _command("shake", ShakeArguments(who=(who.id,), effect="grabbed"))
    who = scene.now(who)
    if not scene.viewer.can_act(scene, who):
        return
    remedy = _remedy(scene, who)
    if remedy:
        yield remedy
    elif planner:
        yield from _best_action(planner, scene, who)
    else:
        yield from _use_weapon(scene, who)


def _best_action(planner: Planner, scene: ArgosaScene, who: Fighter) -> Iterator[Command]:
    """What takes no action comes first. A power then takes the action if it looks better than the weapon."""
    target = opponent(scene, who, partial(_is_a_threat, scene)) or opponent(scene, who, is_fighting)
    if target is None:
        return
    weapon = _stand_in_weapon(scene, who)
    attack = Attack(f"weapon {weapon}", partial(outcomes.of_attack, weapon=weapon))
    if planner.use_best(scene, who, "before-acting", target) and not scene.viewer.can_act(scene, scene.now(who)):
        return
    if planner.use_best(scene, who, "action", target, attack):
        return
    hp_before = scene.now(target).hp
    yield from _use_weapon(scene, scene.now(who), weapon)
    if 0 < scene.now(target).hp < hp_before:
        planner.use_best(scene, who, "after-a-hit", target)


def _is_a_threat(scene: ArgosaScene, who: Fighter) -> bool:
    """One who is fleeing, raving or the like is left for last. The Helpless are not, as one action slays them."""
    if not who.effects:
        return is_fighting(who)
    rules = (rule for _, rule in conditions.current(scene, who))
    return is_fighting(who) and not any("no-action" in rule.flags and not rule.ends_with for rule in rules)


def _stand_in_weapon(scene: ArgosaScene, who: Fighter) -> str:
    """The id of the weapon to take when the usual one has no shot left. It is empty until then."""
    if not (who.stock or who.ammo) or _has_shot(scene, who, gear.default_weapon(scene, who)):
        return ""
    return next((each.id for each in gear.usable_weapons(scene, who) if _has_shot(scene, who, each)), "unarmed")


def _has_shot(scene: ArgosaScene, who: Fighter, weapon: Weapon) -> bool:
    if not weapon.ranged:
        return True
    item = action.ammunition_of(scene, weapon)
    left = stock.left(who, item)
    return not (who.ammo == "out" and item in action.TALLIED_AMMUNITION) if left is None else left > 0


def _use_weapon(scene: ArgosaScene, who: Fighter, weapon: str = "") -> Iterator[Command]:
    if (weapon or gear.default_weapon(scene, who).id) in who.unloaded:
        yield _command("do", DoArguments(who=(who.id,), action="reload"))
    else:
        yield from _attack(scene, who, weapon)


def _holds_that_leave_no_action(scene: ArgosaScene, who: Fighter) -> list[str]:
    """One who is webbed or engulfed can do nothing but try to get free. A sleeper cannot even try."""
    if who.state != "up" or not who.effects:
        return []
    holds = [rule for _, rule in conditions.current(scene, who) if rule.ending and rule.ending.when == "asked"]
    return [rule.id for rule in holds if rule.nature != "mind" and {"helpless", "no-action"} & set(rule.flags)]


def _remedy(scene: ArgosaScene, who: Fighter) -> Command | None:
    """The action that deals with what would hurt the fighter every round: fire, a hold, a blade or bleeding."""
    for effect, rule in conditions.current(scene, who):
        if rule.tick and rule.ending and rule.ending.action:
            return _command("shake", ShakeArguments(who=(who.id,), effect=effect.id))
    for wound in who.wounds:
        if wound.tick:
            return _command("shake", ShakeArguments(who=(who.id,), effect=wounds.public_id(scene, wound)))
        if who.is_pc and wounds.trauma_of(scene, wound).bandage and not wound.bandaged:
            return _command("bandage", CareArguments(who=(who.id,), by=(who.id,)))
    return None


def _attack(scene: ArgosaScene, who: Fighter, weapon: str = "", once: bool = False) -> Iterator[Command]:
    target = opponent(scene, who, is_fighting)
    if target:
        both_hands = not who.shield and not who.hd and not Profile(scene, who).has("one-handed")
        yield _attack_command(who.id, target.id, weapon, both_hands, once)


@lru_cache(maxsize=1024)
def _attack_command(who: str, target: str, weapon: str, both_hands: bool, once: bool) -> Command:
    """The same few attacks are made in every playing of a fight."""
    attacks: Literal["", "once"] = "once" if once else ""
    args = AttackArguments(who=(who,), target=(target,), weapon=weapon, two_handed=both_hands, attacks=attacks)
    return _command("attack", args)


def _boss_attacks(scene: ArgosaScene) -> Iterator[Command]:
    """A Boss attacks once after each of the party's turns."""
    if scene.acting:
        for boss in initiative.bosses_due(scene, scene.acting):
            yield from _attack(scene, scene.now(boss), once=True)


def _boss_attacks_and_morale(scene: ArgosaScene) -> Iterator[Command]:
    """As a round ends, a side that has cause checks morale, unless its foes have just fled."""
    yield from _boss_attacks(scene)
    if all(map(is_fighting, scene.combatants)) or turn_order.still_to_act(scene):
        return
    due = scene.many(morale.those_due(scene, Arguments()) or ())
    sides = sorted({who.side for who in due})
    if len(sides) > 1 and scene.choose(Choice("side", tuple(sides), "which side checks first")) != sides[0]:
        sides.reverse()
    for side in sides:
        if any(who.side != side and is_fighting(who) for who in scene.combatants):
            yield _command("morale", morale.MoraleArguments(who=tuple(who.id for who in due if who.side == side)))


def aftermath(scene: ArgosaScene) -> Iterator[Command]:
    """The fallen of a party that holds the field make their Death saves. A beaten party's bodies are not recovered."""
    party = [who for who in scene.combatants if who.side == "party"]
    holds_the_field = any(map(is_fighting, party))
    for who in party:
        has_fallen = vitals.awaits_death_save(scene, who)
        if has_fallen and holds_the_field:
            yield _command("save", SaveArguments(who=(who.id,), save="death"))
        elif not holds_the_field and (has_fallen or _out_until_undone(scene, who)):
            vitals.die(scene, who)


def _out_until_undone(scene: ArgosaScene, who: Fighter) -> list[str]:
    """The ids of the conditions that put it out of the fight and never wear off, such as being turned to stone."""
    held = conditions.current(scene, who)
    return [rule.id for effect, rule in held if "out" in rule.flags and not rule.wakes and effect.rounds is None]


def lasting_wounds(scene: ArgosaScene, who: Fighter) -> list[str]:
    injuries = [each.id for each in who.wounds if wounds.course_of(scene, each).lasts not in _NOT_INJURIES]
    return injuries + _out_until_undone(scene, who)


def _names(scene: ArgosaScene, who: Fighter) -> list[str]:
    return [*magic.names(scene, who), *options.names(scene, who)]


def _powers(scene: ArgosaScene, who: Fighter) -> list[Power]:
    return [*magic.powers(scene, who), *options.powers(scene, who)]


def _changes_immunity(rule: Condition) -> bool:
    return bool(rule.immune) or not {"magic-attacks", "magic-weapons-only"}.isdisjoint(rule.flags)


_JUDGE = Judge(is_fighting, _names, _powers, outcomes.of_attack, _changes_immunity)


def tactics(start: ArgosaScene, casting: bool) -> Tactics:
    planner = Planner(start, _JUDGE)
    return Tactics(
        partial(turn, planner if casting else None),
        takes_part=lambda who: True,
        is_fighting=is_fighting,
        lasting_wounds=lasting_wounds,
        at_hand=planner.at_hand,
        used=planner.used,
        aftermath=aftermath,
        before_next=_boss_attacks_and_morale if casting else _boss_attacks,
    )
