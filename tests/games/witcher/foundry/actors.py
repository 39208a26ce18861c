"""Small Foundry actors, with the keys that each version of the system writes."""

import json

from tracker.games.witcher.foundry.document import read_document
from tracker.storage.library.shipped import shipped_entries
from tracker.storage.library.vetting import empty_scene

CONTENT = empty_scene("witcher", {}).content
STATS = {"int": 5, "ref": 8, "dex": 6, "body": 8, "spd": 5, "emp": 4, "cra": 3, "will": 6, "luck": 2}
PARTS = {"Head": ["head"], "Torso": ["torso", "leftArm", "rightArm"], "Leg": ["leftLeg", "rightLeg"]}


def actor(name="Ilse", type="character", version=13, items=(), effects=(), stats=(), hp=(), **system):
    """BODY 8 and WILL 6 make 35 HP, STUN 7 and a melee bonus of 2. The keys to be ignored hold wrong numbers."""

    def score(number):
        return {"unmodifiedMax": number, "max": 1, "value": 0} if version == 13 else {"max": number, "current": 1}

    derived = {"hp": {"max": 35, "value": 35} | dict(hp), "sta": {"max": 35, "value": 35}}
    core = {"stun": {"max": 2}}
    own = {
        "stats": {stat: score(number) for stat, number in (STATS | dict(stats)).items()},
        "derivedStats": derived | ({"shield": {"value": 0}} if version > 11 else {}) | (core if version == 13 else {}),
        "skills": {
            "ref": {"dodge": {"value": 4}, "swordsmanship": {"value": "6"}, "smallblades": {"value": 3}},
            "will": {"spellcast": {"value": 5}, "resistcoerc": {"value": 2}, "courage": {"value": None}},
            "emp": {"perception": {"value": 1}, "grooming": {"value": 9}},
        },
    }
    own |= {"coreStats": core} if version < 13 else {}
    return {"name": name, "type": type, "system": own | system, "items": list(items), "effects": list(effects)}


def item(name, kind, effects_on_owner=(), **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects_on_owner)}


def weapon(name="Sabre", damage="2d6+2", skill="swordsmanship", **system):
    skills = {"attackOptions": ["melee"], "meleeAttackSkill": skill, "rangedAttackSkill": skill}
    usual = {"damage": damage, "type": {"slashing": True}, "applyMeleeBonus": True, "rateOfFire": 1}
    return item(name, "weapon", **(skills | usual | system))


def old_weapon(name="Сабля", damage="2d6+2", skill="Swordsmanship", effects=(), **system):
    """As v11 has it: no flags, and effects only by name."""
    listed = [{"name": each, "percentage": percentage} for each, percentage in effects]
    return item(name, "weapon", damage=damage, attackSkill=skill, effects=listed, **system)


def armor(name, location, sp, **system):
    parts = PARTS.get(location) or [part for each in PARTS.values() for part in each]
    stopping = {f"{part}{key}": sp for part in parts for key in ("Stopping", "MaxStopping")}
    worn = {} if "equiped" in system else {"equipped": True}
    return item(name, "armor", **({"type": "Light", "location": location} | worn | stopping | system))


def profession(name, defining, *talents):
    """Each skill is a name, a stat and a rank."""

    def skill(name, stat, level):
        return {"skillName": name, "stat": stat, "level": level, "definition": f"<p>How to use {name}.</p>"}

    path = {f"skill{number}": skill(*each) for number, each in enumerate(talents, 1)}
    return item(name, "profession", definingSkill=skill(*defining), skillPath1={"pathName": "The Way"} | path)


def effect(name, changes, **more):
    """An Active Effect that adds each amount to the key after `system.`."""
    listed = [{"key": f"system.{key}", "mode": 2, "value": str(amount)} for key, amount in changes.items()]
    return {"name": name, "changes": listed, **more}


def sheet_of(data):
    return read_document(data, CONTENT).sheet


def told(data):
    return "\n".join(remark.text for remark in read_document(data, CONTENT).remarks)


def with_its_rows(data):
    """A scene with the actor's rows that we do not ship, and its sheet."""
    read = read_document(data, CONTENT)
    definitions = {}
    for row in (each for whole in read.rows for each in (whole, *whole.parts)):
        if row.id not in shipped_entries("witcher", row.kind):
            definitions.setdefault(row.kind, {})[row.id] = row.data
    return empty_scene("witcher", definitions), read.sheet


def exported(folder, data, name="actor.json"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path
