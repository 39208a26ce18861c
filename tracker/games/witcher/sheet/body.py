"""Hit locations on each body plan."""

from collections.abc import Mapping, Sequence

from tracker.dice.asks import Roll
from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import CreatureClass, Location
from tracker.games.witcher.sheet import hands
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.rules.draft import depends_only_on
from tracker.text import listed, spaced

_MOST_REROLLS = 100


def creature_class(scene: WitcherScene, who: Fighter) -> CreatureClass:
    return scene.content.row(CreatureClass, who.creature)


def faces(scene: WitcherScene, who: Fighter, location: Location) -> tuple[int, ...]:
    """The faces of the d10 that hit this location on this fighter."""
    if who.plan == "humanoid":
        return location.humanoid
    return location.monster_first_printing if scene.setting("monster-torso") == "first" else location.monster


def plan_locations(scene: WitcherScene, who: Fighter) -> list[Location]:
    return [each for each in scene.content.all(Location).values() if faces(scene, who, each)]


@depends_only_on("plan", "creature", "vehicle")
def locations(scene: WitcherScene, who: Fighter) -> Sequence[Location]:
    """The locations that can be hit. A specter has no legs, and a vehicle has only a torso."""
    if who.vehicle:
        return [scene.content.row(Location, "torso")]
    has_legs = creature_class(scene, who).legs
    return [each for each in plan_locations(scene, who) if has_legs or each.part != "leg"]


def weak_spots(scene: WitcherScene, who: Fighter) -> list[Location]:
    """The fighter's weak spots, which only an aimed blow can hit."""
    return [each for each in scene.content.all(Location).values() if each.weak_spot and each.id in who.max_sp]


def location_named(scene: WitcherScene, who: Fighter, id: str) -> Location:
    """The fighter's location of this id. On a monster, an arm or a leg means its limb on that side."""
    own, wanted = locations(scene, who), scene.content.row(Location, id)
    for location in own:
        if location.id == wanted.id:
            return location
    if wanted.weak_spot and wanted.id in who.max_sp:
        return wanted
    if who.vehicle:
        return own[0]
    for location in own:
        if location.part == "limb" and location.side == wanted.side:
            return location
    raise Refusal(f"{who.name} has no {spaced(id)}: choose {listed(each.id for each in own)}.")


def location_of(scene: WitcherScene, who: Fighter, part: str, side: str) -> Location:
    return location_named(scene, who, f"{side}-{part}" if side else part)


def blocking_arm(scene: WitcherScene, who: Fighter) -> Location:
    """The arm that takes a blow or a spell in an arm block. It is the off hand's, if that can fight."""
    grip = hands.best_grip(Profile(scene, who), 1, off_hand=True)
    return location_of(scene, who, "arm", grip.arms[0] if grip else who.off_hand)


@depends_only_on("plan", "creature", "vehicle")
def _location_by_face(scene: WitcherScene, who: Fighter) -> Mapping[int, Location]:
    """Of two locations that claim a face, the first gets it."""
    return {face: each for each in reversed(locations(scene, who)) for face in faces(scene, who, each)}


def roll_location(scene: WitcherScene, victim: Fighter, roller: Fighter | None = None) -> Location:
    own = locations(scene, victim)
    if len(own) == 1:
        return own[0]
    ids = tuple(each.id for each in own)
    roll = Roll("location", "1d10", "location", roller.id if roller else "", bounded=True, words=ids)
    for _ in range(_MOST_REROLLS):
        result = scene.roll(roll)
        if result.word:
            return own[ids.index(result.word)]
        if location := _location_by_face(scene, victim).get(result.total):
            return location
    raise Refusal(f"No roll finds a location on {victim.name}; check the locations table.")
