"""Attacks out of turn: a Boss's after each of the party's turns, and an ogre's when it is first Wounded."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.dice.asks import Choice
from tracker.games.argosa.actions import initiative
from tracker.games.argosa.attack import action
from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.harm import landing
from tracker.games.argosa.harm.landing import HitArguments
from tracker.games.argosa.sheet import gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile


def _opponents(scene: ArgosaScene, who: Fighter) -> list[Fighter]:
    return [each for each in scene.combatants if each.side != who.side and each.state == "up"]


def attack(scene: ArgosaScene, args: AttackArguments) -> None:
    """Make the attack, and then any rampage that it provokes."""
    with rampages_afterwards(scene):
        action.attack(scene, args)


def hit(scene: ArgosaScene, args: HitArguments) -> None:
    """Land the blow, and then make any rampage that it provokes."""
    with rampages_afterwards(scene):
        landing.hit(scene, args)


def boss_attacks(scene: ArgosaScene, after: Fighter) -> None:
    if scene.quiet:
        return  # The simulator's tactics make these attacks themselves.
    for boss in scene.one_by_one(initiative.bosses_due(scene, after), "boss"):
        target = questions.ask_whom(scene, "boss", f"{boss.name}'s extra attack is at", _opponents(scene, boss))
        if target is None:
            why = "is a Boss" if boss.rank == "boss" else "has off-turn attacks"
            scene.remind(f"{boss.name} {why}, and may make one attack after {after.name}'s turn", boss)
            continue
        weapon = _off_turn_weapon(scene, boss)
        attack(scene, AttackArguments(who=(boss.id,), target=(target.id,), weapon=weapon, attacks="once"))


def _off_turn_weapon(scene: ArgosaScene, who: Fighter) -> str:
    in_hand = gear.in_hand(scene, who).id
    usable = tuple(weapon.id for weapon in gear.usable_weapons(scene, who))
    return scene.choose(Choice("with", usable, f"{who.name} attacks with", in_hand)) if len(usable) > 1 else in_hand


@contextmanager
def rampages_afterwards(scene: ArgosaScene) -> Iterator[None]:
    """Let each rampaging monster strike back once the enclosed rule has left it Wounded."""
    calm = [] if scene.quiet else [who for who in scene.combatants if "rampage" not in who.spent]
    yield
    for who in scene.one_by_one(calm, "rampage"):
        if "rampage" in who.spent:
            _rampage(scene, who)


def _rampage(scene: ArgosaScene, who: Fighter) -> None:
    not_yet_attacked = _opponents(scene, who)
    while not_yet_attacked and Profile(scene, scene.now(who)).is_active:
        target = questions.ask_whom(scene, "rampage", f"{who.name}'s free attack is at", not_yet_attacked)
        if target is None:
            return
        not_yet_attacked.remove(target)
        weapon = gear.melee_weapon(scene, scene.now(who))
        args = AttackArguments(who=(who.id,), target=(target.id,), weapon=weapon.id, melee=True, situations=("free",))
        action.attack(scene, args)
