"""Mounts and vehicles."""

from tracker.rules.verb import (
    Param,
    Verb,
    actor,
    always,
    fixed,
    flag,
    subject,
    target,
)
from tracker.rules.witcher import attack, mounts
from tracker.rules.witcher.verbs.fighting import CHARGE, DEFENSE
from tracker.rules.witcher.verbs.params import (
    DC,
    LUCK,
    MOD,
    SITUATIONS,
)

RIDING = (
    Verb(
        "mount",
        "get on a mount or a vehicle",
        (subject(), Param("mount", "who", required=True), flag("bareback", "no saddle: Control -2")),
        mounts.mount,
    ),
    Verb("dismount", "get off", (subject(),), mounts.dismount),
    Verb(
        "control",
        "a Control check for a maneuver",
        (
            actor(),
            Param("maneuver", "option", "word", options=fixed(*mounts.MANEUVERS), suggest=always("swerve")),
            DC,
            MOD,
            LUCK,
        ),
        mounts.control,
        reviewed=True,
    ),
    Verb(
        "ram",
        "ram with a mount or a vehicle",
        (actor(), target(), *CHARGE, DEFENSE, MOD, SITUATIONS._replace(rare=True), LUCK),
        attack.ram,
        reviewed=True,
    ),
)
