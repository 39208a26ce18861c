"""The nine classes and the races: their numbers, their features and their options."""

import pytest

from tests.games.argosa.actions.class_cases import CASES
from tracker.games.argosa.rows.basics import Ability, Feature, Race, Skill
from tracker.storage.library.shipped import layered_content

CONTENT = layered_content("argosa")
FOE = "hd=2 hp=100 ac=10 luck=10 weapons=club,short-bow"
BONUS_B = [0, 1, 2, 2, 3, 4, 5, 5, 6]


def stage(table, sheet):
    fields = dict(each.split("=") for each in f"hp=30 {sheet}".split())
    typed = " ".join(f"{name}={value}" for name, value in fields.items())
    return table.play(
        f"create Hero {typed}\ncreate Ally hp=30\nadd monster name=Foe {FOE}\nadd monster name=Other {FOE}"
    )


def seen(table, key):
    name, _, field = key.partition("_")
    who = table[name]
    if field == "effects":
        return {effect["id"]: effect["rounds"] for effect in who.effects}
    if field == "rounds":
        return [effect["rounds"] for effect in who.effects]
    return who.stats[field.removeprefix("stats_")] if field.startswith("stats_") else who[field]


def test_every_feature_option_and_race_has_a_case():
    options = {id for id, row in CONTENT.all(Ability).items() if row.calling}
    inventions = {"black-powder-weapon", "chaintooth-weapon"}
    assert set(CASES) == {*options, *inventions, *CONTENT.all(Feature), *CONTENT.all(Race)}


@pytest.mark.parametrize(
    "case", [pytest.param(each, id=f"{id}-{place}") for id in CASES for place, each in enumerate(CASES[id])]
)
def test_it_plays_by_the_rules(argosa, case):
    said = stage(argosa, case.sheet).play(case.script.replace(" bow ", " short-bow ")).said
    expected = dict(case.expected)
    assert expected.pop("says", "") in said
    assert expected.pop("never", "\0") not in said
    assert {key: seen(argosa, key) for key in expected} == expected, said


