"""Which weapon a combatant takes, how it strikes with it, and what that is likely to do."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.errors import Refusal
from tracker.games.witcher.attack import missiles
from tracker.games.witcher.attack.guards import USUAL
from tracker.games.witcher.attack.plan import AttackArguments, is_a_blast
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.harm.damage import is_immune, weak_to
from tracker.games.witcher.rows.consequences import Consequence
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.injuries import Level
from tracker.games.witcher.rows.items import Ammunition
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet import hands
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.games.witcher.tactics import outcomes
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.mechanisms import stock
from tracker.rules.draft import depends_only_on
from tracker.rules.hooks import Origin
from tracker.rules.tactics.powers import Outcome, mean_of

# A critical, with its wound, is worth about this much damage.
_WORTH_OF_A_CRITICAL = 12


def best_weapon(scene: WitcherScene, who: Fighter, target: Fighter, counts_shots: bool = True) -> Weapon | None:
    """The first weapon on its sheet that it can use, unless another is of the right metal for the target."""
    usable = _armed_with(scene, who)
    if who.wounds:
        usable = [each for each in usable if _can_hold(scene, who, each)]
    if counts_shots and who.stock:
        usable = [each for each in usable if has_shot(who, each, missiles.STANDARD)]
    if not usable:
        unarmed = [each for each in weapons.choices(scene, who) if each.id in weapons.UNARMED]
        return next((each for each in unarmed if _can_hold(scene, who, each)), None)
    metal = weak_to(scene, target)
    for weapon in usable:
        if weapons.metal_of(weapon) == metal or not (metal or weapon.silver):
            return weapon
    return usable[0]


@depends_only_on("weapons")
def _armed_with(scene: WitcherScene, who: Fighter) -> list[Weapon]:
    return [each for each in who.weapons if each.damage and not each.broken and not each.shield]


def has_shot(who: Fighter, weapon: Weapon, kind: str) -> bool:
    """What has no count never runs out, and a thrown weapon can be picked up again."""
    return not weapon.shoots or stock.left(who, missiles.stock_name(who, weapon, kind)) != 0


def _can_hold(scene: WitcherScene, who: Fighter, weapon: Weapon) -> bool:
    try:
        hands.grip(Profile(scene, who), weapon)
    except Refusal:
        return False
    return True


def _is_minor(who: Fighter) -> bool:
    """Whether it is one of the bestiary's nameless creatures, on either side."""
    return bool(who.kind) and not who.major and (who.side == "foe" or who.is_numbered)


def best_strike(scene: WitcherScene, who: Fighter, weapon: Weapon, target: Fighter) -> str:
    if "natural" in weapon.traits or weapon.attacks > 1 or _is_minor(who):
        return "full"
    if weapon.missile == "crossbow":
        return "plain"
    sp = Profile(scene, target).stopping_power(location_named(scene, target, "torso"))
    if sp:
        roll = weapons.damage_roll(Profile(scene, who), weapon)
        if mean_of(roll.dice) + roll.bonus + mean_of(weapons.silver_dice(scene, weapon, target)) <= sp:
            return "strong"
    return "fast"


def attack_command(who: Fighter, target_id: str, weapon: Weapon, strike: str, ammo: str = "") -> Command:
    return _attack_command(who.id, target_id, weapon.id, strike, ammo)


@lru_cache(maxsize=1024)
def _attack_command(who: str, target: str, weapon: str, strike: str, ammo: str) -> Command:
    """The same few attacks are made in every playing of a fight."""
    args = AttackArguments(who=(who,), target=(target,), weapon=weapon, strike=strike, defense=USUAL, ammo=ammo)
    return Command("attack", to_stored(args))


def usual_attack(scene: WitcherScene, who: Fighter, target: Fighter) -> Iterator[Outcome]:
    if weapon := best_weapon(scene, who, target):
        yield from attack_outcomes(scene, who, target, weapon)


def attack_outcomes(
    scene: WitcherScene, who: Fighter, target: Fighter, weapon: Weapon, ammo: Ammunition | None = None
) -> Iterator[Outcome]:
    """What a turn with this weapon is likely to do."""
    attacker, victim = Profile(scene, who), Profile(scene, target)
    strike = "plain" if ammo else best_strike(scene, who, weapon, target)
    weapon = missiles.loaded(weapon, ammo)
    blows: float = {"full": weapon.attacks, "fast": 1 if weapon.missile == "bow" else 2}.get(strike, 1)
    if "slow-reload" in weapon.traits:
        blows /= 2
    lead = attacker.base(weapon.skill) + weapon.accuracy - victim.base("dodge")
    lead += scene.content.row(Strike, strike).to_hit
    chance = outcomes.chance_to_win(lead)
    roll = weapons.damage_roll(attacker, weapon)
    dice = "+".join(filter(None, (roll.dice, weapons.silver_dice(scene, weapon, target))))
    blow = weapons.weapon_blow(weapon, 0)
    times, where = 2 if strike == "strong" else 1, "everywhere" if is_a_blast(weapon, ammo) else ""
    damage = outcomes.damage_through(victim, blow, dice, roll.bonus, times, where)
    if not is_immune(victim, blow):
        least_margin = min(level.margin for level in scene.content.all(Level).values())
        damage += _WORTH_OF_A_CRITICAL * outcomes.chance_to_win(lead - least_margin + 1) / chance
    yield Outcome(chance, hp=-damage * blows)
    if damage >= 1:
        chances = (Consequence(effect=id, chance=percent) for id, percent in weapon.chances.items())
        yield from outcomes.of_results(victim, (*chances, *weapon.results), chance, Origin(who))
