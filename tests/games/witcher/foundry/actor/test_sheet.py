import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.games.witcher.foundry.actors import (
    STATS,
    actor,
    armor,
    exported,
    item,
    old_weapon,
    profession,
    sheet_of,
    told,
    weapon,
    with_its_rows,
)
from tracker.errors import FileError, Refusal
from tracker.importers import read_imports
from tracker.storage.library.vetting import vet_sheet


@pytest.mark.parametrize("version", [11, 12, 13])
def test_each_version_gives_the_true_scores(arrived, version):
    it = arrived(actor(version=version))["It"]

    assert {stat: it.stats[stat] for stat in STATS} == STATS
    assert (it.side, it.max_hp, it.max_sta, it.stats["stun"], it.stats["rec"]) == ("party", 35, 35, 7, 7)
    skills = (
        "dodge",
        "swordsmanship",
        "small-blades",
        "spell-casting",
        "resist-coercion",
        "human-perception",
        "courage",
    )
    assert [it.bases[skill] for skill in skills] == [12, 14, 11, 11, 8, 5, 6]


@pytest.mark.parametrize(
    ("version", "custom", "hp", "now", "most"),
    [
        (11, True, {"max": 60, "unmodifiedMax": 35, "value": 90}, 60, 60),
        (12, True, {"max": 70, "unmodifiedMax": "60", "value": 70}, 60, 60),
        (13, True, {"max": 20, "unmodifiedMax": 0, "value": 20}, 20, 20),
        (13, False, {"max": 50, "unmodifiedMax": 35, "value": 50}, 50, 50),
        (13, False, {"max": 25, "value": 25}, 35, 35),
        (13, False, {"max": None, "value": ""}, 35, 35),
        (13, False, {"value": 12}, 12, 35),
    ],
)
def test_hit_points(arrived, version, custom, hp, now, most):
    it = arrived(actor(type="monster", version=version, customStat=custom, hp=hp))["It"]
    assert (it.side, it.hp, it.max_hp) == ("foe", now, most)


def test_only_worn_armor_counts_and_only_where_it_is_worn(arrived):
    items = [
        armor(
            "Jacket", "Torso", 14, type="Medium", headStopping=4, headMaxStopping=4, leftArmStopping=9, slashing=True
        ),
        armor("Hose", "Leg", 5, equiped="/"),
        armor("Spare", "Torso", 20, equipped=False),
        armor("Packed", "Head", 20, isStored=True),
        item("Targe", "armor", location="Shield", type="Medium", equipped=True, reliability=7, reliabilityMax=9),
    ]
    table = arrived(actor(items=items))
    it = table["It"]
    assert [it.sp[each] for each in ("head", "torso", "left-arm", "right-arm", "left-leg")] == [0, 14, 9, 14, 5]
    assert it.reliability("targe") == 7

    assert table.play("hit It 24 torso slashing")["It"].hp == 35 - (24 - 14) // 2
    it = table.play("repair It")["It"]
    assert (it.sp["left-arm"], it.reliability("targe")) == (14, 9)


def test_natural_armor_adds_to_layered_pieces(arrived):
    items = [
        armor("Hide", "FullCover", 2, type="Natural"),
        armor("Shirt", "Torso", 3),
        armor("Mail", "Torso", 12, type="Medium"),
    ]
    it = arrived(actor(type="monster", items=items, armorHead="1", armorUpper=4, armorLower=None))["It"]
    assert (it.sp["head"], it.sp["torso"], it.sp["left-leg"]) == (1 + 2, 4 + 2 + 12 + 3, 2)


def test_a_tail_makes_a_monsters_body(arrived):
    it = arrived(actor(type="monster", category="Relict", hasTailWing=True, armorUpper=6, armorTailWing=3))["It"]
    assert it.sp == {"head": 0, "torso": 6, "left-limb": 6, "right-limb": 6, "tail": 3}


def test_the_default_weapon_is_the_likeliest():
    items = [
        weapon("Punch", "1d6", "brawling", equipped=True),
        weapon("Arrows, plain", "", isAmmo=True),
        weapon("Net", "0"),
        weapon("Bomb", "7d6", "athletics", isAmmo=True),
        weapon("Knife", "1d6", "smallblades"),
        weapon("Sabre"),
    ]
    sheet = sheet_of(actor(items=items))

    assert [each["name"] for each in sheet["weapons"]] == ["Sabre", "Knife", "Punch", "Net"]
    assert sheet["stock"] == ["standard 1", "bomb 1"]


@pytest.mark.parametrize(
    ("data", "bonus"),
    [
        (actor(items=[weapon()]), 2),
        (actor(items=[weapon(applyMeleeBonus=False)]), 0),
        (actor(type="monster", items=[weapon()]), 0),
        (actor(type="monster", items=[weapon()], addMeleeBonus=True), 2),
        (actor(version=11, items=[old_weapon()]), 2),
        (actor(version=11, type="monster", category="Vampire", items=[old_weapon()]), 0),
    ],
)
def test_the_melee_bonus(arrived, data, bonus):
    table = arrived(data).play("attack It Target attack=15 defense=14 location=2 damage.die=3,4")
    assert table["Target"].hp == 99 - (3 + 4 + 2) - bonus