@pytest.mark.parametrize(
    ("calling", "hp_a_level", "bonuses"),
    [
        ("artificer", 1, BONUS_B),
        ("barbarian", 2, range(1, 10)),
        ("bard", 2, BONUS_B),
        ("cultist", 2, BONUS_B),
        ("fighter", 3, range(1, 10)),
        ("magic-user", 1, BONUS_B),
        ("monk", 2, BONUS_B),
        ("ranger", 2, [1, *BONUS_B[1:]]),
        ("rogue", 2, BONUS_B),
    ],
)
def test_a_class_has_its_numbers_at_every_level(argosa, calling, hp_a_level, bonuses):
    for level, bonus in enumerate(bonuses, start=1):
        who = argosa.play(f"create P{level} class={calling} level={level} con=12")[f"P{level}"]
        assert (who.hp, who.bonus, who.uses, who.ac) == (12 + hp_a_level * level, bonus, level, 10 + level // 4)
        assert who.skills == []


@pytest.mark.parametrize(
    ("sheet", "is_critical"),
    [
        ("class=bard level=4", False),
        ("class=bard level=5", True),
        ("class=cultist level=6", False),
        ("class=cultist level=7", True),
    ],
)
def test_a_19_becomes_a_critical_hit(argosa, sheet, is_critical):
    assert ("critical hit" in stage(argosa, sheet).play("attack Hero Foe attack.die=19").said) == is_critical


@pytest.mark.parametrize(("level", "attacks"), [(4, 1), (5, 2)])
def test_a_cultist_attacks_twice_from_level_5(argosa, level, attacks):
    said = stage(argosa, f"class=cultist level={level}").play("attack Hero Foe full attack.die=2,2").said
    assert said.count("attacks Foe") == attacks


@pytest.mark.parametrize(
    ("calling", "allowed", "off_class"),
    [
        ("artificer", "light-crossbow", "short-bow"),
        ("barbarian", "long-bow", "light-crossbow"),
        ("cultist", "great-hammer", "long-sword"),
        ("cultist trained-with=long-sword", "long-sword", "dagger"),
        ("magic-user", "long-sword", "great-sword"),
        ("monk", "spear", "rapier"),
        ("ranger", "long-bow", "heavy-crossbow"),
        ("rogue", "short-bow", "long-bow"),
    ],
)
def test_an_off_class_weapon_has_disadvantage(argosa, calling, allowed, off_class):
    stage(argosa, f"class={calling} weapons={allowed},{off_class}")
    assert "off-class" not in argosa.play(f"attack Hero Foe {allowed} attack.die=2").said
    assert "with disadvantage: off-class" in argosa.play(f"attack Hero Foe {off_class} attack.die=2,15").said


def test_there_are_17_skills():
    assert len([skill for skill in CONTENT.all(Skill).values() if skill.trained]) == 17


def test_armor_that_the_class_does_not_wear_is_warned_of(argosa):
    assert "does not wear medium armor" in argosa.play("create Hero class=monk armor=medium").said


def test_a_short_rest_buys_a_use_back_and_a_long_rest_returns_all(argosa):
    stage(argosa, "class=bard level=4 uses=0")
    assert argosa.play("rest Hero short check=9,15")["Hero"].uses == 1
    assert argosa.play("rest Hero sleep")["Hero"].uses == 1
    assert argosa.play("rest Hero long")["Hero"].uses == 4


def test_a_swapped_style_costs_a_use_and_lasts_the_fight_and_going_back_is_free(argosa):
    hero = stage(argosa, "class=fighter level=3 shield=yes abilities=protector,brutal")["Hero"]
    assert (hero.style, hero.ac) == ("protector", 12)
    hero = argosa.play("start\nuse Hero brutal")["Hero"]
    assert (hero.style, hero.ac, hero.uses) == ("brutal", 11, 2)
    hero = argosa.play("use Hero protector")["Hero"]
    assert (hero.style, hero.ac, hero.uses) == ("protector", 12, 2)
    assert argosa.play("use Hero brutal\nend")["Hero"].style == "protector"


def test_a_reaction_with_no_blow_to_answer_is_refused(argosa):
    assert "has none to take back" in stage(argosa, "class=artificer").refusal("use Hero ironward")


@pytest.mark.parametrize(("beast", "hp", "ac"), [("wolf", 16, 13), ("viper", 12, 14), ("owl", 12, 14)])
def test_a_beast_takes_its_numbers_from_its_ranger(argosa, beast, hp, ac):
    pet = stage(argosa, "class=ranger level=3 perc=16").play(f"add rangers-{beast} name=Pet")["Pet"]
    assert (pet.hp, pet.ac, pet.bonus, pet.side) == (hp, ac, 2, "party")


def test_a_beast_shares_luck_and_rerolls_and_falls_like_a_pc(argosa):
    stage(argosa, "class=ranger level=3").play("add rangers-wolf name=Pet")
    assert "12 v 12, success" in argosa.play("save Pet luck luck=13,12 reroll").said
    assert (argosa["Hero"].luck, argosa["Hero"].rerolls) == (12, 2)
    assert argosa.play("attack Pet Foe attack.die=20")["Foe"].hp == 90
    assert argosa.play("damage Pet 50")["Pet"].state == "down"
    assert argosa.play("save Pet death death=5 trauma=1")["Pet"].hp == 1


def test_the_ammunition_tally_rises_until_one_fight_is_left(argosa):
    def fight(weapon, die=""):
        hero = argosa.play(f"start\nattack Hero Foe {weapon} attack.die=2\nend {die}")["Hero"]
        return hero.ammo_tally, hero.ammo

    stage(argosa, "weapons=long-bow,sling")
    assert fight("sling") == (1, None)
    assert fight("long-bow", "extra=2") == (2, None)
    assert fight("long-bow", "extra=2") == (3, "low")
    assert fight("long-bow") == (3, "out")
    assert argosa.play("do Hero restock")["Hero"].ammo_tally == 1
    argosa.play("stock Hero arrow 20")
    assert fight("long-bow") == (1, None)


@pytest.mark.parametrize(("light", "minutes"), [("torch", 60), ("lantern", 360)])
def test_a_light_burns_down(argosa, light, minutes):
    assert stage(argosa, "").play(f"effect Hero {light}\nwait minutes={minutes - 1}")["Hero"].effect_ids == {light}
    assert f"the {light} is out" in argosa.play("wait minutes=2").said


def test_a_beasts_typed_hit_points_are_final(argosa):
    pet = stage(argosa, "class=ranger level=3").play("add rangers-wolf name=Pet hp=30")["Pet"]
    assert (pet.hp, pet.max_hp) == (30, 30)
