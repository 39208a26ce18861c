"""How both sides fight in the simulator. docs/reference/forecasts.md says the same in words."""

from collections.abc import Iterator

from tracker.games.argosa.actions import initiative
from tracker.games.argosa.harm import vitals, wounds
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile
from tracker.model.command import Command
from tracker.rules.forecasting import Tactics, opponent

_NOT_INJURIES = ("until-ended", "until-repaired")


def is_fighting(who: Fighter) -> bool:
    return who.state == "up"


def turn(scene: ArgosaScene, who: Fighter) -> Iterator[Command]:
    own = {"who": [who.id]}
    if who.state != "up" or who.move_lost or (who.effects and Profile(scene, who).flagged("helpless")):
        return
    if who.effect("prone"):
        yield Command("do", own | {"action": "stand"})
    elif who.dropped:
        yield Command("do", own | {"action": "pick-up"})
    if who.effect("grabbed"):
        yield Command("shake", own | {"effect": "grabbed"})
    who = scene.now(who)
    if not scene.rules.can_act(scene, who):
        return
    if remedy := _remedy(scene, who):
        yield remedy
    elif gear.default_weapon(scene, who).id in who.unloaded:
        yield Command("do", own | {"action": "reload"})
    else:
        yield from _attack(scene, who)


def _remedy(scene: ArgosaScene, who: Fighter) -> Command | None:
    """An action spent on what would hurt it every round: fire, a blade left in, bleeding."""
    own = {"who": [who.id]}
    if who.effect("burning"):
        return Command("shake", own | {"effect": "burning"})
    for wound in who.wounds:
        if wound.tick:
            return Command("shake", own | {"effect": wounds.public_id(scene, wound)})
        if who.is_pc and wounds.rule_of(scene, wound).bandage and not wound.bandaged:
            return Command("bandage", own | {"by": [who.id]})
    return None


def _attack(scene: ArgosaScene, who: Fighter, **words: str) -> Iterator[Command]:
    if target := opponent(scene, who, is_fighting):
        both_hands = not who.shield and not who.hd and not Profile(scene, who).flagged("one-handed")
        yield Command("attack", {"who": [who.id], "target": [target.id], "two-handed": both_hands} | words)


def before_next(scene: ArgosaScene) -> Iterator[Command]:
    """A Boss attacks once after each of the party's turns."""
    for boss in initiative.bosses_due(scene, scene.acting) if scene.acting else ():
        yield from _attack(scene, scene.now(boss), attacks="once")


def aftermath(scene: ArgosaScene) -> Iterator[Command]:
    """The fallen of a party that holds the field make their Death saves. A beaten party's bodies are not recovered."""
    party = [who for who in scene.combatants if who.side == "party"]
    for who in party:
        if not vitals.awaits_death_save(scene, who):
            continue
        if any(map(is_fighting, party)):
            yield Command("save", {"who": [who.id], "save": "death"})
        else:
            vitals.die(scene, who)


def lasting_wounds(scene: ArgosaScene, who: Fighter) -> list[str]:
    return [each.id for each in who.wounds if wounds.course_of(scene, each).lasts not in _NOT_INJURIES]


TACTICS = Tactics(
    turn,
    takes_part=lambda who: True,
    is_fighting=is_fighting,
    lasting_wounds=lasting_wounds,
    aftermath=aftermath,
    before_next=before_next,
    unused="spells, class abilities, Rerolls, exploits, charges, outnumbering, sacrificing a shield, healing, "
    "monsters' special abilities, range and cover, morale and retreat",
)
