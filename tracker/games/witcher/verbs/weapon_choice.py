"""The weapon and the strike that a prompt opens on."""

from tracker.games.witcher.attack.plan import AttackArguments
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.odds.odds import of_attack
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.rows.moves import Strike
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.verbs.params import first
from tracker.rules.arguments import to_stored
from tracker.rules.best_attack import most_damaging
from tracker.rules.params import picked


def usual_weapon(scene: WitcherScene, args: AttackArguments) -> str | None:
    """The weapon that the GM picked for this attacker, or else the one that does most to the target.

    Several attackers get no suggestion, so that each uses its own.
    """
    who = first(scene, args.who)
    if who is None or len(args.who) > 1:
        return None
    for weapon in weapons.in_hand(who):
        if weapon.id == picked(who, "weapon"):
            return weapon.id
    return best_weapon(scene, who, first(scene, args.target))


def usual_strike(weapon: Weapon | None) -> str:
    return "full" if weapon and weapon.attacks > 1 else "plain"


def best_weapon(scene: WitcherScene, who: Fighter, victim: Fighter | None) -> str:
    """There is no map, so a melee weapon is weighed only against melee weapons, and a missile against missiles."""
    drawn = weapons.wielded(scene, who)
    charges = {strike.monsters_use for strike in scene.content.all(Strike).values()}
    others = [
        each
        for each in weapons.in_hand(who)
        if each.id not in (drawn.id, *charges) and not each.shield and bool(each.missile) == bool(drawn.missile)
    ]
    if victim is None or not others:
        return drawn.id
    attacks = {
        each.id: to_stored(
            AttackArguments(who=(who.id,), target=(victim.id,), weapon=each.id, strike=usual_strike(each))
        )
        for each in (drawn, *others)
    }
    return most_damaging(scene, of_attack, attacks)
