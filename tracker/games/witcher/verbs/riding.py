"""Mounts and vehicles."""

from tracker.games.witcher.attack import action, riding
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.verbs.fighting import CHARGE, DEFENSE
from tracker.games.witcher.verbs.params import DC, LUCK, MOD, SITUATIONS
from tracker.rules.arguments import Arguments
from tracker.rules.params import actor, always, fixed, flag, subject, target
from tracker.rules.ruleset import Param, Verb


def _rides(scene: WitcherScene, who: Fighter) -> bool:
    return bool(who.mount)


def _is_afoot(scene: WitcherScene, who: Fighter) -> bool:
    return not who.mount and not who.ram


def _can_be_ridden(scene: WitcherScene, who: Fighter) -> bool:
    return bool(who.ram)


def _free_mount(scene: WitcherScene, args: Arguments) -> list[str] | None:
    """The first mount that nobody rides, or else the first mount."""
    ridden = {who.mount for who in scene.combatants}
    steeds = [who.id for who in scene.combatants if who.ram and who.state == "up"]
    free = [id for id in steeds if id not in ridden]
    return free[:1] or steeds[:1] or None


RIDING = (
    Verb(
        "mount",
        "get on a mount or a vehicle",
        (
            subject(suits=_is_afoot),
            Param(
                "mount",
                "who",
                hint="the mount or vehicle to get on",
                required=True,
                suggest=_free_mount,
                suits=_can_be_ridden,
            ),
            flag("bareback", "ride with no saddle, at -2 to Control"),
        ),
        riding.mount,
    ),
    Verb("dismount", "get off a mount or a vehicle", (subject(suits=_rides),), riding.dismount),
    Verb(
        "control",
        "a Control check for a maneuver",
        (
            actor(suits=_rides),
            Param(
                "maneuver",
                "option",
                "word",
                "the maneuver, which sets the DC",
                options=fixed(*riding.MANEUVERS),
                suggest=always("swerve"),
            ),
            DC,
            MOD,
            LUCK,
        ),
        riding.control,
        reviewed=True,
    ),
    Verb(
        "ram",
        "ram with a mount or a vehicle",
        (actor(suits=_rides), target(), *CHARGE, DEFENSE, MOD, SITUATIONS._replace(rare=True), LUCK),
        action.ram,
        reviewed=True,
        group="Attacks",
    ),
)
