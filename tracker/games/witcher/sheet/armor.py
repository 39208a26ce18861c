"""Stopping power by location: layers, their weight, and their wear."""

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import Location
from tracker.games.witcher.rows.gear import Armor
from tracker.games.witcher.sheet.fighter import Fighter

_COVERED = {"head": "head", "torso": "body", "arm": "body", "limb": "body", "leg": "legs", "tail": "legs"}
_LAYER_BONUS = ((4, 5), (8, 4), (14, 3), (20, 2))  # by the difference in SP
_LAYER_ENCUMBRANCE = {"light": 0, "medium": 1, "heavy": 2}
_MOST_LAYERS = 3


def _covers(piece: Armor, region: str) -> bool:
    return region in piece.covers or "all" in piece.covers


def piece_sp(piece: Armor, location: Location) -> int:
    return max(piece.sp - piece.worn.get(location.id, 0), 0) if _covers(piece, _COVERED[location.part]) else 0


def layered(layers: list[int]) -> int:
    total, *heavier = sorted(layers) or [0]
    for sp in heavier:
        total = max(total, sp) + next((bonus for most, bonus in _LAYER_BONUS if abs(sp - total) <= most), 0)
    return total


def stopping_power(who: Fighter, location: Location) -> int:
    own = who.sp.get(location.id, 0)
    return own + layered([sp for piece in who.armor if (sp := piece_sp(piece, location))]) if who.armor else own


def resists(who: Fighter, location: Location, damage_type: str) -> bool:
    return any(damage_type in piece.resists and piece_sp(piece, location) for piece in who.armor)


def layer_of(piece: Armor) -> str:
    return piece.layer or ("light" if piece.sp <= 10 else "medium" if piece.sp <= 16 else "heavy")


def _stacks(pieces: tuple[Armor, ...]) -> dict[str, list[Armor]]:
    return {region: [piece for piece in pieces if _covers(piece, region)] for region in ("head", "body", "legs")}


def encumbrance(who: Fighter) -> int:
    total = sum(weapon.encumbrance for weapon in who.weapons) + sum(piece.encumbrance for piece in who.armor)
    covered = [region for piece in who.armor for region in piece.covers]
    if "all" not in covered and len(set(covered)) == len(covered):
        return total
    stacked = {piece.id: piece for stack in _stacks(who.armor).values() if len(stack) > 1 for piece in stack}
    return total + sum(_LAYER_ENCUMBRANCE[layer_of(piece)] for piece in stacked.values())


def check_layers(pieces: tuple[Armor, ...]) -> None:
    for region, stack in _stacks(pieces).items():
        layers = list(map(layer_of, stack))
        if len(layers) > _MOST_LAYERS or layers.count("medium") > 1 or layers.count("heavy") > 1:
            raise Refusal(f"the {region} takes three layers at most, with no more than one medium and one heavy.")


def worn_down(who: Fighter, location: Location, points: int) -> Fighter:
    """Every layer there loses the points; with no layer left, its own SP does."""
    if any(piece_sp(piece, location) for piece in who.armor):
        return evolve(who, armor=tuple(_worn(piece, location, points) for piece in who.armor))
    own = who.sp.get(location.id, 0)
    return evolve(who, sp=who.sp | {location.id: max(own - points, 0)}) if own else who


def stripped(who: Fighter, location: Location) -> Fighter:
    """With the pieces counting for nothing there, so that a typed SP is the whole of it."""
    return evolve(who, armor=tuple(_worn(piece, location, piece.sp) for piece in who.armor))


def _worn(piece: Armor, location: Location, points: int) -> Armor:
    left = piece_sp(piece, location)
    return evolve(piece, worn=piece.worn | {location.id: piece.sp - max(left - points, 0)}) if left else piece