BLEED = {"name": "Cut", "percentage": 25, "statusEffect": "bleed"}


@pytest.mark.parametrize(
    ("arm", "fields"),
    [
        (weapon(damageProperties={"effects": [BLEED]}), {"chances": {"bleed": 25}}),
        (weapon(damageProperties={"effects": {"x9": BLEED}}), {"chances": {"bleed": 25}}),
        (weapon(damageProperties={"effects": []}, effects=[BLEED]), {"chances": {"bleed": 25}}),
        (weapon(effects=[BLEED | {"percentage": 0}]), {"chances": None, "text": "Cut"}),
        (weapon(effects=[{"name": "Poison (50%)"}, {"name": "Stun (-2)"}]), {"chances": {"poison": 50}, "stun": -2}),
        (weapon(damageProperties={"ablating": True}, armorPiercing=True), {"traits": ["armor-piercing", "ablating"]}),
        (
            weapon(effects=[{"name": "Improved Armor Piercing"}, {"name": "Focus (3)"}]),
            {"traits": ["improved-piercing"], "focus": 3},
        ),
        (weapon(damageProperties={"silverDamage": "3d6+1"}), {"silver": "3d6+1"}),
        (
            old_weapon(effects=[("Серебряное(3d6)", ""), ("Кровопускающее", "75")]),
            {"silver": "3d6", "chances": {"bleed": 75}},
        ),
        (
            old_weapon(effects=[("Серебряное 2d6", ""), ("Пробивающее броню", "")]),
            {"silver": "2d6", "traits": ["armor-piercing"]},
        ),
        (
            old_weapon(skill="Staff/Spear", damage="3к6", accuracy="-1"),
            {"skill": "staff-spear", "damage": "3d6", "accuracy": -1},
        ),
        (
            weapon(attackOptions=["ranged"], rangedAttackSkill="crossbow", rateOfFire=0.5),
            {"missile": "crossbow", "traits": ["slow-reload"]},
        ),
        (weapon(reliable=0, maxReliability=None), {"reliability": None}),
        (weapon(reliable=8), {"reliability": 8, "max_reliability": None}),
        (weapon(reliable=0, maxReliability=10), {"reliability": 0, "max_reliability": 10}),
        (weapon(damage="(4D6+4)*2"), {"damage": "(4d6+4)*2"}),
        (weapon(damage=5), {"damage": "5"}),
    ],
)
def test_what_a_weapon_brings(arm, fields):
    (read,) = sheet_of(actor(items=[arm]))["weapons"]
    assert {key: read.get(key) for key in fields} == fields


def test_a_monster_attacks_as_often_as_its_rate_of_fire(arrived):
    table = arrived(actor(type="monster", category="Ogroid", items=[weapon("Claws", rateOfFire="2")]))
    table.play("attack It Target full attack=15,15 defense=14,14 location=2,2 damage=5,6")
    assert table["Target"].hp == 99 - 5 - 6


def test_silver_with_no_dice_is_still_silver(arrived):
    table = arrived(actor(items=[weapon(damageProperties={"silverTrait": True})]))
    table.play("add ghoul\nattack It ghoul1 attack=15 defense=14 location=2 damage=10")
    assert table["Ghoul 1"].hp == 25 - 10


def test_damage_that_is_not_dice_is_reported_and_the_weapon_kept(arrived):
    data = actor(items=[weapon("Flail", "16d"), weapon("Dagger", "d")])
    assert '"16d"' in told(data)

    table = arrived(data).play("attack It Target attack=15 defense=14 location=2 damage.die=3")
    assert [each["id"] for each in table["It"].weapons] == ["dagger", "flail"]
    assert table["Target"].hp == 99 - (3 + 2) - 2  # the listed dagger's 1d6+2, and the melee bonus


def test_class_resistances_and_regeneration():
    sheet = sheet_of(
        actor(
            type="monster",
            category="CursedOne",
            items=[item("Regeneration: +5", "note"), item("Regeneration potion 9", "alchemical")],
            resistances="Slashing damage, fire when it is wet",
            susceptibilities="Cursed Oil, Silver, Salt",
            statusEffectImmunities=["poison", "staggered", "cursed"],
            damageTypeModification={"fire": {"multiplication": 2}, "piercing": {"multiplication": 1, "flat": 0}},
        )
    )
    assert (sheet["class"], sheet["regeneration"]) == ("cursed-one", 5)
    assert (sheet["resists"], sheet["immune"], sheet["susceptible"]) == (["slashing"], ["poison", "stagger"], ["fire"])
    assert all(text in sheet["notes"] for text in ("when it is wet", "Cursed Oil", "Immune to cursed"))


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Knock-Down, Magical Charms and Coercion", ["prone", "mind-magic", "verbal"]),
        ("<p>Яд; кровотечение</p><p>Колющий и режущий урон</p>", ["poison", "bleed", "piercing", "slashing"]),
        ("Иммунитет к огню", ["fire"]),
        ("Fire, but only by day", None),
        ("Огонь, если он сухой", None),
    ],
)
def test_only_a_phrase_with_no_condition_is_an_immunity(text, ids):
    sheet = sheet_of(actor(type="monster", immunities=text))
    assert sheet.get("immune") == ids
    assert (text in sheet.get("notes", "")) == (ids is None)


