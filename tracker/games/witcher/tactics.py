"""How both sides fight in the simulator. docs/reference/forecasts.md says the same in words."""

from collections.abc import Iterator

from tracker.dice.expression import dice
from tracker.errors import Refusal
from tracker.games.witcher.actions.care import CareArguments
from tracker.games.witcher.actions.endings import ShakeArguments
from tracker.games.witcher.actions.moves import DoArguments
from tracker.games.witcher.attack.guards import USUAL
from tracker.games.witcher.attack.plan import AttackArguments
from tracker.games.witcher.harm import weapons
from tracker.games.witcher.harm.damage import weak_to
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet import hands
from tracker.games.witcher.sheet.body import location_named
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.sheet.profile import Profile
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.effects import rows_on
from tracker.rules.forecasting import Tactics, opponent

_MOST_ROUNDS_OF_CARE = 30


def takes_part(who: Fighter) -> bool:
    return not who.ram and not who.vehicle


def is_fighting(who: Fighter) -> bool:
    return who.state == "up" and takes_part(who)


def turn(scene: WitcherScene, who: Fighter) -> Iterator[Command]:
    if not is_fighting(who):
        return
    if who.effect("pinned") and who.effect("grappled") and not who.effect("stun"):
        yield Command("shake", to_stored(ShakeArguments(who=(who.id,), effect="grappled")))
        return
    if not scene.viewer.can_act(scene, who):
        return
    if who.effect("prone"):
        yield Command("do", to_stored(DoArguments(who=(who.id,), action="stand")))
    worst = _effect_worth_a_turn(scene, who)
    if worst:
        yield Command("shake", to_stored(ShakeArguments(who=(who.id,), effect=worst)))
        return
    target = opponent(scene, who, is_fighting)
    weapon = _best_weapon(scene, scene.now(who), target) if target else None
    if target is None or weapon is None:
        return
    if weapon.trouble:
        yield Command("do", to_stored(DoArguments(who=(who.id,), action="ready")))
        return
    strike = _best_strike(scene, who, weapon, target)
    attack = AttackArguments(who=(who.id,), target=(target.id,), weapon=weapon.id, strike=strike, defense=USUAL)
    yield Command("attack", to_stored(attack))


def _effect_worth_a_turn(scene: WitcherScene, who: Fighter) -> str:
    """The id of a bad effect that an action surely ends, such as fire or blindness. It is empty if there is none."""
    for rule in rows_on(scene, who, EffectRule):
        if rule.ending.action and rule.tone == "bad" and rule.id not in ("prone", "suffocation", "reins-lost"):
            return rule.id
    return ""


def _mean(written: str) -> float:
    thrown = dice(written or "0")
    return (thrown.lowest + thrown.highest) / 2


def _best_weapon(scene: WitcherScene, who: Fighter, target: Fighter) -> Weapon | None:
    """The first weapon on its sheet that it can use, unless another is of the right metal for the target."""
    armed = [each for each in who.weapons if each.damage and not each.broken and not each.shield]
    usable = [each for each in armed if _can_hold(scene, who, each)]
    if not usable:
        unarmed = [each for each in weapons.choices(scene, who) if each.id in weapons.UNARMED]
        return next((each for each in unarmed if _can_hold(scene, who, each)), None)
    metal = weak_to(scene, target)
    if metal:
        suited = [each for each in usable if weapons.metal_of(each) == metal]
    else:
        suited = [each for each in usable if not each.silver]
    return suited[0] if suited else usable[0]


def _can_hold(scene: WitcherScene, who: Fighter, weapon: Weapon) -> bool:
    if not who.wounds:
        return True
    try:
        hands.grip(Profile(scene, who), weapon)
    except Refusal:
        return False
    return True


def _is_minor(who: Fighter) -> bool:
    """Whether it is one of the bestiary's nameless creatures, on either side."""
    return bool(who.kind) and not who.major and (who.side == "foe" or who.is_numbered)


def _best_strike(scene: WitcherScene, who: Fighter, weapon: Weapon, target: Fighter) -> str:
    if "natural" in weapon.traits or weapon.attacks > 1 or _is_minor(who):
        return "full"
    if weapon.missile == "crossbow":
        return "plain"
    sp = Profile(scene, target).stopping_power(location_named(scene, target, "torso"))
    if sp:
        roll = weapons.damage_roll(Profile(scene, who), weapon)
        if _mean(roll.dice) + roll.bonus + _mean(weapons.silver_dice(scene, weapon, target)) <= sp:
            return "strong"
    return "fast"


def aftermath(scene: WitcherScene) -> Iterator[Command]:
    """The party's dying go on making their saves, while any of it who stand try First Aid."""
    last_round = scene.round + _MOST_ROUNDS_OF_CARE
    while scene.round < last_round and _dying_party_ids(scene):
        yield Command("next")
        who, dying = scene.acting, _dying_party_ids(scene)
        if who and dying and who.side == "party" and is_fighting(who) and scene.viewer.can_act(scene, who):
            yield Command("stabilize", to_stored(CareArguments(who=(dying[0],), by=(who.id,))))


def _dying_party_ids(scene: WitcherScene) -> list[str]:
    return [who.id for who in scene.combatants if who.state == "dying" and who.side == "party"]


def tactics(casting: bool) -> Tactics:
    return Tactics(
        turn,
        takes_part,
        is_fighting,
        lasting_wounds=lambda scene, who: [wound.key for wound in who.wounds],
        aftermath=aftermath,
        unused=lambda scene: (
            "spells and signs, potions, bombs, LUCK, adrenaline, aiming, extra actions, first aid before the end, "
            "monsters' special abilities, range and cover, and running away"
        ),
    )
