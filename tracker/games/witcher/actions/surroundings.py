"""What the place does to those in it: its light, its drops and its walls."""

from tracker.games.witcher.harm import conditions, impacts
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.model.fight import LIGHT_KEY
from tracker.rules.arguments import Arguments, Who

_DAYLIGHT = "day"


class LightArguments(Arguments):
    light: str = ""


def set_light(scene: WitcherScene, args: LightArguments) -> None:
    light = scene.content.row(Light, args.light)
    memory = {key: value for key, value in scene.head.memory.items() if key != LIGHT_KEY}
    if light.id != _DAYLIGHT:
        memory[LIGHT_KEY] = light.id
    scene.amend(memory=memory)
    scene.say("note", f"The scene is in {light.title}", light.text, told=True)


class MetersArguments(Who):
    meters: int = 0


def fall(scene: WitcherScene, args: MetersArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        conditions.end_effects_with_flag(scene, who, "flying")
        impacts.fall(scene, scene.now(who), args.meters)


def push(scene: WitcherScene, args: MetersArguments) -> None:
    for who in scene.one_by_one(scene.many(args.who)):
        impacts.push(scene, who, args.meters)
