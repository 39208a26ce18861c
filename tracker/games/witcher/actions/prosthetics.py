"""Fitting a prosthetic in the place of a lost limb."""

from typing import Literal

from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.injuries import ProstheticRule, WoundRule
from tracker.games.witcher.sheet.fighter import Fighter, Prosthetic, WitcherScene, Wound
from tracker.rules.arguments import Who


class ProstheticArguments(Who):
    limb: str = ""
    grade: str = ""
    trained: int | None = None


def lost_limbs(scene: WitcherScene, who: Fighter) -> list[tuple[str, Wound]]:
    """The id of each location that the fighter has lost, with the wound that took it."""
    lost = []
    for wound in who.wounds:
        rule = scene.content.row(WoundRule, wound.id)
        if rule.lost_limb and wound.limb:
            lost.append((f"{wound.limb}-{rule.part}", wound))
    return lost


def fit_prosthetic(scene: WitcherScene, args: ProstheticArguments) -> None:
    (who,) = scene.many(args.who)
    location = scene.content.row(Location, args.limb)
    wound = next((wound for limb, wound in lost_limbs(scene, who) if limb == location.id), None)
    if wound is None:
        raise Refusal(f"{who.name} has not lost the {location.title}.")
    if wound.stage in ("fresh", "stabilized"):
        raise Refusal(f"{who.name}'s {location.title} must be treated before it can take a prosthetic.")
    others = tuple(each for each in who.prosthetics if (each.part, each.limb) != (location.part, location.side))
    trained = args.trained
    if trained is None:
        # The training with an earlier prosthetic on this limb carries over.
        trained = sum(each.trained for each in who.prosthetics if each not in others)
    rule = scene.content.row(ProstheticRule, f"{args.grade}-{location.part}")
    part: Literal["arm", "leg"] = "arm" if location.part == "arm" else "leg"
    prosthetic = Prosthetic(part=part, limb=location.side, grade=args.grade, trained=trained)
    scene.update(who, prosthetics=(*others, prosthetic))
    text = f"{who.name} is fitted with a {rule.title} ({location.side}, {trained} points trained)"
    scene.say("gear", text, rule.text, target=who)
