"""A combatant's turn, and the care of the dying once the fight is over."""

from collections.abc import Iterator
from functools import partial

from tracker.games.witcher.actions.endings import ShakeArguments
from tracker.games.witcher.actions.moves import DoArguments
from tracker.games.witcher.rows.consequences import EffectRule
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet.body import creature_class
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene
from tracker.games.witcher.tactics import arms, magic, supplies, talents
from tracker.model.command import Command
from tracker.rules.arguments import to_stored
from tracker.rules.common.effects import rows_on
from tracker.rules.forecasting import Tactics, opponent
from tracker.rules.tactics.estimates import Judge
from tracker.rules.tactics.planner import Attack, Planner, attempt
from tracker.rules.tactics.powers import Power

_MOST_ROUNDS_OF_CARE = 30


def takes_part(who: Fighter) -> bool:
    return not who.ram and not who.vehicle


def is_fighting(who: Fighter) -> bool:
    return who.state == "up" and takes_part(who)


def turn(planner: Planner | None, scene: WitcherScene, who: Fighter) -> Iterator[Command]:
    """With no planner, it fights with weapons only."""
    if planner and who.castings:
        yield from magic.spells_to_drop(scene, who)
    if not is_fighting(who):
        return
    if who.effect("pinned") and who.effect("grappled") and not who.effect("stun"):
        yield _shake(who, "grappled")
        return
    if not scene.viewer.can_act(scene, who):
        if planner and (stupor := _stupor_to_resist(scene, who)):
            yield _shake(who, stupor)
        return
    if who.effect("prone"):
        yield Command("do", to_stored(DoArguments(who=(who.id,), action="stand")))
    if who.effects and (worst := _effect_worth_a_turn(scene, who)):
        yield _shake(who, worst)
        return
    target = opponent(scene, who, is_fighting)
    if target is None:
        return
    weapon = arms.best_weapon(scene, scene.now(who), target, counts_shots=planner is not None)
    if (planner and _acts_otherwise(planner, scene, who, weapon, target)) or weapon is None:
        return
    if weapon.trouble:
        yield Command("do", to_stored(DoArguments(who=(who.id,), action="ready")))
    else:
        yield arms.attack_command(who, target.id, weapon, arms.best_strike(scene, who, weapon, target))


def _acts_otherwise(
    planner: Planner, scene: WitcherScene, who: Fighter, weapon: Weapon | None, target: Fighter
) -> bool:
    """Use what takes no action, and then say whether the action has gone on something better than the weapon."""
    planner.use_best(scene, who, "before-acting", target)
    attack = Attack(f"weapon {weapon.id}", partial(arms.attack_outcomes, weapon=weapon)) if weapon else None
    if planner.use_best(scene, who, "action", target, attack):
        return True
    if weapon and who.stock and (oiling := supplies.oiling(scene, who, weapon, target)) and attempt(scene, oiling):
        planner.used.add(supplies.oil_title(creature_class(scene, target)))
    return False


def _shake(who: Fighter, effect: str) -> Command:
    return Command("shake", to_stored(ShakeArguments(who=(who.id,), effect=effect)))


def _stupor_to_resist(scene: WitcherScene, who: Fighter) -> str:
    """The id of an effect that takes away its actions, and that a check ends. It is empty if there is none."""
    rules = rows_on(scene, who, EffectRule)
    return next((rule.id for rule in rules if "no-actions" in rule.flags and rule.ending.skill), "")


def _effect_worth_a_turn(scene: WitcherScene, who: Fighter) -> str:
    """The id of a bad effect that an action surely ends, such as fire or blindness. It is empty if there is none."""
    for rule in rows_on(scene, who, EffectRule):
        if rule.ending.takes_the_action and rule.tone == "bad" and "in-the-saddle" not in rule.flags:
            return rule.id
    return ""


def aftermath(scene: WitcherScene) -> Iterator[Command]:
    """The party's dying go on making their saves, while any of it who stand try First Aid."""
    last_round = scene.round + _MOST_ROUNDS_OF_CARE
    while scene.round < last_round and _dying_party_ids(scene):
        yield Command("next")
        who, dying = scene.acting, _dying_party_ids(scene)
        if who and who.castings:
            yield from magic.spells_to_drop(scene, who)
        if who and dying and who.side == "party" and is_fighting(who) and scene.viewer.can_act(scene, who):
            yield talents.first_aid_command(who, dying[0])


def _dying_party_ids(scene: WitcherScene) -> list[str]:
    return [who.id for who in scene.combatants if who.state == "dying" and who.side == "party"]


def _names(scene: WitcherScene, who: Fighter) -> list[str]:
    spells = (spell.title for spell in magic.known_spells(scene, who))
    return [*spells, *supplies.names(scene, who), *talents.names(scene, who)]


def _powers(scene: WitcherScene, who: Fighter) -> list[Power]:
    return [*magic.powers(scene, who), *supplies.powers(scene, who), *talents.powers(scene, who)]


def _changes_immunity(rule: EffectRule) -> bool:
    return bool(rule.immune) or "solid" in rule.flags


_JUDGE = Judge(is_fighting, _names, _powers, arms.usual_attack, _changes_immunity)


def tactics(start: WitcherScene, casting: bool) -> Tactics:
    planner = Planner(start, _JUDGE)
    return Tactics(
        partial(turn, planner if casting else None),
        takes_part,
        is_fighting,
        lasting_wounds=lambda scene, who: [wound.key for wound in who.wounds],
        at_hand=planner.at_hand,
        used=planner.used,
        aftermath=aftermath,
    )
