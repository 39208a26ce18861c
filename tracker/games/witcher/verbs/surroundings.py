"""The light, falls and knockback."""

from tracker.games.witcher.actions import surroundings
from tracker.games.witcher.harm.flight import HIGHEST_FALL
from tracker.games.witcher.rows.light import Light
from tracker.rules.params import rows, subject
from tracker.rules.ruleset import Param, Verb

SURROUNDINGS = (
    Verb(
        "light",
        "set the light for the whole scene",
        (Param("light", "option", hint="how light it is", required=True, options=rows(Light)),),
        surroundings.set_light,
        "*",
        group="Turns",
    ),
    Verb(
        "fall",
        "fall from a height: 1d6 for every 2 meters",
        (
            subject(),
            Param("meters", "number", hint="the height in meters", required=True, lowest=1, highest=HIGHEST_FALL),
        ),
        surroundings.fall,
        group="Harm",
    ),
    Verb(
        "knockback",
        "be pushed back, and perhaps into an obstacle",
        (subject(), Param("meters", "number", hint="how far, in meters", required=True, lowest=1, highest=1000)),
        surroundings.push,
        group="Harm",
    ),
)
