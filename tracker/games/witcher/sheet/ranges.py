"""How far a weapon reaches, and the band that a distance falls in."""

import re

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.rows.defenses import Situation
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet.profile import Profile, figure
from tracker.model.modifiers import factor

_METERS = r"(\d{1,5})(?:m|meters?|metres?)?"
_BY_BODY = rf"body[x×*]{_METERS}|{_METERS}[x×*]bodym?"
# A weapon that lists no range is thrown as far as a spear or an axe.
_METERS_THROWN_PER_BODY = 2
_PLAIN_REACH = 1
_LONG_REACH = 2


def meters_in(written: str, body: int) -> int | None:
    """Read a range such as `100 m` or `BODY × 4 m`. It is None for any other words."""
    text = "".join(written.lower().split()).removesuffix(".")
    if found := re.fullmatch(_METERS, text):
        return int(found[1])
    if found := re.fullmatch(_BY_BODY, text):
        return body * int(found[1] or found[2])
    return None


def range_of(profile: Profile, weapon: Weapon) -> int | None:
    """A missile's range in this fighter's hands, if it has one."""
    meters = meters_in(weapon.range, profile["body"])
    if meters is None and weapon.missile == "thrown":
        return _METERS_THROWN_PER_BODY * profile["body"]
    if meters is not None and weapon.shoots:
        return figure(meters, profile.on("shot-range")).value
    return meters


def reach_of(profile: Profile, weapon: Weapon) -> int:
    """The reach of a melee weapon. A listed range is that of a throw, unless the weapon is part of the body."""
    listed = meters_in(weapon.range, profile["body"]) if weapon.is_body else None
    return listed or (_LONG_REACH if "long-reach" in weapon.traits else _PLAIN_REACH)


def bands(profile: Profile, meters: int) -> list[tuple[int, Situation]]:
    """Each band open to this fighter, with the distance at which it ends for a range of `meters`, the nearest first."""
    rows = profile.scene.content.all(Situation).values()
    open_rows = (each for each in rows if not each.needs or profile.who.effect(each.needs))
    ends = [(factor(each.up_to).of(meters), each) for each in open_rows if each.up_to]
    return sorted(ends, key=lambda pair: pair[0])


def with_band(
    profile: Profile, weapon: Weapon, distance: int | None, situations: tuple[Situation, ...]
) -> tuple[Situation, ...]:
    """The situations, with the band that the distance gives. A band that the GM names is kept instead."""
    if distance is None or not weapon.missile or any(each.up_to for each in situations):
        return situations
    meters = range_of(profile, weapon)
    if meters is None:
        raise Refusal(
            f"The {weapon.title} has no range in meters, so a distance gives no band. "
            "Give it one, as in range=100, or name the band, as in long-range."
        )
    ordered = bands(profile, meters)
    band = next((each for farthest, each in ordered if distance <= farthest), ordered[-1][1])
    return (*situations, evolve(band, name=f"{band.title} ({distance} m)"))


def why_too_far(profile: Profile, weapon: Weapon, distance: int) -> str:
    """It is empty if the weapon reaches that far."""
    if weapon.missile:
        meters = range_of(profile, weapon)
        farthest = distance if meters is None else bands(profile, meters)[-1][0]
    else:
        farthest = reach_of(profile, weapon)
    return f"{profile.who.name}'s {weapon.title} reaches {farthest} m, not {distance}" if distance > farthest else ""
