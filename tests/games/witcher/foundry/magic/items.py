"""Made-up items of magic, with the keys that each version of the system writes."""

from tests.games.witcher.foundry.actors import CONTENT, item
from tracker.games.witcher.foundry.magic.spell import read_spell
from tracker.games.witcher.foundry.node import Node


def spell(name="Glimmer", kind="spell", active=(), **system):
    usual = {"class": "Spells", "stamina": 4, "range": "10m", "duration": "Immediate", "damageType": "elemental"}
    return item(name, kind, active, **(usual | system))


def blast(damage="3d6", name="Glimmer", **system):
    return spell(name, **({"causeDamages": True, "damage": damage, "defence": "Dodge or Block"} | system))


def old_blast(damage, effect, **system):
    """As v11 has it: no type of damage, no flags and no list of defenses."""
    usual = {"class": "Spells", "stamina": "4", "causeDamages": True}
    return item("Искра", "spell", damage=damage, effect=effect, **(usual | system))


def status(id, percentage, name="effect", **more):
    return {"name": name, "statusEffect": id, "percentage": percentage} | more


def active_effect(key, value, when="applyOnTarget", mode=2, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": "Glimmer", "transfer": False, "system": {when: True}, "changes": changes} | more


def row_of(data):
    return read_spell(Node(data), CONTENT)


def told(data):
    return "\n".join(remark.text for remark in row_of(data).remarks if remark.fate is None)
