"""Who strikes whom, with which weapon, and in which order. The real attack and its odds both follow this."""

from typing import NamedTuple

from tracker.games.witcher.attack import guards
from tracker.games.witcher.attack.plan import Plan
from tracker.games.witcher.rows.gear import Weapon
from tracker.games.witcher.sheet.fighter import Fighter, WitcherScene


class PlannedBlow(NamedTuple):
    plan: Plan
    weapon: Weapon
    target: Fighter


def share_targets(attackers: list[Fighter], targets: list[Fighter]) -> list[tuple[Fighter, list[Fighter]]]:
    """Each attacker with its own targets. A lone attacker has them all, and several take one each in turn."""
    if len(attackers) == 1:
        return [(attackers[0], targets)]
    return [(who, [targets[place % len(targets)]]) for place, who in enumerate(attackers)]


def blows_in_order(scene: WitcherScene, plan: Plan, targets: list[Fighter]) -> list[PlannedBlow]:
    """One attacker's blows, which take the targets in turn. Every target gets at least one."""
    later_plan = _after_the_first_blow(scene, plan, targets)
    blows = []
    for place in range(max(len(plan.weapons), len(targets))):
        weapon = plan.weapons[place % len(plan.weapons)]
        target = targets[place % len(targets)]
        blows.append(PlannedBlow(plan if place == 0 else later_plan, weapon, target))
    return blows


def _after_the_first_blow(scene: WitcherScene, plan: Plan, targets: list[Fighter]) -> Plan:
    """LUCK and adrenaline are spent on the first blow alone. The item that met one weapon cannot meet the other."""
    if not (plan.luck or plan.adrenaline or plan.threat.luck or plan.strike.two_weapons):
        return plan
    threat = plan.threat._replace(luck=0)
    if plan.strike.two_weapons and len(targets) == 1:
        item = guards.guard(scene, scene.now(targets[0]), plan.defense, plan.threat).item
        if item:
            threat = threat._replace(busy_item=item.id)
    return plan._replace(luck=0, adrenaline=0, threat=threat)
