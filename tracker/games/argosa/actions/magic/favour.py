"""Granting a Cultist its god's Favour, and taking it away."""

from tracker.games.argosa.sheet.fighter import ArgosaScene
from tracker.games.argosa.sheet.profile import Profile
from tracker.games.argosa.sheet.spellcraft import objection_to_favour
from tracker.rules.arguments import Who


class FavourArguments(Who):
    lost: bool = False


def favour(scene: ArgosaScene, args: FavourArguments) -> None:
    for who in scene.many(args.who):
        if who.favour != args.lost:
            scene.warn(f"{who.name} has no Favour to lose" if args.lost else f"{who.name} has Favour already", who)
            continue
        scene.update(who, favour=not args.lost)
        change = "loses Favour" if args.lost else "gains Favour"
        scene.say("note", f"{who.name} {change}", actor=who, told=who.side == "party", brief=change)
        if not args.lost and (objection := objection_to_favour(Profile(scene, who))):
            scene.warn(objection, who)
