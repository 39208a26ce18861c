"""The distance and the ammunition of a shot, and what a prompt remembers of them."""

from tracker.games.witcher.attack import distances, missiles
from tracker.games.witcher.attack.order import share_targets
from tracker.games.witcher.attack.plan import AttackArguments, RangedArguments
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import checks, ranges
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.verbs.params import first, stocked_first
from tracker.rules.common.mechanisms import stock
from tracker.rules.params import number
from tracker.rules.ruleset import Option, Param

_FARTHEST = 10_000


def _present(scene: WitcherScene, ids: tuple[str, ...]) -> list[Fighter]:
    return [who for who in map(scene.find, ids) if who]


def _missile(scene: WitcherScene, who: Fighter, args: AttackArguments) -> Weapon | None:
    """The weapon of this attack, if it is shot or thrown."""
    strike = scene.content.all(Strike).get(args.strike)
    if args.melee or (strike and (strike.weapon or strike.with_shield)):
        return None
    weapon = who.weapon(args.weapon) if args.weapon else weapons.attack_weapon(scene, who)
    return weapon if weapon and (weapon.missile or args.thrown) else None


def _is_ranged(scene: WitcherScene, args: AttackArguments) -> bool:
    return any(_missile(scene, who, args) for who in _present(scene, args.who))


def _shared_distance(scene: WitcherScene, args: RangedArguments) -> int | None:
    """The last distance, if it is the same between each attacker and its targets."""
    attackers, targets = _present(scene, args.who), _present(scene, args.target)
    if not targets or any(each.up_to for each in checks.situations_named(scene, args.situations)):
        return None
    pairs = share_targets(attackers, targets)
    known = {distances.last_between(scene, who.id, target.id) for who, own in pairs for target in own}
    return known.pop() if len(known) == 1 else None


def _last_distance(scene: WitcherScene, args: AttackArguments) -> int | None:
    for who in _present(scene, args.who):
        weapon = _missile(scene, who, args)
        if weapon is None or not (args.thrown or ranges.range_of(Profile(scene, who), weapon)):
            return None
    return _shared_distance(scene, args)


def _bow(scene: WitcherScene, args: AttackArguments) -> tuple[Fighter, Weapon] | None:
    who = first(scene, args.who) or scene.acting
    weapon = _missile(scene, who, args) if who else None
    return (who, weapon) if who and weapon and weapon.shoots else None


def _kinds(scene: WitcherScene, args: AttackArguments) -> list[Option]:
    bow = _bow(scene, args)
    kinds = scene.content.all(Ammunition).values()
    return stocked_first(kinds, lambda kind: stock.left(bow[0], missiles.stock_name(*bow, kind.id)) if bow else None)


def _shoots(scene: WitcherScene, args: AttackArguments) -> bool:
    return _bow(scene, args) is not None


def _last_kind(scene: WitcherScene, args: AttackArguments) -> str | None:
    """The kind last shot, while any is left."""
    bow = _bow(scene, args)
    if bow is None or len(args.who) > 1:
        return None
    who, weapon = bow
    kind = who.habits.get("ammo", "")
    if not kind or kind not in scene.content.all(Ammunition):
        return None
    return None if stock.left(who, missiles.stock_name(who, weapon, kind)) == 0 else kind


_DISTANCE = number("distance", "meters to the target, for the range band; 0 is point blank", highest=_FARTHEST)
SHOT_DISTANCE = _DISTANCE._replace(when=_is_ranged, suggest=_last_distance)
BOMB_DISTANCE = _DISTANCE._replace(suggest=_shared_distance)
AMMO = Param(
    "ammo",
    "option",
    "named",
    "the kind of arrow or bolt",
    options=_kinds,
    suggest=_last_kind,
    when=_shoots,
    if_empty="standard",
    found_anywhere=True,
)
