"""The deeds of a few trauma rows that no plain field can express: lost weapons, stray blows and ruined gear."""

from tracker.dice.asks import Choice
from tracker.games.argosa.attack.arguments import PLAIN_ATTACK
from tracker.games.argosa.attack.cause import Cause, weapon_damage
from tracker.games.argosa.attack.planner import plan_attack
from tracker.games.argosa.harm import landing
from tracker.games.argosa.rows.trauma import Deed, Trauma
from tracker.games.argosa.sheet import checks, gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter
from tracker.games.argosa.sheet.profile import Profile

_DIRECTIONS = ("ahead", "behind", "left", "right")


def carry_out(scene: ArgosaScene, before: Fighter, deed: Deed, rule: Trauma, cause: Cause) -> None:
    """`before` is the victim as the row found it."""
    who = scene.now(before)
    has_lost_weapon = who.dropped != before.dropped
    if deed == "disarm":
        gear.disarm(scene, who)
    elif deed == "drop-shield" and Profile(scene, who).has_shield_up:
        gear.drop_shield(scene, who)
    elif deed == "catch" and cause.by and has_lost_weapon:
        _catch_weapon(scene, cause.by)
    elif deed == "scatter" and has_lost_weapon:
        direction = scene.choose(Choice("direction", _DIRECTIONS, "where the weapon lands"))
        scene.say("note", f"It lands a few yards off: {direction}", target=who, told=True)
    elif deed == "second-hit":
        rolled = landing.roll_damage(scene, weapon_damage(scene, cause), "second missile", cause.by)
        landing.land(scene, who, stray_damage(rolled), cause.kind, rule.title, by=cause.by)
    elif deed == "stray-shot":
        _strike_ally(scene, who, rule)
    elif deed == "destroy-item":
        item = gear.pick_item(scene, who, "gear")
        if item:
            gear.destroy(scene, who, item)
    elif deed == "destroy-all":
        gear.destroy_all(scene, who)


def stray_damage(rolled: int) -> int:
    """A blow that needs no attack roll still deals at least 1."""
    return max(rolled, 1)


def _catch_weapon(scene: ArgosaScene, attacker: Fighter) -> None:
    if questions.ask_yes_or_no(scene, "catch", f"Does {attacker.name} go for the weapon (Dex check)?", True):
        caught = checks.roll_attribute(scene, attacker, "dex", "for the weapon").passed
        text = f"{attacker.name} {'catches, traps or kicks away' if caught else 'does not get'} the weapon"
        scene.say("note", text, actor=attacker, told=True)


def _strike_ally(scene: ArgosaScene, who: Fighter, rule: Trauma) -> None:
    if not Profile(scene, who).is_active:
        scene.say("note", f"{who.name} is in no state to strike anyone", target=who)
        return
    ally = random_ally(scene, who, f"whom {who.name} strikes")
    if ally:
        plan = plan_attack(scene, who, ally, gear.in_hand(scene, who), PLAIN_ATTACK)
        amount = stray_damage(scene.roll(plan.damage_roll).total)
        landing.land(scene, ally, amount, plan.weapon.type, rule.title, by=who, materials=plan.materials)


def random_ally(scene: ArgosaScene, who: Fighter, purpose: str) -> Fighter | None:
    """Pick an ally who is up. The tracker has no map, so the GM may say that nobody is near."""
    near = (each for each in scene.combatants if each.side == who.side and each.state == "up" and each.id != who.id)
    allies = {each.name: each for each in near}
    if not allies:
        return None
    return allies.get(scene.choose(Choice("ally", tuple(allies), purpose, otherwise=("nobody",))))
