"""What a few trauma rows do that no plain field can say: lost weapons, stray blows, ruined gear."""

from tracker.dice.asks import Choice
from tracker.games.argosa.attack.cause import Cause, weapon_damage
from tracker.games.argosa.attack.plan import planned
from tracker.games.argosa.harm import landing
from tracker.games.argosa.rows.trauma import Trauma
from tracker.games.argosa.sheet import checks, gear, questions
from tracker.games.argosa.sheet.fighter import ArgosaScene, Fighter

_DIRECTIONS = ("ahead", "behind", "left", "right")


def happen(scene: ArgosaScene, who: Fighter, deed: str, rule: Trauma, cause: Cause) -> None:
    if deed == "disarm":
        gear.disarm(scene, who)
    elif deed == "catch" and cause.by and who.dropped:
        if questions.agreed(scene, "catch", f"Does {cause.by.name} go for the weapon (Dex check)?", True):
            caught = checks.check(scene, cause.by, "dex", "for the weapon").passed
            text = f"{cause.by.name} {'catches, traps or kicks away' if caught else 'does not get'} the weapon"
            scene.say("note", text, actor=cause.by, told=True)
    elif deed == "scatter" and who.dropped:
        direction = scene.choose(Choice("direction", _DIRECTIONS, "where the weapon lands"))
        scene.say("note", f"It lands a few yards off: {direction}", target=who, told=True)
    elif deed == "second-hit":
        amount = landing.rolled_damage(scene, weapon_damage(scene, cause), "second missile", cause.by)
        landing.land(scene, who, max(amount, 1), cause.kind, rule.title, by=cause.by)
    elif deed == "stray-shot" and (ally := random_ally(scene, who, f"whom {who.name} strikes")):
        plan = planned(scene, who, ally, gear.in_hand(scene, who), {})
        landing.land(scene, ally, max(scene.roll(plan.damage_roll).total, 1), plan.weapon.type, rule.title, by=who)
    elif deed == "destroy-item" and (item := gear.pick(scene, who, "gear")):
        gear.destroy(scene, who, item)
    elif deed == "destroy-all":
        gear.destroy_all(scene, who)


def random_ally(scene: ArgosaScene, who: Fighter, purpose: str) -> Fighter | None:
    """The tracker has no map, so the GM may say that nobody is near."""
    near = (each for each in scene.combatants if each.side == who.side and each.state == "up" and each.id != who.id)
    allies = {each.name: each for each in near}
    if not allies:
        return None
    return allies.get(scene.choose(Choice("ally", tuple(allies), purpose, otherwise=("nobody",))))
