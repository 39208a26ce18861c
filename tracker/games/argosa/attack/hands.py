"""Whether an attacker has the hands for an attack."""

from tracker.games.argosa.attack.arguments import AttackArguments
from tracker.games.argosa.rows.gear import Weapon
from tracker.games.argosa.sheet import gear
from tracker.games.argosa.sheet.profile import Profile


def uses_both_hands(weapon: Weapon, ranged: bool, args: AttackArguments) -> bool:
    """Whether a weapon that one hand could wield is held in both, for +1 damage."""
    return args.two_handed and weapon.hands == "either" and not ranged


def shortage(attacker: Profile, weapon: Weapon, ranged: bool, args: AttackArguments) -> str:
    """Why the attacker is a hand short for this attack. It is empty if there are enough."""
    who, needed = attacker.who, gear.hands_needed(weapon)
    is_second_weapon = "second-weapon" in args.situations and not weapon.natural
    if uses_both_hands(weapon, ranged, args) or is_second_weapon:
        needed = 2
    if needed > attacker.hands:
        hands = "only one hand" if attacker.hands else "neither hand"
        cause = attacker.cause_of("one-handed") or "wounds"
        return f"{who.name} has the use of {hands} ({cause})"
    if needed == 2 and attacker.has_shield_up:
        return f"{who.name} has no hand for the shield as well as the {weapon.title}, and AC still counts the shield"
    return ""
