"""A Witcher combatant's armor and wounds, by where they are on its body."""

from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import WoundRule
from tracker.games.witcher.sheet.body import locations, weak_spots
from tracker.games.witcher.sheet.fighter import WitcherScene, Wound
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.views import Body, BodyPart, Tag, Tone
from tracker.text import spaced

WOUND_TONES: dict[str, Tone] = {"fresh": "bad", "stabilized": "warn", "treated": "info", "healed": "muted"}


def body_view(profile: Profile) -> Body:
    scene, who, parts = profile.scene, profile.who, []
    for location in locations(scene, who):
        held = [each for each in who.wounds if _is_at(scene, each, location)]
        tags = tuple(Tag(scene.content.row(WoundRule, each.id).title, WOUND_TONES[each.stage]) for each in held)
        parts.append(BodyPart(spaced(location.id), profile.stopping_power(location), wounds=tags))
    parts += [BodyPart(f"{each.title} (weak spot)", profile.stopping_power(each)) for each in weak_spots(scene, who)]
    return Body(who.plan, tuple(parts), "SP")


def _is_at(scene: WitcherScene, wound: Wound, location: Location) -> bool:
    """A monster's limb stands for an arm or a leg, and a wound to its tail is an arm's with no side."""
    part = scene.content.row(WoundRule, wound.id).part
    if part in ("head", "torso"):
        return location.id == part
    if not wound.limb:
        return location.part == "tail"
    return location.side == wound.limb and location.part in (part, "limb")
