"""Who can try a Rescue, and who is likeliest to succeed."""

from typing import Literal

from tracker.games.argosa.sheet import checks
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile


def why_unable(profile: Profile) -> str:
    """It is empty if the PC may try. Whatever bars a charge bars a Rescue too."""
    who = profile.who
    if who.state != "up":
        return who.state
    if who.rescue_spent:
        return "this adventure's is spent"
    return profile.cause_of("helpless") or profile.cause_of("no-charge")


def better_attribute(profile: Profile) -> Literal["str", "dex"]:
    return "str" if profile.modifier("str") > profile.modifier("dex") else "dex"


def _chance(profile: Profile) -> float:
    is_in_time = 1.0 if profile.has("protector") else checks.init_check(profile).chance
    return is_in_time * checks.luck_check(profile, better_attribute(profile)).chance


def likeliest(scene: ArgosaScene, target_id: str) -> Fighter | None:
    others = [Profile(scene, who) for who in scene.combatants if who.is_pc and who.id != target_id]
    best = max((each for each in others if not why_unable(each)), key=_chance, default=None)
    return best.who if best else None
