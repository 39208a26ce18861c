"""A monster's abilities, and what a namesake of one of ours keeps."""

import pytest

from tests.games.witcher.foundry.actors import actor, item, sheet_of, told, weapon

HIT = "attack=16 defense=15 location=2"


def monster(name="Bog Stalker", category="Relict", notes=(), items=(), **system):
    abilities = [item(title, "note", description=f"<p>{text}</p>") for title, text in notes]
    return actor(name, "monster", category=category, items=[*abilities, *items], **system)


@pytest.mark.parametrize(
    ("note", "fields"),
    [
        (("Ability: Flight", "It moves 12m. More than 7 points of damage down it."), {"flies": 7}),
        (("Полёт", "Его сбивает более 6 пунктов урона."), {"flies": 6}),
        (("Regeneration", "It regains 4 HP a turn."), {"regeneration": 4}),
        (("Vulnerability: Soft Spot", "Its belly has only 3 points of armor."), {"sp.belly": 3}),
        (("Ability: Incorporeal", "Blades pass through."), {"immune": ["physical", "bleed", "poison"]}),
        (("Ability: Camouflage", "+10 to Stealth among reeds."), {"talents": ["camouflage"]}),
        (("Ability: Camouflage", "+4 to Stealth among reeds."), {"talents": None}),
        (("Ability: Fury", ""), {"talents": None}),
    ],
)
def test_an_ability_is_a_rule_only_if_it_is_the_same_as_ours(note, fields):
    sheet = sheet_of(monster(notes=[note]))
    assert {key: sheet.get(key) for key in fields} == fields
    assert note[1] in sheet["abilities"]


def test_a_long_ability_is_only_named_as_the_turn_opens(arrived):
    long = "It sinks into the mire &amp; waits. " * 5
    table = arrived(monster(notes=[("Ability: Lurk", long), ("Reek", "It smells.")]))
    said = table.play("set It init=20\nset Target init=1\nstart").said
    assert "Lurk (see its sheet)" in said and "Reek: It smells." in said and "mire" not in said


def test_a_monster_that_is_vulnerable_to_steel_does_not_halve_it(arrived):
    assert arrived(monster(notes=[("Vulnerable to Steel", "")])).play("hit It 10 torso")["It"].hp == 35 - 10


def test_a_breath_of_fire_does_not_burn_one_who_is_immune(arrived):
    burning = {"effects": [{"name": "Fire", "statusEffect": "fire", "percentage": 100}]}
    table = arrived(monster(items=[weapon("Breath", type={"elemental": True}, damageProperties=burning)]))
    assert table.play(f"set Target immune=fire\nattack It Target {HIT} damage=9")["Target"].hp == 99


def test_a_namesake_takes_the_numbers_and_keeps_its_nature(arrived):
    data = monster("Noonwraith", "Humanoid", items=[weapon("Claws", "9d6", "melee")])
    it = arrived(data).play("hit It 20 torso silver")["It"]

    assert (it.hp, it.stats["ref"], getattr(it, "class")) == (35, 8, "specter")
    assert [(each["id"], each["damage"]) for each in it.weapons] == [("claws", "9d6"), ("dust", "")]
    assert "keeps the rules of our Noonwraith" in told(data)


@pytest.mark.parametrize("name", ["Horse", "Horse (Dappled)", "Лошадь"])
def test_a_horse_can_still_be_ridden(arrived, name):
    assert arrived(monster(name, "Beast")).play("mount Target It")["Target"].mount == "It"


def test_a_namesakes_attack_keeps_what_is_special_about_ours():
    grapple = {"effects": [{"name": "Grapple", "statusEffect": "grappled", "percentage": 100}]}
    web = weapon("Webbing", "0", "athletics", damageProperties=grapple)
    webbing = sheet_of(monster("Arachas", "Insectoid", items=[web]))["weapons"][0]
    charge = sheet_of(monster("Golem", "Elementa", items=[weapon("Charge", "12d6", "melee")]))["weapons"][0]

    assert (webbing["results"], webbing.get("chances")) == ([{"effect": "webbed"}], None)
    assert (charge["id"], charge["damage"], charge["results"]) == ("rush", "12d6", [{"push": "8"}])


def test_a_character_with_a_beasts_name_stays_a_person_and_leaves_the_beast(imported):
    table = imported(actor("Wolf")).play('add "Wolf (character)" name=It\nadd wolf name=Ours')
    assert [getattr(table[name], "class") for name in ("It", "Ours")] == ["humanoid", "beast"]


def stomp(*effects, name="Quake"):
    listed = [{"name": each, "percentage": 100 if each == "Stagger" else 0} for each in effects]
    return weapon(name, "3d6", "melee", defenseOptions=["reposition"], damageProperties={"effects": listed})


def test_an_attack_at_a_fixed_dc_is_a_power_that_each_target_meets(arrived):
    data = monster(notes=[("Ability: Quake", "The mud heaves.")], items=[stomp("DC: 15", "Torso", "Stagger")])
    table = arrived(data).play("create Bo hp=99\ncast It quake Target,Bo defense=14,15 damage=9")

    assert [(table[name].hp, table[name].effect_ids) for name in ("Target", "Bo")] == [(90, {"stagger"}), (99, set())]
    assert "The mud heaves." in table.said
    assert table["It"].sta == 35


def test_a_power_with_the_name_of_a_sign_is_not_that_sign():
    assert sheet_of(monster(items=[stomp("DC 12", name="Fire Stream")]))["spells"] == ["fire-stream-power"]


def test_the_dc_of_an_escape_leaves_a_weapon_a_weapon():
    assert sheet_of(monster(items=[stomp("DC: 12 Physique to get free")]))["weapons"][0]["name"] == "Quake"


def test_the_description_of_a_creatures_attack_is_shown_when_it_hits(arrived):
    table = arrived(monster(items=[weapon("Bite", description="<p>It drinks a memory.</p>", applyMeleeBonus=False)]))
    assert "It drinks a memory." in table.play(f"attack It Target {HIT} damage=5").said
