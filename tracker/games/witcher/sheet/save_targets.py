"""The numbers that Stun saves and Death saves must roll under."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.dice.asks import Bonus, sum_of
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.sheet.profile import Profile


def save_chance(target: int) -> float:
    """The chance that a plain d10 falls strictly under the target."""
    return min(max(target - 1, 0), 10) / 10


class SaveTarget(NamedTuple):
    """The number that a save must roll under, and how it comes about."""

    stun: int
    bonuses: tuple[Bonus, ...]

    @property
    def total(self) -> int:
        return self.stun + sum_of(self.bonuses)


def stun_save_target(profile: Profile, bonuses: Iterable[Bonus] = ()) -> SaveTarget:
    return SaveTarget(profile.stun().value, (*bonuses, *profile.resistance("stun")))


def death_save_target(profile: Profile, earlier_saves: int, bonuses: Iterable[Bonus] = ()) -> SaveTarget:
    """A Death save goes by the unwounded STUN, less 1 for each save that was passed while dying."""
    return SaveTarget(profile.stun().base, (Bonus("earlier saves", -earlier_saves), *bonuses))


def stun_save_modifier(weapon_stun: int | None, location: Location, is_critical: bool) -> int | None:
    """The modifier of the Stun save that a blow calls for, or None if it calls for none.

    Every critical calls for one. So does a stunning weapon that hits the head or the torso, with its own modifier.
    """
    if weapon_stun is not None and location.part in ("head", "torso"):
        return weapon_stun
    return 0 if is_critical else None
