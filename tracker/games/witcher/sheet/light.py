"""The scene's light, and the light that each fighter sees by."""

from collections.abc import Collection, Sequence

from tracker.games.witcher.rows.consequences import Influence
from tracker.games.witcher.rows.light import Light
from tracker.games.witcher.sheet.fighter import WitcherScene
from tracker.model.fight import LIGHT_KEY
from tracker.rules.hooks import Source


def scene_light(scene: WitcherScene) -> Light | None:
    id = scene.head.memory.get(LIGHT_KEY)
    return scene.content.all(Light).get(id) if id else None


def is_spared(light: Light, flags: Collection[str]) -> bool:
    return any(flag in flags for flag in light.spares)


def light_suffered(scene: WitcherScene, sources: Sequence[Source[Influence]]) -> Light | None:
    """The light that hinders one who has these sources, if any does."""
    light = scene_light(scene)
    if light is None:
        return None
    light = _raised(scene, light, sources)
    if light is None or is_spared(light, {flag for source in sources for flag in source.row.flags}):
        return None
    return light


def _raised(scene: WitcherScene, light: Light, sources: Sequence[Source[Influence]]) -> Light | None:
    """Only the strongest lamp counts, and none makes more than daylight."""
    lamps = [source.modifier("light").add for source in sources if "light" in source.row.modifiers]
    if not lamps:
        return light
    level = min(light.level + max(lamps), max(light.level, 0))
    return next((each for each in scene.content.all(Light).values() if level and each.level == level), None)
