"""How both sides fight in the simulator. docs/reference/forecasts.md says the same in words."""

from collections.abc import Iterator

from tracker.games.argosa.actions import initiative
from tracker.games.argosa.actions.called_checks import SaveArguments
from tracker.games.argosa.actions.care import CareArguments
from tracker.games.argosa.actions.escapes import ShakeArguments
from tracker.games.argosa.actions.moves import DoArguments
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.harm import conditions, vitals, wounds
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.command import Command
from tracker.rules.arguments import Arguments, to_stored
from tracker.rules.forecasting import Tactics, opponent

_NOT_INJURIES = ("until-ended", "until-repaired")


def is_fighting(who: Fighter) -> bool:
    return who.state == "up"


def _command(verb: str, args: Arguments) -> Command:
    return Command(verb, to_stored(args))


def turn(scene: ArgosaScene, who: Fighter) -> Iterator[Command]:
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
    elif gear.default_weapon(scene, who).id in who.unloaded:
        yield _command("do", DoArguments(who=(who.id,), action="reload"))
    else:
        yield from _attack(scene, who)


def _holds_that_leave_no_action(scene: ArgosaScene, who: Fighter) -> list[str]:
    """One who is webbed or engulfed can do nothing but try to get free."""
    if who.state != "up" or not who.effects:
        return []
    holds = [rule for _, rule in conditions.current(scene, who) if rule.ending and rule.ending.when == "asked"]
    return [rule.id for rule in holds if "helpless" in rule.flags or "no-action" in rule.flags]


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


def _attack(scene: ArgosaScene, who: Fighter, once: bool = False) -> Iterator[Command]:
    target = opponent(scene, who, is_fighting)
    if target:
        both_hands = not who.shield and not who.hd and not Profile(scene, who).has("one-handed")
        args = AttackArguments(
            who=(who.id,), target=(target.id,), two_handed=both_hands, attacks="once" if once else ""
        )
        yield _command("attack", args)


def before_next(scene: ArgosaScene) -> Iterator[Command]:
    """A Boss attacks once after each of the party's turns."""
    if scene.acting:
        for boss in initiative.bosses_due(scene, scene.acting):
            yield from _attack(scene, scene.now(boss), once=True)


def aftermath(scene: ArgosaScene) -> Iterator[Command]:
    """The fallen of a party that holds the field make their Death saves. A beaten party's bodies are not recovered."""
    party = [who for who in scene.combatants if who.side == "party"]
    for who in party:
        if not vitals.awaits_death_save(scene, who):
            continue
        if any(map(is_fighting, party)):
            yield _command("save", SaveArguments(who=(who.id,), save="death"))
        else:
            vitals.die(scene, who)


def lasting_wounds(scene: ArgosaScene, who: Fighter) -> list[str]:
    return [each.id for each in who.wounds if wounds.course_of(scene, each).lasts not in _NOT_INJURIES]


def tactics(casting: bool) -> Tactics:
    return Tactics(
        turn,
        takes_part=lambda who: True,
        is_fighting=is_fighting,
        lasting_wounds=lasting_wounds,
        aftermath=aftermath,
        before_next=before_next,
        unused=lambda scene: (
            "spells, class abilities, Rerolls, exploits, charges, outnumbering, sacrificing a shield, healing, "
            "monsters' breaths and other powers, range and cover, morale and retreat"
        ),
    )
