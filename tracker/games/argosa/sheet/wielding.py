"""What a fighter's class, style and race make of a weapon in its hands."""

from attrs import asdict, evolve

from tracker.dice.expression import with_bonus
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet.profile import Profile

UNARMED = "unarmed"
_USUAL_TRAUMA_DIE = "1d12"


def as_wielded(profile: Profile, weapon: Weapon, ranged: bool) -> Weapon:
    if weapon.id == UNARMED:
        for each in profile.influences:
            if each.unarmed:
                changes = {name: value for name, value in asdict(each.unarmed).items() if value}
                weapon = evolve(weapon, **changes)
    if ranged:
        return weapon
    crit = min((each.melee_crit for each in profile.influences), default=20)
    if crit < weapon.crit:
        weapon = evolve(weapon, crit=crit)
    if trauma_bonus := profile.total("melee-trauma"):
        weapon = evolve(weapon, die=with_bonus(weapon.die or _USUAL_TRAUMA_DIE, trauma_bonus))
    return weapon


def is_off_class(profile: Profile, weapon: Weapon) -> bool:
    return weapon.id in profile.calling.off_class and weapon.id not in profile.who.trained_with