def test_values_that_make_no_sense_are_told():
    said = told(actor(stats={"ref": 80, "dex": -2}, items=[weapon(rateOfFire=300, reliable=-4, meleeAttackSkill="x")]))
    assert all(words in said for words in ("REF 80", "DEX -2", "rate of fire of 300", "reliable = -4"))


def test_a_beast_that_resists_all_but_silver(arrived):
    table = arrived(actor(type="monster", category="Beast", resistantNonSilver=True))
    assert table.play("hit It 10 torso\nhit It 10 torso silver")["It"].hp == 35 - 5 - 10


def test_a_witcher_is_known_by_its_race():
    sheet = sheet_of(actor(items=[item("Ведьмаки", "race")]))
    assert sheet["class"] == "witcher"


def test_wounds_and_statuses(arrived):
    data = actor(
        critWounds=[{"configEntry": "crackedRibs", "mod": "stabilized"}, {"configEntry": "brokenHeart"}],
        items=[item("Fractured Arm", "criticalWound", treatment="none", location="rightArm")],
        effects=[{"statuses": ["poison", "haunted"]}, {"statuses": ["fire"], "disabled": True}],
    )
    it = arrived(data)["It"]

    assert [(each["id"], each["stage"]) for each in it.wounds] == [
        ("cracked-ribs", "stabilized"),
        ("fractured-arm", "fresh"),
    ]
    assert (it.wound("fractured-arm").limb, it.stats["body"], it.effect_ids) == ("right", 8 - 1, {"poison"})
    assert "brokenHeart" in it.notes and "haunted" in it.notes


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (actor(type="loot"), "only a character or a monster"),
        (actor(items=["a1b2", "c3d4"]), "only the ids of its items"),
        (actor(version=11, stats=dict.fromkeys(STATS)), "blank template"),
        (actor(stats={"ref": "fast"}), "not a number: system.stats.ref"),
        (actor(name=None), "has no name"),
        ({"name": "Elf", "type": "character", "system": {"abilities": {}}}, "not an actor of TheWitcherTRPG"),
        ({"name": "Elf", "type": "character", "data": {}}, "before Foundry v10"),
        (actor() | {"_stats": {"systemId": "witcher-ttrpg-death-march"}}, "system Deathmarch"),
        (actor() | {"system": {"stats": {"ref": {"value": 8, "modifier": 0}}}}, "system Deathmarch"),
        ({"name": "Orc", "type": "npc", "system": {"abilities": {}}, "_stats": {"systemId": "dnd5e"}}, "dnd5e"),
        ({"version": 1}, "not a Foundry actor"),
        ([], "not a Foundry actor"),
    ],
)
def test_what_cannot_fight_is_refused_with_the_reason(home, data, complaint):
    with pytest.raises(FileError, match=complaint):
        read_imports([exported(home, data)])


@pytest.mark.parametrize(
    ("text", "complaint"), [('{"name":\n', "line 2"), ("[" * 100_000, "nests"), ("1" * 9000, "too long")], ids=range(3)
)
def test_broken_json(write, text, complaint):
    with pytest.raises(FileError, match=complaint):
        read_imports([write("a.json", text)])


FULL = actor(
    type="monster",
    category="Beast",
    items=[
        weapon(effects=[BLEED], reliable=5, defenseOptions=["dodge"]),
        weapon("Pitch Bomb", "2d6", "athletics", range="4m", quantity="2"),
        armor("Coat", "Torso", 5),
        item("Aard", "spell"),
        item("Tonic", "alchemical", toxicity="25%", time="3 Rounds", quantity=1),
        item("Flight", "note", description="More than 5 points of damage downs it."),
        item("Elf", "race"),
        profession("Doctor", ("Healing Hands", "cra", 2), ("Diagnose", "int", 1)),
    ],
    effects=[{"statuses": ["bleed"], "changes": [{"key": "a.b", "mode": 2, "value": "1"}]}],
    critWounds=[{"configEntry": "sprainedArm", "mod": "treated"}],
)


def places_in(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path] * bool(path) + [each for key, member in members for each in places_in(member, (*path, key))]


@settings(derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(places_in(FULL)),
    st.sampled_from(
        [None, "", "-", "\x1b[2J", "x" * 20_000, -3, 1e300, float("nan"), 10**9, True, [], {}, [None], {"a": []}]
    ),
)
def test_any_value_anywhere_gives_a_sheet_or_a_reason(place, junk):
    data = holder = copy.deepcopy(FULL)
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = junk
    try:
        who = vet_sheet(*with_its_rows(data)).who
    except Refusal as refusal:
        assert "\x1b" not in str(refusal) and len(str(refusal)) < 400
    else:
        assert who.max_hp > 0 and "\x1b" not in who.name + who.notes
