"""Small Foundry actors, with the keys that each version of the system writes."""

import json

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


def exported(folder, data, name="actor.json"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path
