"""Which arms hold a weapon, what their wounds cost, and whether a hand is left for a shield."""

from typing import NamedTuple

from tracker.dice.asks import Bonus, sum_of
from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import Limb
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet.profile import Profile, prosthetic_for

ONE_HAND = Bonus("one hand", -3)


class Grip(NamedTuple):
    arms: tuple[Limb, ...]
    bonuses: list[Bonus]


def usable_arms(profile: Profile, off_hand: bool = False) -> tuple[Limb, ...]:
    """The arms that can fight, with the one that is preferred first."""
    return tuple(arm for arm in _both_arms(profile, off_hand) if arm not in profile.useless_arms)


def _both_arms(profile: Profile, off_hand: bool) -> tuple[Limb, ...]:
    who = profile.who
    return (who.off_hand, who.hand) if off_hand else (who.hand, who.off_hand)


def _without_prosthetics(profile: Profile, arms: tuple[Limb, ...]) -> tuple[Limb, ...]:
    return tuple(arm for arm in arms if not prosthetic_for(profile.who, "arm", arm))


def _arm_penalties(profile: Profile, arms: tuple[Limb, ...]) -> list[Bonus]:
    return [Bonus(each.reason, each.add) for each in profile.on("arm") if each.limb in arms]


def best_grip(profile: Profile, hands: int, off_hand: bool = False, fewest: int = 1) -> Grip | None:
    """How a thing that is made for this many hands is held, or None if fewer than `fewest` arms can fight.

    With one arm useless, the other takes over. A prosthetic is used only where it does better than going without.
    """
    usable = usable_arms(profile, off_hand)
    choices = [_without_prosthetics(profile, usable)[:hands], usable[:hands]]
    if _without_prosthetics(profile, usable) != usable:
        choices += [(arm,) for arm in usable]
    grips = [
        Grip(arms, _arm_penalties(profile, arms) + ([ONE_HAND] if hands > 1 and len(arms) == 1 else []))
        for arms in choices
        if len(arms) >= fewest
    ]
    return max(grips, key=lambda each: sum_of(each.bonuses), default=None)


def _has_two_sound_arms(profile: Profile) -> bool:
    return not (profile.useless_arms or profile.who.prosthetics or profile.on("arm"))


def grip(profile: Profile, weapon: Weapon, off_hand: bool = False) -> list[Bonus]:
    """The penalties of the arms that hold the weapon. It refuses one that cannot be held."""
    who = profile.who
    if not weapon.hands or not who.wounds or _has_two_sound_arms(profile):
        return []
    held = best_grip(profile, weapon.hands, off_hand, fewest=2 if weapon.missile == "bow" else 1)
    if held is None:
        reason = "an arm is useless" if usable_arms(profile) else "both arms are useless"
        raise Refusal(f"{who.name} cannot use the {weapon.title}: {reason}.")
    # Losing the use of a wounded arm must not make anyone fight better, so its other wounds count until they heal.
    usual_arms = _without_prosthetics(profile, _both_arms(profile, off_hand)[: weapon.hands])
    return min(held.bonuses, _arm_penalties(profile, usual_arms), key=sum_of)


def leaves_a_hand_free(profile: Profile, weapon: Weapon, one_handed: bool = False) -> bool:
    """Whether a shield can be held as well as the weapon."""
    needed = min(weapon.hands, 1) if one_handed else weapon.hands
    return weapon.is_body or needed < len(usable_arms(profile))
