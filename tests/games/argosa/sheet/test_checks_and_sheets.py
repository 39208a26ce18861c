import tomllib

import pytest

from tracker.games.argosa.sheet.checks import Check, verdict_of
from tracker.games.argosa.sheet.profile import modifier_of
from tracker.rules.common import summary
from tracker.storage.disk import places
from tracker.storage.library.shipped import shipped_file


def test_modifiers():
    expected = [-3, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]
    assert [modifier_of(score) for score in range(2, 24)] == expected


@pytest.mark.parametrize(
    ("score", "great", "terrible"),
    [(5, 2, 8), (8, 4, 13), (9, 4, 14), (10, 5, 16), (12, 6, 19), (13, 6, 20), (18, 9, 20)],
)
def test_great_successes_and_terrible_failures(score, great, terrible):
    verdicts = {die: verdict_of(Check("check", "", score), die) for die in range(1, 21)}
    assert [die for die, each in verdicts.items() if each.great] == list(range(1, great + 1))
    assert [die for die, each in verdicts.items() if each.terrible] == list(range(terrible, 21))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check Hero str skilled check=17", "17 v 17, success"),
        ("check Hero str mod=5 check=19", "19 v 18, failure"),
        ("check Giant str check=19", "19 v 20, success"),
        ("check Giant str check=20", "Terrible Failure"),
        ("check Hero will adv check=18,9", "9 v 10"),
        ("check all str check=17,1", "as a group check, it fails"),
        ("save Hero luck dex luck=14", "14 or under: 70%"),
        ("save Hero luck dex disadv", "14 or under with disadvantage: 49%"),
        ("do Hero dodge\nsave Hero luck dex luck=20,14", "14 v 14"),
        ("effect Hero half-cover\nsave Hero luck dex luck=16", "16 v 16"),
        ("contest Hero Giant check=5,10", "Hero wins"),
        ("contest Hero Giant check=6,10", "Nobody wins"),
        ("contest Hero Giant check=17,20", "Nobody wins"),
        ("contest Hero Giant check=16,20", "Hero wins"),
    ],
)
def test_a_check(duel, line, words):
    assert words in duel.play(line).said


def test_a_reroll_is_spent_only_on_the_gms_word_and_only_where_allowed(duel):
    assert duel.play("save Hero luck luck=20,1")["Hero"].rerolls == 3
    assert duel.play("check Hero str check=20,1 reroll")["Hero"].rerolls == 3
    hero = duel.play("save Hero luck luck=20,1 reroll")["Hero"]
    assert (hero.rerolls, hero.luck) == (2, 11)
    assert ": 9 v 11" in duel.play("save Hero luck disadv luck=9,20,1 reroll").said


def test_each_fighter_spends_at_most_one_reroll_in_a_command(duel):
    """Each fails both Will checks of a short rest, and the GM agrees to a Reroll whenever one is offered."""
    duel.play("create Pal rerolls=3\ndamage Hero,Pal 4")

    duel.play("rest Hero,Pal short check=20,20,20,20,20,20 reroll=yes,yes")

    assert (duel["Hero"].rerolls, duel["Pal"].rerolls) == (2, 2)


def test_a_boss_has_double_hp_and_rerolls_for_attacks(duel):
    ogre = duel.play("add ogre rank=boss extra.die=4")["Ogre 1"]
    assert (ogre.hp, ogre.rerolls) == (42, 5)
    assert duel.play("attack ogre1 Hero attack.die=2,15 damage=4 reroll")["Hero"].hp == 19
    assert duel.play("set ogre1 rank=heavy")["Ogre 1"].max_hp == 31


@pytest.mark.parametrize(
    ("fields", "figures"),
    [
        ("class=fighter level=4 con=14 dex=15 armor=medium shield=yes", (26, 17, 4, 12, 4)),
        ("class=barbarian level=8 armor=light", (26, 15, 8, 14, 5)),
        ("class=ranger level=5 dex=6 armor=heavy", (20, 16, 3, 13, 4)),
        ("class=rogue dex=6 armor=light", (12, 9, 0, 11, 1)),
        ("class=magic-user level=9", (19, 12, 6, 15, 5)),
        ("side=foe hd=6", (27, 14, 6, 8, 0)),
        ("side=foe hd=14+2", (65, 17, 12, 13, 0)),
    ],
)
def test_a_sheet_derives_hp_ac_bonus_luck_and_rerolls(argosa, fields, figures):
    who = argosa.play(f"create Ash {fields}")["Ash"]
    assert (who.hp, who.ac, who.bonus, who.luck, who.rerolls) == figures


def test_the_bestiary(argosa):
    listed = {
        "goblin": (11, 2, 0, 3),
        "bandit": (11, 4, 1, 4),
        "archer": (11, 4, 1, 4),
        "guard": (14, 4, 1, 4),
        "berserker": (13, 4, 3, 4),
        "skeleton": (11, 4, 1, 4),
        "wolf": (12, 6, 1, 4),
        "bear": (11, 22, 4, 7),
        "ogre": (12, 21, 4, 7),
        "minotaur": (15, 26, 5, 8),
        "hill giant": (12, 38, 8, 9),
    }
    added = {name: argosa.play(f"add {name}")[f"{name} 1"] for name in listed}
    assert {name: (who.ac, who.hp, who.bonus, who.luck) for name, who in added.items()} == listed
    assert (argosa.play("add guard hd=3")["Guard 2"].hp, argosa["Guard 2"].bonus) == (13, 3)


def test_every_sheet_survives_being_kept_in_the_library(argosa):
    for id in list(argosa.session.content.sheets):
        argosa.play(f"add {id} name=First\nset First name=Kept")
        before, sheet = argosa["Kept"], summary.full_sheet(argosa.session.scene(), argosa.session.fight.combatants[0])
        argosa.play(f"keep Kept replace\nremove Kept\nadd kept name=Kept side={before.side}")
        assert argosa["Kept"] | {"handle": ""} == before | {"handle": ""}
        assert summary.full_sheet(argosa.session.scene(), argosa.session.fight.combatants[0]) == sheet
        argosa.play("remove Kept")


def test_a_weapon_of_the_gms_own(duel):
    duel.play('set Hero weapons="Cleaver 2d6 blade 1d8+4"\nattack Hero Giant attack.die=19 damage.die=6,6 trauma.die=5')
    assert (duel["Giant"].hp, duel["Giant"].wound_ids) == (24, ["bleeding-out"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add drowner", "The Witcher"),
        ("argue Hero Giant", "The Witcher"),
        ("set Hero ref=8", "no field"),
        ("set Hero weapons=longswrod", "long-sword"),
        ("set Giant hd=many", "Hit Dice"),
        ("save Hero death", "at 0 hp"),
        ("attack Hero Hero", "itself"),
        ("attack Hero Giant attack=24 attack.natural=21", "no face 21"),
        ("save Hero luck luck=21", "cannot give 21"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(duel, line, words):
    assert words in duel.refusal(line)


def test_the_example_has_four_pcs_and_every_data_file_the_attribution(argosa):
    argosa.play("\n".join(shipped_file("argosa", "example")["lines"]))
    assert sum(each["side"] == "party" for each in argosa.fight.combatants) == 4
    texts = [path.read_text(encoding="utf-8") for path in (places.shipped_content() / "argosa").rglob("*.toml")]
    assert texts
    assert all("S J Grodzicki" in text and "CC BY-SA 4.0" in text and tomllib.loads(text) for text in texts)
