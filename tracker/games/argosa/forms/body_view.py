"""An Argosa combatant's armor and wounds, by where they are on its body."""

from tracker.games.argosa.harm import wounds
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter, Wound
from tracker.rules.views import Body, BodyPart, Tag, Tone

_PARTS = ("head", "torso", "right arm", "left arm", "right leg", "left leg")


def body_view(scene: ArgosaScene, who: Fighter) -> Body | None:
    """A monster may have any shape, so it gets a figure only if it wears something or has a wound to show."""
    worn = {
        "head": "helmet" if who.helmet else "",
        "torso": f"{who.armor} armor" if who.armor else "",
        "left arm": "shield" if who.shield else "",
    }
    parts = []
    for name in _PARTS:
        held = [each for each in who.wounds if _place_of(scene, each) == name]
        tags = tuple(Tag(wounds.trauma_of(scene, each).title, wound_tone(scene, each)) for each in held)
        parts.append(BodyPart(name, worn=worn.get(name, ""), wounds=tags))
    if who.hd and not any(part.worn or part.wounds for part in parts):
        return None
    return Body("humanoid", tuple(parts))


def _place_of(scene: ArgosaScene, wound: Wound) -> str:
    """It is empty for a wound that is in no one place, such as a poisoning."""
    rule = wounds.trauma_of(scene, wound)
    return f"{wound.limb} {rule.part}" if rule.part in ("arm", "leg") else rule.region


def wound_tone(scene: ArgosaScene, wound: Wound) -> Tone:
    if wounds.is_permanent(scene, wound):
        return "muted"
    return "warn" if wound.bandaged or wound.treated else "bad"
