"""Stopping power by location: layers, their weight, and their wear."""

from collections.abc import Sequence

from attrs import evolve

from tracker.errors import Refusal
from tracker.games.witcher.rows.basics import Location, damage_kinds
from tracker.games.witcher.rows.gear import Armor
from tracker.games.witcher.sheet.fighter import Fighter
from tracker.rules.draft import with_changes

_COVERED = {"head": "head", "torso": "body", "arm": "body", "limb": "body", "leg": "legs", "tail": "legs"}
# Each pair is the greatest difference in SP between two layers, and the bonus that layering them gives.
_LAYER_BONUS = ((4, 5), (8, 4), (14, 3), (20, 2))
_LAYER_ENCUMBRANCE = {"light": 0, "medium": 1, "heavy": 2}
_MOST_LAYERS = 3
_MOST_LIGHT_SP = 10
_MOST_MEDIUM_SP = 16


def _covers(piece: Armor, region: str) -> bool:
    return region in piece.covers or "all" in piece.covers


def piece_sp(piece: Armor, location: Location) -> int:
    return max(piece.sp - piece.worn.get(location.id, 0), 0) if _covers(piece, _COVERED[location.part]) else 0


def layered_sp(layers: list[int]) -> int:
    """Combine the layers from the lightest up. Each step takes the stronger SP, and a bonus if the two are close."""
    if not layers:
        return 0
    total, *heavier = sorted(layers)
    for sp in heavier:
        total = max(total, sp) + _layer_bonus(abs(sp - total))
    return total


def _layer_bonus(difference: int) -> int:
    for greatest_difference, bonus in _LAYER_BONUS:
        if difference <= greatest_difference:
            return bonus
    return 0


def stopping_power(who: Fighter, location: Location) -> int:
    own = who.sp.get(location.id, 0)
    if not who.armor:
        return own
    return own + layered_sp([sp for piece in who.armor if (sp := piece_sp(piece, location))])


def resists(who: Fighter, location: Location, damage_type: str) -> bool:
    for piece in who.armor:
        if piece.resists and not set(piece.resists).isdisjoint(damage_kinds(damage_type)) and piece_sp(piece, location):
            return True
    return False


def resists_tick(who: Fighter, locations: Sequence[Location], effect: str) -> bool:
    """Whether a piece that lists the effect has any SP left, wherever that is (D1)."""
    return any(effect in piece.resists and piece_sp(piece, each) for piece in who.armor for each in locations)


def layer_of(piece: Armor) -> str:
    if piece.layer:
        return piece.layer
    if piece.sp <= _MOST_LIGHT_SP:
        return "light"
    return "medium" if piece.sp <= _MOST_MEDIUM_SP else "heavy"


def _stacks(pieces: tuple[Armor, ...]) -> dict[str, list[Armor]]:
    return {region: [piece for piece in pieces if _covers(piece, region)] for region in ("head", "body", "legs")}


def encumbrance(who: Fighter) -> int:
    total = 0
    covered: list[str] = []
    for weapon in who.weapons:
        total += weapon.encumbrance
    for piece in who.armor:
        total += piece.encumbrance
        covered += piece.covers
    # Only pieces that lie on one another weigh more than they list.
    if "all" not in covered and len(set(covered)) == len(covered):
        return total
    stacked = {piece.id: piece for stack in _stacks(who.armor).values() if len(stack) > 1 for piece in stack}
    return total + sum(_LAYER_ENCUMBRANCE[layer_of(piece)] for piece in stacked.values())


def check_layers(pieces: tuple[Armor, ...]) -> None:
    for region, stack in _stacks(pieces).items():
        layers = list(map(layer_of, stack))
        if len(layers) > _MOST_LAYERS or layers.count("medium") > 1 or layers.count("heavy") > 1:
            raise Refusal(f"the {region} takes three layers at most, with no more than one medium and one heavy.")


def with_wear(who: Fighter, location: Location, points: int) -> Fighter:
    """The fighter after every layer at the location loses the points.

    With no layer left there, its own SP loses them.
    """
    if any(piece_sp(piece, location) for piece in who.armor):
        return with_changes(who, {"armor": tuple(_piece_with_wear(piece, location, points) for piece in who.armor)})
    own = who.sp.get(location.id, 0)
    return with_changes(who, {"sp": who.sp | {location.id: max(own - points, 0)}}) if own else who


def with_wear_point_by_point(who: Fighter, location: Location, points: int) -> Fighter:
    """The fighter after losing the points one at a time, so that what the layers cannot lose comes off its own SP."""
    from_pieces = min(points, max((piece_sp(piece, location) for piece in who.armor), default=0))
    if from_pieces:
        who = with_wear(who, location, from_pieces)
    return with_wear(who, location, points - from_pieces) if points > from_pieces else who


def without_pieces_at(who: Fighter, location: Location) -> Fighter:
    """The fighter with its pieces worn through at the location, so that a typed SP is all that it has there."""
    return evolve(who, armor=tuple(_piece_with_wear(piece, location, piece.sp) for piece in who.armor))


def _piece_with_wear(piece: Armor, location: Location, points: int) -> Armor:
    left = piece_sp(piece, location)
    return evolve(piece, worn=piece.worn | {location.id: piece.sp - max(left - points, 0)}) if left else piece
