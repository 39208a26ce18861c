"""What a fighter's body has lost or cannot use. It is all worked out from the wounds, so nothing more is saved."""

from typing import Literal, NamedTuple

from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet.fighter import ArgosaScene, BodyPart, Fighter, Wound

Side = Literal["left", "right"]
SIDES: tuple[Side, ...] = ("left", "right")
# The sections of each limb, from its end inwards.
SECTIONS: dict[str, tuple[BodyPart, BodyPart, BodyPart]] = {
    "arm": ("hand", "forearm", "arm"),
    "leg": ("foot", "shin", "leg"),
}


class Place(NamedTuple):
    """One side of a part of the body. A part of which there is only one, such as the nose, is on both sides."""

    side: Side
    part: str


def _with_parts_beyond(part: str) -> tuple[str, ...]:
    """The part, and all that goes with it: a forearm takes the hand along."""
    for sections in SECTIONS.values():
        if part in sections:
            return sections[: sections.index(part) + 1]
    return (part,)


def places_of(scene: ArgosaScene, wound: Wound) -> set[Place]:
    """What the wound puts out of use. It is empty if its row names no part."""
    struck = scene.content.row(Trauma, wound.id).strikes
    if not struck:
        return set()
    sides = (wound.limb,) if wound.limb else SIDES
    return {Place(side, part) for side in sides for part in _with_parts_beyond(wound.part or struck)}


def takes_part(scene: ArgosaScene, wound: Wound) -> bool:
    return scene.content.row(Trauma, wound.id).result(wound.outcome).takes


def lost_places(scene: ArgosaScene, who: Fighter) -> set[Place]:
    return {place for wound in who.wounds if takes_part(scene, wound) for place in places_of(scene, wound)}


def sides_left(scene: ArgosaScene, who: Fighter, rule: Trauma) -> tuple[Side, ...]:
    """The sides on which the fighter still has some of the part that the row strikes."""
    lost = lost_places(scene, who)
    return tuple(side for side in SIDES if Place(side, rule.strikes) not in lost)


def can_be_struck(scene: ArgosaScene, who: Fighter, rule: Trauma) -> bool:
    """Whether the fighter has the part that the row needs. If not, the row has no save and leaves no wound."""
    return not rule.strikes or bool(sides_left(scene, who, rule))


def nearest_section_left(scene: ArgosaScene, who: Fighter, limb: str, side: Side, rolled: BodyPart) -> BodyPart:
    """A wound that is rolled for a lost hand lands on the forearm, and so on inwards."""
    lost, sections = lost_places(scene, who), SECTIONS[limb]
    inwards = sections[sections.index(rolled) :]
    return next((section for section in inwards if Place(side, section) not in lost), rolled)


def sides_out_of_use(scene: ArgosaScene, who: Fighter, part: str) -> set[Side]:
    """The sides on which this part is lost or injured."""
    places = (place for wound in who.wounds for place in places_of(scene, wound))
    return {place.side for place in places if place.part == part}


def hands(scene: ArgosaScene, who: Fighter) -> int:
    """How many hands the fighter's wounds leave for a weapon and a shield."""
    if not who.wounds:
        return len(SIDES)
    left = len(SIDES) - len(sides_out_of_use(scene, who, "hand"))
    is_one_handed = any("one-handed" in scene.content.row(Trauma, wound.id).flags for wound in who.wounds)
    return min(left, 1) if is_one_handed else left


def conditions_of_pairs(scene: ArgosaScene, who: Fighter) -> list[str]:
    """The ids of the conditions that follow from having the use of neither of a pair, as Blind does for the eyes."""
    found: list[str] = []
    for wound in who.wounds:
        rule = scene.content.row(Trauma, wound.id)
        if rule.if_both and len(sides_out_of_use(scene, who, rule.strikes)) == len(SIDES):
            found += rule.if_both
    return [id for id in dict.fromkeys(found) if id not in who.immune and not who.effect(id)]
