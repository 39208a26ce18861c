"""The Rescue's verb, and what its prompt offers."""

from tracker.games.argosa.actions import rescue
from tracker.games.argosa.actions.rescue import RescueArguments
from tracker.games.argosa.harm import last_harm
from tracker.games.argosa.sheet import rescuers
from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.games.argosa.sheet.profile import Profile
from tracker.rules.params import actor, fixed, target
from tracker.rules.ruleset import Param, Verb


def _worst_off(scene: ArgosaScene, args: RescueArguments) -> list[str] | None:
    """Of the party's members who have a harm to take back, the one with the fewest hit points."""
    harmed = [who for who in scene.combatants if who.side == "party" and last_harm.standing(who)]
    others = [who for who in harmed if who.id not in args.who]
    return [min(others, key=lambda who: who.hp).id] if others else None


def _likeliest_rescuer(scene: ArgosaScene, args: RescueArguments) -> list[str] | None:
    targets = args.target or _worst_off(scene, args) or [""]
    who = rescuers.likeliest(scene, targets[0])
    return [who.id] if who else None


def _better_attribute(scene: ArgosaScene, args: RescueArguments) -> str | None:
    who = scene.one(args.who)
    return rescuers.better_attribute(Profile(scene, who)) if who else None


RESCUE = Verb(
    "rescue",
    "once an adventure: an Init check and a Luck check take back the last harm done to another",
    (
        actor()._replace(hint="the PC who tries it", suggest=_likeliest_rescuer),
        target(many=False)._replace(hint="who is rescued", suggest=_worst_off, fallen=True),
        Param(
            "attribute",
            "option",
            "word",
            "the attribute whose modifier is added to the Luck check",
            options=fixed("str", "dex"),
            suggest=_better_attribute,
        ),
    ),
    rescue.rescue,
    reviewed=True,
    group="Other deeds",
)
